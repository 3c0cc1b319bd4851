import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, Phase, settings

from referee.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    phases=[Phase.explicit, Phase.generate],  # shrinking a whole game takes minutes
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own tables and games."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("TABLEREF_DATA", str(folder))
    return folder


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def tableref(capsys):
    """Runs a command line in this process: `tableref("replay", video, "--json").json`."""

    def run(*words):
        with pytest.raises(SystemExit) as ending:
            main([str(word) for word in words])
        return Run(ending.value.code or 0, *capsys.readouterr())

    return run
