"""What is printed on a card, and a card as it was read in a picture."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.geier.events import BIDS, COLOURS, PRIZES

SURE = 0.9  # the least chance at which a reading is not asked about


class Face(NamedTuple):
    kind: Literal["bid", "prize", "fish"]
    value: int
    colour: str | None = None  # bids only

    @property
    def name(self) -> str:
        return f"{self.colour or self.kind} {self.value}"

    @property
    def suit(self) -> str:
        """What, besides its digits, tells it from other faces."""
        if self.kind == "prize":
            return "meerkat" if self.value > 0 else "vulture"
        return self.colour or self.kind


FACES = (
    *(Face("bid", value, colour) for colour in COLOURS for value in BIDS),
    *(Face("prize", value) for value in PRIZES),
    *(Face("fish", value) for value in (1, 2, 3)),
)


@dataclass(frozen=True, slots=True)
class Card:
    face: Face  # the likeliest
    px: tuple[float, float]  # the centre of its large numeral
    height_px: float  # of that numeral
    chances: Mapping[Face, float]  # what is missing from their sum is the chance that it is no card at all

    @property
    def kind(self) -> str:
        return self.face.kind

    @property
    def value(self) -> int:
        return self.face.value

    @property
    def colour(self) -> str | None:
        return self.face.colour

    @property
    def name(self) -> str:
        return self.face.name

    @property
    def sure(self) -> bool:
        return self.chances[self.face] >= SURE
