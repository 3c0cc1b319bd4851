import doctest
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["rules.md", "geier.md", "formats.md"])
def test_the_library_examples_run(page):
    path = Path(__file__).parents[1] / "docs" / page
    failed, attempted = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
