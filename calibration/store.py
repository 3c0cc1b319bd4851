"""Table files and marks files."""

import json
import os
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from calibration.camera import Model
from calibration.drafts import written_whole
from calibration.errors import CalibrationError
from calibration.marks import Marks
from calibration.table import Table

MAX_BYTES = 1_000_000  # a table of two sets takes some 10,000
FORMAT, VERSION = (Table.model_fields[name].default for name in ("format", "version"))

Stored = TypeVar("Stored", bound=Model)


def load_table(path: Path) -> Table:
    """Raises CalibrationError for a missing, damaged, foreign or newer file."""
    remedy = "Make a table file with `tableref calibrate`."
    content = _read(path, "table", remedy)
    if content.get("format") != FORMAT:
        raise CalibrationError(f"{path} is not a tableref table file. {remedy}")
    if isinstance(content.get("version"), int) and content["version"] > VERSION:
        raise CalibrationError(f"{path} was saved by a newer tableref. Update tableref to use it.")
    return _validate(Table, content, f"The table file {path} is damaged", remedy)


def load_marks(path: Path) -> Marks:
    remedy = "It should list `rooms`, `doors` and the `start` dot in pixels."
    return _validate(Marks, _read(path, "marks", remedy), f"The marks in {path} cannot be used", remedy)


def check_replaceable(path: Path) -> None:
    """Raises CalibrationError if saving there would destroy anything but a sound table."""
    if path.is_dir():
        raise CalibrationError(f"{path} is a folder. Name a file, such as {path / 'table.json'}.")
    if path.exists() and path.stat().st_size:
        try:
            load_table(path)
        except CalibrationError as error:
            raise CalibrationError(f"{error} It was left as it is: delete it, or save under another name.") from error


def save_table(table: Table, path: Path) -> None:
    """Whole or not at all, and never over a file that is not a sound table."""
    try:
        check_replaceable(path)
        with written_whole(path) as draft, draft.open("x", encoding="utf-8") as file:
            file.write(table.model_dump_json(indent=1) + "\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise CalibrationError(f"Cannot save the table as {path}: {error.strerror}. Choose another place.") from error


def _read(path: Path, kind: str, remedy: str) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CalibrationError(f"Cannot read the {kind} file {path}: {error.strerror}. Check its name.") from error
    if len(data) > MAX_BYTES:
        raise CalibrationError(f"{path} is over {MAX_BYTES // 10**6} MB, too large for a {kind} file. {remedy}")
    try:
        content = json.loads(data)  # given bytes, it takes whatever Unicode encoding an editor chose
    except (ValueError, RecursionError) as error:
        raise CalibrationError(f"{path} is damaged or is no {kind} file: it is not JSON ({error}). {remedy}") from error
    if not isinstance(content, dict):
        raise CalibrationError(f"{path} is not a tableref {kind} file. {remedy}")
    return content


def _validate(model: type[Stored], content: dict[str, Any], complaint: str, remedy: str) -> Stored:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "as a whole"
        raise CalibrationError(f"{complaint} ({where}: {first['msg']}). {remedy}") from error
