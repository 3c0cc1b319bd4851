"""What lay on the table in a round: all that the rules know of the camera."""

from collections.abc import Mapping
from dataclasses import dataclass

COLOURS = ("blue", "yellow", "red", "green", "purple")
BIDS = tuple(range(1, 16))
PRIZES = (*range(-5, 0), *range(1, 11))
PRIZE = "prize"  # stands beside the colours where a card of a round is named


@dataclass(frozen=True, slots=True)
class Reveal:
    """One round's new cards. A card that was never seen is None, and is among the doubts."""

    prize: int | None  # the one turned up for this round, without any that were carried over
    bids: Mapping[str, int | None]  # by colour, for every player
    doubts: tuple[str, ...] = ()  # the colours, or PRIZE, that are a best guess or missing: ask the players
    t: float = 0.0  # when the last of them was first seen, in seconds from the first frame
    called_at: float = 0.0  # the time of the newest frame that had been read

    @property
    def sure(self) -> bool:
        return not self.doubts
