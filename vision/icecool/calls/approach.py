"""A crossing as numbers: each sighting round it, measured from the door that the pawn went under or over."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats
from vision.icecool.calls.crossing import Crossing
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.tracking.sighting import Path, places_mm, times

BEFORE, AFTER = 12, 12  # sightings on each side of the wall
AT_WALL = slice(BEFORE - 1, BEFORE + 1)  # the two slots whose log odds add up to the call
WINDOW_S = 0.36  # longer than any flight takes to rise or to fall
CLOSEST_S = 1 / 70  # a faster camera's frames are thinned out
GRAVITY_MM_S2 = 9810.0
SIDEWAYS = slice(0, 6)  # the measures that a mirror would turn round


@dataclass(frozen=True)
class Approach:
    wall_t: float  # when it was level with the wall
    t: Floats  # of the sightings used
    slots: slice  # where they are in `measures`
    measures: NDArray[np.float32]  # a row for each slot, of measures that are about 1 in size


def approach(school: School, path: Path, crossing: Crossing, door_index: int, bulk: float) -> Approach:
    """`bulk` is how large this pawn usually looks. Places are complex: through the door, and along its wall."""
    door, (left, came) = school.table.doors[door_index], crossing.steps
    middle, span = complex(*door.middle_mm), complex(*door.jambs_mm[1]) - complex(*door.jambs_mm[0])
    inwards = complex(*np.mean(school.table.room(crossing.into).corners_mm, axis=0)) - middle
    through = 1j * span / abs(span) * math.copysign(1, (inwards / (1j * span)).real)
    t, seen = times(path), places_mm(path)
    spots = (seen @ (1, 1j) - middle) / through
    wall_t = np.interp(0, np.maximum.accumulate(spots.real[left : came + 1]), t[left : came + 1])

    kept = np.union1d(np.flatnonzero(np.diff(t // CLOSEST_S)) + 1, (0, 1))
    after = int(np.clip(np.searchsorted(t[kept], wall_t), 1, len(kept) - 1))
    near = np.flatnonzero(np.abs(t[kept] - wall_t) < WINDOW_S)
    first = max(near.min(initial=after - 1), after - BEFORE)
    kept = kept[first : min(near.max(initial=after) + 1, after + AFTER)]
    since_launch, t, seen, spots, path = t[kept] - t[0], t[kept], seen[kept], spots[kept], [path[k] for k in kept]

    # A millimetre of height moves a pawn this far on the plan, so gravity bends a flight's image that way.
    parallax = (spots - (complex(*school.nadir_mm) - middle) / through) / school.camera_mm
    steps, gaps_s = np.diff(spots), np.diff(t)
    arriving, leaving = (steps / gaps_s)[np.r_[0, : len(steps)]], (steps / gaps_s)[np.r_[: len(steps), -1]]
    swerve, heading = leaving - arriving, np.exp(1j * np.angle(leaving + arriving))
    bend = GRAVITY_MM_S2 * parallax * np.gradient(t)
    vectors = [spots / 100, parallax * 3, _eased(arriving, 600), _eased(swerve, 100)]
    vectors += [_eased(swerve / heading, 100), _eased(bend / heading, 100)]
    bulks, peaks, sharp, covered = np.array([(s.bulk / bulk, s.peak, s.sharp, s.covered) for s in path]).T
    strides = np.gradient(seen, axis=0)
    rows = [
        *(vector.imag for vector in vectors),
        *(vector.real for vector in vectors),
        np.ones(len(t)),
        (t - wall_t) * 6,
        np.log(np.append(gaps_s[0], gaps_s) * 30),
        np.exp(-since_launch * 8),
        since_launch == 0,
        np.tanh(spots.real / (2 * RADIUS_MM)),
        np.tanh((np.abs(spots.imag) - abs(span) / 2) / (2 * RADIUS_MM)),
        np.exp(-school.wall_gaps_mm(seen) / (2 * RADIUS_MM)) * 2,
        np.log1p(np.abs(arriving) / 200),
        np.log1p(np.abs(swerve + bend) / 50),
        np.log1p(np.abs(swerve) / 50),
        np.full(len(t), 1000 / school.camera_mm),
        *(school.plan.read(school.shade, seen + strides * part) * 3 for part in (-0.25, 0, 0.25)),
        np.log(bulks.clip(0.3, 2)) * 3,
        peaks,
        peaks == 1,
        sharp,
        covered,
    ]
    slots = slice(BEFORE - after + first, BEFORE - after + first + len(t))
    measures = np.zeros((BEFORE + AFTER, len(rows)), np.float32)
    measures[slots] = np.transpose(rows)
    return Approach(float(wall_t), t, slots, measures)


def _eased(vectors: NDArray[np.complex128], unit: float) -> NDArray[np.complex128]:
    """In that unit, with large ones drawn in."""
    size = np.abs(vectors) / unit + 1e-9
    return np.asarray(vectors / unit * np.arcsinh(size) / size)
