"""What the journal of a match of Hol's der Geier holds."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, TypeAdapter

from referee.match import Entry, Footage, Name, Seating, Undo
from rules.geier.events import Reveal
from rules.geier.game import ROUNDS

RoundNumber = Annotated[int, Field(ge=1, le=ROUNDS)]


class Enter(Entry):
    """A card tapped in, corrected or confirmed."""

    type: Literal["enter"] = "enter"
    round: RoundNumber
    whose: Name  # a colour, or "prize"
    value: int | None = None  # None rubs it out


class Insert(Entry):
    """An empty round with this number, for one that the camera missed."""

    type: Literal["insert"] = "insert"
    round: RoundNumber


class Drop(Entry):
    """A round that was never played."""

    type: Literal["drop"] = "drop"
    round: RoundNumber


class Seen(Entry):
    by_players: ClassVar[bool] = False
    type: Literal["reveal"] = "reveal"
    reveal: Reveal


_Any = Seating | Enter | Insert | Drop | Undo | Seen | Footage
ENTRY: TypeAdapter[_Any] = TypeAdapter(Annotated[_Any, Field(discriminator="type")])
