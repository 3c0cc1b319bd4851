"""The table that each camera last saw."""

import re
from hashlib import sha256
from pathlib import Path

from calibration.errors import CalibrationError
from calibration.store import load_table, save_table
from calibration.table import Table


def table_path(data_folder: Path, camera: str) -> Path:
    """A name that any system allows and a person can recognise, whatever the camera is called."""
    readable = re.sub(r"[^a-z0-9]+", "-", camera.lower()).strip("-")[:40] or "camera"
    return data_folder / "tables" / f"{readable}-{sha256(camera.encode(errors='replace')).hexdigest()[:8]}.json"


def recall(data_folder: Path, camera: str) -> Table | None:
    """As it was saved: `refit` it to the picture before use. Raises CalibrationError if its file is unsound."""
    path = table_path(data_folder, camera)
    try:
        return load_table(path) if path.exists() else None
    except CalibrationError as error:
        raise CalibrationError(
            *error.followed_by(
                "To forget this camera's table, delete that file.",
                "이 카메라의 테이블을 지우려면 그 파일을 삭제하세요.",
            )
        ) from error


def remember(data_folder: Path, camera: str, table: Table) -> None:
    save_table(table, table_path(data_folder, camera))
