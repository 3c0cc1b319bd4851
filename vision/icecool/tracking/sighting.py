"""A pawn as one frame shows it, and paths of such sightings."""

import math
from dataclasses import dataclass

import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.closeup import CloseUp
from vision.icecool.picture.hands import FAR_MM

# Log odds, from its looks alone, that a sighting is the pawn:
PERFECT = 6.0
CERTAIN = 5.5  # no rival need be sought
PLAIN = 4.0  # good enough for a call to rest on
HIDDEN = 1.0  # of a place where walls and fish would leave nothing to see

STILL = 0.3  # a pawn with less of it fresh has not moved since the frame before: noise and shadows give so much


@dataclass(frozen=True, slots=True, eq=False)
class Sighting:
    t: float
    place_mm: Floats  # on the plan, so where it is if it is on the floor
    odds: float = PERFECT
    size: float = 1.0  # how much paint shows, in pawns
    sharp: bool = True  # placed by its outline
    peak: float = 1.0  # the greatest share of a pixel that it holds
    fresh: float = 0.0  # the share of it that was not there in the frame before
    hand_mm: float = FAR_MM  # from its middle to the nearest hand; 0 if one covers some of it
    palm_mm: float = math.inf  # at home only: to the middle of that hand
    close_up: CloseUp | None = None  # if it is on the move by a door

    @property
    def covered(self) -> bool:
        return self.hand_mm == 0

    @property
    def whole(self) -> bool:
        """Whether most of a pawn shows, and no more than one. Shadows on a wall and scraps of sleeve do not."""
        return 0.55 < self.size < 2.3

    @property
    def mostly_shown(self) -> bool:
        """Whether enough of its outline shows to place it well."""
        return self.size > 0.7

    @property
    def unmistakable(self) -> bool:
        """Bolder than any shadow, and too far from an arm to be its sleeve."""
        return self.odds > CERTAIN and self.peak > 0.75 and self.size > 0.9 and self.hand_mm == FAR_MM

    @property
    def bulk(self) -> float:
        """Its size, allowing that a bold patch gathers more of its own shadow than a faint one."""
        return self.size / (1 + 0.4 * self.peak) / 1.08

    def mm_to(self, other: "Sighting") -> float:
        return math.dist(self.place_mm.tolist(), other.place_mm.tolist())


Path = list[Sighting]


def places_mm(path: Path) -> Floats:
    return np.array([sighting.place_mm for sighting in path])


def times(path: Path) -> Floats:
    return np.array([sighting.t for sighting in path])


def steps_mm(path: Path) -> Floats:
    return np.asarray(np.linalg.norm(np.diff(places_mm(path), axis=0), axis=1))


def speeds_mm_s(path: Path) -> Floats:
    return steps_mm(path) / np.diff(times(path))
