"""What physically happened on the board: all that the rules know of the camera."""

from dataclasses import dataclass
from enum import StrEnum

Place = tuple[float, float]
Step = tuple[float, float, float, float]  # t, x_mm, y_mm, height_mm of the pawn's underside


class Kind(StrEnum):
    FLICK = "flick"  # a finger launched it
    PASS = "pass"  # from clear on one side of a door to clear on the other, under the lintel
    COLLISION = "collision"  # two pawns touched; once per pair and flick
    STUCK = "stuck"  # it came to rest with part of its outline in a doorway
    JUMP = "jump"  # it flew over a wall or a door
    OUT = "out"  # it ended outside the boxes or on top of a wall
    REST = "rest"  # it stopped in the school
    MOVED = "moved"  # a hand put it down, or took it off the board
    NEAR_MISS = "near_miss"  # a pass, collision or stuck that nearly happened


@dataclass(frozen=True, slots=True)
class Event:
    """One call. Each pawn that a flick sets moving ends with `rest` (after its `stuck`, if any) or with `out`."""

    kind: Kind
    t: float  # when it happened, in seconds from the first frame
    pawns: tuple[str, ...]  # colours: two for a collision, otherwise one
    called_at: float = 0.0  # the time of the newest frame that had been read
    sure: bool = True  # if not, this is the best guess and the players should be asked
    margin_mm: float | None = None  # how far from the other verdict
    of: Kind | None = None  # near miss: of what
    door: int | None = None  # pass, stuck, a jump over a door: its index in the table
    sides: tuple[int, ...] = ()  # stuck: the numbers of the rooms in which the pawn shows
    at_mm: Place | None = None  # where the (first) pawn was; None if a hand took it off the board
    other_mm: Place | None = None  # collision: where the second was
    px: Place | None = None  # `at_mm` in the picture, at the height of the middle of the pawn's base
    door_px: Place | None = None  # the middle of the doorway in the picture
    speed_mm_s: float | None = None  # flick
    path: tuple[Step, ...] = ()  # rest, out: the way that it came

    @property
    def pawn(self) -> str:
        return self.pawns[0]
