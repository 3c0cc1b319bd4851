"""Where tableref keeps what it remembers."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """The user's data folder, or the one that TABLEREF_DATA names. It may not exist yet."""
    return Path(os.environ.get("TABLEREF_DATA") or user_data_path("tableref", appauthor=False))
