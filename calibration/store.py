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
from calibration.wording import Text, cause_of

MAX_BYTES = 1_000_000  # a table of two sets takes some 10,000
FORMAT, VERSION = (Table.model_fields[name].default for name in ("format", "version"))

TABLE, MARKS = Text("table file", "테이블 파일"), Text("marks file", "표시 파일")
REMEDIES = {
    TABLE: Text("Make a table file with `tableref calibrate`.", "`tableref calibrate`로 테이블 파일을 만드세요."),
    MARKS: Text(
        "It should list `rooms`, `doors` and the `start` dot in pixels.",
        "`rooms`, `doors`, `start`가 픽셀 좌표로 들어 있어야 합니다.",
    ),
}

Stored = TypeVar("Stored", bound=Model)


def load_table(path: Path) -> Table:
    """Raises CalibrationError for a missing, damaged, foreign or newer file."""
    content = _read(path, TABLE)
    if content.get("format") != FORMAT:
        raise _foreign(path, TABLE)
    if isinstance(content.get("version"), int) and content["version"] > VERSION:
        raise CalibrationError(
            f"{path} was saved by a newer tableref. Update tableref to use it.",
            f"{path} 파일은 더 새로운 tableref로 저장되었습니다. tableref를 업데이트하세요.",
        )
    return _validate(Table, content, path, TABLE)


def load_marks(path: Path) -> Marks:
    return _validate(Marks, _read(path, MARKS), path, MARKS)


def check_replaceable(path: Path) -> None:
    """Raises CalibrationError if saving there would destroy anything but a sound table."""
    if path.is_dir():
        raise CalibrationError(
            f"{path} is a folder. Name a file, such as {path / 'table.json'}.",
            f"{path}: 폴더입니다. {path / 'table.json'}처럼 파일 이름을 주세요.",
        )
    if path.exists() and path.stat().st_size:
        try:
            load_table(path)
        except CalibrationError as error:
            raise CalibrationError(
                *error.followed_by(
                    "It was left as it is: delete it, or save under another name.",
                    "그 파일은 그대로 두었습니다. 삭제하거나 다른 이름으로 저장하세요.",
                )
            ) from error


def save_table(table: Table, path: Path) -> None:
    """Whole or not at all, and never over a file that is not a sound table."""
    try:
        check_replaceable(path)
        with written_whole(path) as draft, draft.open("x", encoding="utf-8") as file:
            file.write(table.model_dump_json(indent=1) + "\n")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        en, ko = cause_of(error)
        raise CalibrationError(
            f"Cannot save the table as {path}: {en}. Choose another place.",
            f"테이블을 {path}에 저장할 수 없습니다: {ko}. 다른 곳을 고르세요.",
        ) from error


def _read(path: Path, kind: Text) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        en, ko = cause_of(error)
        raise CalibrationError(
            f"Cannot read the {kind.en} {path}: {en}. Check its name.",
            f"{kind.ko}({path})을 읽을 수 없습니다: {ko}. 이름을 확인하세요.",
        ) from error
    if len(data) > MAX_BYTES:
        most = f"{MAX_BYTES // 10**6} MB"
        raise _unusable(
            kind,
            f"{path} is over {most}, too large for a {kind.en}",
            f"{path}: {most}가 넘어 {kind.ko}로는 너무 큽니다",
        )
    try:
        content = json.loads(data)  # given bytes, it takes whatever Unicode encoding an editor chose
    except (ValueError, RecursionError) as error:
        raise _unusable(
            kind,
            f"{path} is damaged or is no {kind.en}: it is not JSON ({error})",
            f"{path}: 손상되었거나 {kind.ko}이 아닙니다. JSON으로 읽히지 않습니다({error})",
        ) from error
    if not isinstance(content, dict):
        raise _foreign(path, kind)
    return content


def _validate(model: type[Stored], content: dict[str, Any], path: Path, kind: Text) -> Stored:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        detail = ": ".join(filter(None, (".".join(map(str, first["loc"])), first["msg"])))
        raise _unusable(
            kind, f"The {kind.en} {path} is damaged ({detail})", f"{kind.ko}({path})이 손상되었습니다({detail})"
        ) from error


def _foreign(path: Path, kind: Text) -> CalibrationError:
    return _unusable(kind, f"{path} is not a tableref {kind.en}", f"{path}: tableref의 {kind.ko}이 아닙니다")


def _unusable(kind: Text, en: str, ko: str) -> CalibrationError:
    return CalibrationError(f"{en}. {REMEDIES[kind].en}", f"{ko}. {REMEDIES[kind].ko}")
