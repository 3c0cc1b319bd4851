"""What the matches of all games share: a match is a fold over its journal, and changes only by adding to it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal, Protocol, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StringConstraints,
    TypeAdapter,
    ValidationError,
)

from referee.errors import JournalError
from referee.journal import Journal
from rules.errors import RuleError
from rules.wording import Names, Phrase, Sentence

Json = dict[str, Any]
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40, pattern=r"^[^\p{Cc}]*$")]
# JSON cannot hold the bytes of a name that is not UTF-8, as from a Korean zip file, so private letters stand in.
_STAND_INS = {0xDC00 + byte: 0x10FE00 + byte for byte in range(128, 256)}
FileName = Annotated[
    str,
    AfterValidator(lambda name: name.translate({letter: byte for byte, letter in _STAND_INS.items()})),
    PlainSerializer(lambda name: name.translate(_STAND_INS)),
]
# English and Korean, which may name a file. A journal may also hold the English alone.
Remark = Annotated[
    tuple[FileName, FileName], BeforeValidator(lambda text: (text, text) if isinstance(text, str) else text)
]


class Entry(BaseModel):
    """One line of a journal."""

    model_config = ConfigDict(frozen=True, extra="forbid", ser_json_inf_nan="constants")
    by_players: ClassVar[bool] = True  # only these can come from a page, and be undone


class Seating(Entry):
    """Changes the fields that it gives, for the whole match."""

    type: Literal["setup"] = "setup"
    players: Annotated[tuple[Name, ...], Field(max_length=16)] | None = None  # empty: work them out from the play
    names: Annotated[dict[Name, Name], Field(max_length=16)] | None = None

    def changed_by(self, other: Self) -> Self:
        return self.model_copy(update=other.model_dump(exclude_none=True))


class Undo(Entry):
    type: Literal["undo"] = "undo"
    entry: int | None = None  # by default the players' last


class Footage(Entry):
    """A video of the game. A later one with the same offset replaces it."""

    type: Literal["footage"] = "footage"
    by_players: ClassVar[bool] = False
    path: FileName
    offset_s: float = 0.0  # the game's time at the file's first frame
    capture_fps: float | None = None  # slow motion, where the file does not say so itself
    from_s: float = 0.0  # these two: the part of the file that was refereed
    to_s: float | None = None
    warnings: tuple[Remark, ...] = ()  # where it is damaged


class Line(Protocol):
    """A line of the play-by-play."""

    @property
    def t(self) -> float: ...

    def show(self, language: str, names: Names) -> Json:
        """For a page. It has at least `text`, and `speech` or None."""


class Refusal(Phrase):
    NOT_UNDERSTOOD = "The referee cannot use that ({detail})", "심판이 알아들을 수 없는 요청입니다({detail})"
    NOTHING_TO_UNDO = "There is nothing to undo", "되돌릴 것이 없습니다"
    NO_PLAYERS = "Choose the players first", "먼저 참가자를 고르세요"


class Entered(Phrase):
    SETUP = "The change of set-up", "설정 변경"


class Match(ABC):
    """A game in progress. It is not thread-safe."""

    entry_type: ClassVar[TypeAdapter[Any]]  # any of this game's entries
    setup: Seating

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self._entries: dict[int, Entry] = {}  # those in force, by id
        for number, line in enumerate(journal.entries, 1):
            try:
                self._enter(number, self.entry_type.validate_json(line))
            except ValidationError as error:
                raise JournalError(
                    f"Line {number + 1} of the saved game {journal.path} is damaged. "
                    "It was left as it is: delete that line and all after it to open the rest.",
                    f"저장된 게임({journal.path})의 {number + 1}번째 줄이 손상되었습니다. "
                    "파일은 그대로 두었습니다. 그 줄부터 끝까지 지우면 나머지를 열 수 있습니다.",
                ) from error
        self._refold()

    @property
    def entries(self) -> Mapping[int, Entry]:
        """Those in force, by id."""
        return self._entries

    @property
    def footage(self) -> list[Footage]:
        latest = {entry.offset_s: entry for entry in self._entries.values() if isinstance(entry, Footage)}
        return [latest[offset_s] for offset_s in sorted(latest)]

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def t(self) -> float:
        """The time of the camera's newest call. A resumed camera's clock should go on from there."""

    @property
    def names(self) -> Names:
        return self.setup.names or {}

    @abstractmethod
    def view(self, language: str = "en", seat: str | None = None) -> Json:
        """All that a screen shows. What only one player may know is included for their `seat` alone."""

    @abstractmethod
    def history(self, language: str = "en") -> list[Json]:
        """The whole game so far, as far as everyone may know it."""

    @abstractmethod
    def lines(self) -> Iterator[Line]:
        """The whole play-by-play."""

    @abstractmethod
    def summary(self) -> list[Sentence]:
        """The score, a line at a time."""

    def add(self, *entries: Entry) -> list[Line]:
        """Journals entries and returns the lines that are new. Raises RuleError at one that is refused."""
        said = self._latest_lines()
        try:
            for entry in entries:
                for admitted in self._admit_undo(entry) if isinstance(entry, Undo) else self._admit(entry):
                    self._record(admitted)
            for entry in self._consequences():
                self._record(entry)
        finally:
            self.journal.flush()
        return self._new_lines(said)

    def act(self, request: object) -> list[Line]:
        """Adds what a page sent."""
        try:
            entry = self.entry_type.validate_python(request)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"])) or "type"
            raise RuleError(Refusal.NOT_UNDERSTOOD(detail=f"{where}: {first['msg']}"[:200])) from error
        if not entry.by_players:
            raise RuleError(Refusal.NOT_UNDERSTOOD(detail=f"type: {entry.type} is the referee's own"))
        return self.add(entry)

    def printed(self, line: Line, language: str = "en") -> str:
        minutes, tenths = divmod(round(line.t * 10), 600)
        return f"{minutes}:{tenths / 10:04.1f}  {line.show(language, self.names)['text']}"

    def _common_view(self, language: str) -> Json:
        last, trouble = self._last_by_players(), self.journal.trouble
        return {
            "game": self.journal.header.game,
            "undo": last and {"entry": last, "text": self._describe(self._entries[last]).say(language, self.names)},
            "warning": trouble and trouble.say(language),
        }

    def _last_by_players(self) -> int | None:
        return next((number for number in reversed(self._entries) if self._entries[number].by_players), None)

    def _admit_undo(self, undo: Undo) -> list[Entry]:
        number = self._last_by_players() if undo.entry is None else undo.entry
        if number is None or number not in self._entries or not self._entries[number].by_players:
            raise RuleError(Refusal.NOTHING_TO_UNDO())
        return [Undo(entry=number)]

    def _record(self, entry: Entry) -> None:
        number = self.journal.append(entry.model_dump_json(exclude_none=True).encode())
        self._enter(number, entry)
        if isinstance(entry, Undo):
            self._refold()
        else:
            self._fold(number, entry)

    def _enter(self, number: int, entry: Entry) -> None:
        if isinstance(entry, Undo):
            self._entries.pop(entry.entry or 0, None)
        else:
            self._entries[number] = entry

    def _refold(self) -> None:
        self._reset()
        for number, entry in self._entries.items():
            self._fold(number, entry)

    def _consequences(self) -> list[Entry]:
        """Entries that the referee must add now, such as cards dealt."""
        return []

    @abstractmethod
    def _admit(self, entry: Entry) -> list[Entry]:
        """What to journal for an entry, with nothing left to a default. Raises RuleError to refuse it."""

    @abstractmethod
    def _reset(self) -> None: ...

    @abstractmethod
    def _fold(self, number: int, entry: Entry) -> None:
        """Never refuses: a correction can make nonsense of an entry that was right when it was made."""

    @abstractmethod
    def _latest_lines(self) -> list[Line]:
        """The end of the play-by-play."""

    def _new_lines(self, said: list[Line]) -> list[Line]:
        since = said[0].t if said else 0.0
        return [line for line in self._latest_lines() if line.t >= since and line not in said]

    @abstractmethod
    def _describe(self, entry: Entry) -> Sentence:
        """What an entry of the players' did, for the undo button."""
