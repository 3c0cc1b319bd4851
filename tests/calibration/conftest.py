import json
from pathlib import Path

import pytest

from calibration.detect import find_table
from calibration.store import load_marks
from vision.video import Video

SAMPLE = Path(__file__).parents[2] / "sample_videos" / "round.mp4"


@pytest.fixture(scope="session")
def picture():
    return next(iter(Video(SAMPLE, end_s=0))).bgr()


@pytest.fixture(scope="session")
def true_doors():
    return json.loads(SAMPLE.with_suffix(".truth.json").read_text())["doors"]


@pytest.fixture(scope="session")
def marks():
    return load_marks(SAMPLE.with_suffix(".marks.json"))


@pytest.fixture(scope="session")
def table(picture):
    return find_table([picture])
