"""What the journal of an ICECOOL match holds."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, TypeAdapter

from calibration.table import Table
from referee.match import Entry, Footage, Name, Seating, Undo
from rules.icecool.deck import FISH_CARDS, Draw
from rules.icecool.events import Event


class Setup(Seating):
    deck: Literal["real", "virtual"] | None = None
    tournament: bool | None = None


class Practice(Entry):
    type: Literal["practice"] = "practice"
    on: bool


class Answer(Entry):
    """The players' word on a call, asked for or not."""

    type: Literal["answer"] = "answer"
    call: int
    happened: bool


class Add(Entry):
    """A call that the camera missed, or one made by buttons."""

    type: Literal["add"] = "add"
    kind: Literal["flick", "pass", "collision", "stuck", "out"]
    pawns: Annotated[tuple[Name, ...], Field(min_length=1, max_length=2)]
    door: int | None = None
    flick: int | None = None  # that it belongs to, or that a new flick follows; by default the latest


class Turn(Entry):
    type: Literal["turn"] = "turn"
    player: Name


class Skate(Entry):
    type: Literal["skate"] = "skate"
    player: Name


class EndRound(Entry):
    type: Literal["end_round"] = "end_round"


class Values(Entry):
    """What a player's cards from the real deck are worth."""

    type: Literal["values"] = "values"
    player: Name
    values: Annotated[tuple[int, ...], Field(max_length=len(FISH_CARDS))]
    game: int = 0  # the referee fills it in


class RefereesEntry(Entry):
    by_players: ClassVar[bool] = False


class Measured(RefereesEntry):
    type: Literal["table"] = "table"
    table: Table


class Seen(RefereesEntry):
    type: Literal["event"] = "event"
    event: Event


class Assumed(RefereesEntry):
    """A call that follows from others, such as the flick before a pass. The camera's own replaces it."""

    type: Literal["assumed"] = "assumed"
    event: Event


class Shuffle(RefereesEntry):
    type: Literal["shuffle"] = "shuffle"
    game: int
    values: tuple[int, ...]  # from the top


class Deal(RefereesEntry):
    type: Literal["deal"] = "deal"
    game: int
    card: Annotated[int, Field(ge=0, lt=len(FISH_CARDS))]  # its place in the shuffled deck
    draw: Draw


Command = Turn | Skate | EndRound
_Any = Setup | Practice | Answer | Add | Command | Values | Undo | Measured | Seen | Assumed | Shuffle | Deal | Footage
ENTRY: TypeAdapter[_Any] = TypeAdapter(Annotated[_Any, Field(discriminator="type")])
