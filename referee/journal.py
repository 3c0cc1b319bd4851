"""A game on disk: a header, then one entry a line. Lines are only ever added, so a crash can tear only the last."""

import json
import os
import secrets
from datetime import datetime
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from calibration.wording import cause_of
from referee.errors import JournalError
from referee.folders import data_folder
from rules.wording import Phrase, Sentence

FORMAT, VERSION = "tableref-journal", 1
MAX_BYTES = 200_000_000  # an hour of play takes a few million


class Trouble(Phrase):
    NOT_SAVED = (
        "This game is not being saved ({cause}). Play on: it will be saved as soon as that is put right.",
        "게임이 저장되지 않고 있습니다({cause}). 계속 진행하세요. 문제가 풀리면 바로 저장됩니다.",
    )
    OPEN_ELSEWHERE = (
        "Another tableref has changed this game, so what you do here is not saved. Open the game again.",
        "다른 tableref가 이 게임을 바꾸어서 여기서 하는 일은 저장되지 않습니다. 게임을 다시 여세요.",
    )


class Header(BaseModel):
    format: str = FORMAT
    version: int = VERSION
    game: str
    started: datetime = Field(default_factory=lambda: datetime.now().astimezone())
    source: str = ""  # the camera or video, for people


class Journal:
    """Kept in memory only, until `create`, `open` or `save_as` gives it a file."""

    def __init__(self, game: str, source: str = "") -> None:
        self.header = Header(game=game, source=source.encode(errors="replace").decode())
        self.entries: list[bytes] = []  # as JSON; the first has the id 1
        self.path: Path | None = None
        self.trouble: Sentence | None = None
        self._saved_lines = self._saved_bytes = 0
        self._file_bytes = 0  # more than is saved if the last line is torn

    @classmethod
    def create(cls, game: str, source: str = "") -> Self:
        journal = cls(game, source)
        journal.save_as()
        return journal

    @classmethod
    def open(cls, path: Path) -> Self:
        try:
            if path.stat().st_size > MAX_BYTES:
                raise JournalError(
                    f"{path} is over {MAX_BYTES // 10**6} MB, too large for a saved game.",
                    f"{path}: {MAX_BYTES // 10**6} MB가 넘어 저장된 게임으로는 너무 큽니다.",
                )
            content = path.read_bytes()
        except OSError as error:
            en, ko = cause_of(error)
            raise JournalError(
                f"Cannot read the saved game {path}: {en}. Check its name.",
                f"저장된 게임({path})을 읽을 수 없습니다: {ko}. 이름을 확인하세요.",
            ) from error
        *lines, unfinished = content.split(b"\n")
        journal = cls("")
        journal.path, journal._saved_lines = path, len(lines)
        journal._saved_bytes, journal._file_bytes = len(content) - len(unfinished), len(content)
        if _parsed(unfinished) is not None:
            lines.append(unfinished)
        journal.header, journal.entries = _header(lines[0] if lines else b"", path), lines[1:]
        return journal

    def save_as(self, path: Path | None = None, mark: str | None = None) -> None:
        """Gives it a new file, by default among the user's games, where its name ends with `mark`."""
        name = f"{self.header.started:%Y-%m-%d-%H%M%S}-{self.header.game}-{mark or secrets.token_hex(2)}.jsonl"
        self.path = path or _games_folder() / name
        self._saved_lines = self._saved_bytes = self._file_bytes = 0
        self.flush()

    def append(self, entry: bytes) -> int:
        """Returns the entry's id. Call `flush` before showing anything that follows from it."""
        self.entries.append(entry)
        return len(self.entries)

    def flush(self) -> None:
        """Puts all that is unsaved on the disk, or sets `trouble` and keeps it for the next time."""
        if self.path is None or self._saved_lines > len(self.entries):
            return
        unsaved = self.entries[self._saved_lines - 1 :] if self._saved_lines else [self._header_line(), *self.entries]
        try:
            self.trouble = self._write(self.path, b"\n".join(unsaved) + b"\n")
        except OSError as error:
            self.trouble = Trouble.NOT_SAVED(cause=cause_of(error))

    def _header_line(self) -> bytes:
        return self.header.model_dump_json().encode()

    def _write(self, path: Path, lines: bytes) -> Sentence | None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab", buffering=0) as file:
            if file.tell() != self._file_bytes:
                return Trouble.OPEN_ELSEWHERE()
            if self._file_bytes > self._saved_bytes:
                self._file_bytes = file.truncate(self._saved_bytes)
            while (done := self._file_bytes - self._saved_bytes) < len(lines):
                self._file_bytes += file.write(lines[done:])
            os.fsync(file.fileno())
        self._saved_lines, self._saved_bytes = len(self.entries) + 1, self._file_bytes
        return None


def saved_journals() -> list[Path]:
    """The user's games, the last played first."""
    files = [(path.stat(), path) for path in _games_folder().glob("*.jsonl") if path.is_file()]
    return [path for stat, path in sorted(files, key=lambda file: -file[0].st_mtime_ns) if stat.st_size]


def _games_folder() -> Path:
    return data_folder() / "games"


def _parsed(line: bytes) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _header(line: bytes, path: Path) -> Header:
    fields = _parsed(line)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise JournalError(
            f"{path} is not a game saved by tableref, or is damaged. It was left as it is.",
            f"{path}: tableref가 저장한 게임이 아니거나 손상되었습니다. 파일은 그대로 두었습니다.",
        )
    if isinstance(fields.get("version"), int) and fields["version"] > VERSION:
        raise JournalError(
            f"{path} was saved by a newer tableref. Update tableref to open it.",
            f"{path} 파일은 더 새로운 tableref로 저장되었습니다. tableref를 업데이트하세요.",
        )
    try:
        return Header.model_validate(fields)
    except ValidationError as error:
        raise JournalError(
            f"The first line of the saved game {path} is damaged. It was left as it is.",
            f"저장된 게임({path})의 첫 줄이 손상되었습니다. 파일은 그대로 두었습니다.",
        ) from error
