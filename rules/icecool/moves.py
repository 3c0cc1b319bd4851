"""What can be played in ICECOOL."""

from dataclasses import dataclass

from rules.icecool.events import Event


@dataclass(frozen=True, slots=True)
class Flick:
    """One flick and all that it set off."""

    pawn: str
    events: tuple[Event, ...] = ()
    left_dot: bool = True  # matters only in a Runner's first turn


@dataclass(frozen=True, slots=True)
class Skate:
    """Two unused 1s, shown for another turn."""

    player: str


@dataclass(frozen=True, slots=True)
class Show:
    """A player tells the values of their cards from the real deck."""

    player: str
    values: tuple[int, ...]


Move = Flick | Skate | Show
