"""Under the door or over it? Three witnesses, added up as log odds: the motion, the lintel and the pawn's size.

Three small networks are the first witness, and are averaged. `docs/architecture.md` says how they are trained.
"""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path as File

import numpy as np
from numpy.typing import NDArray

from calibration.table import Door
from vision.icecool.calls.approach import AT_WALL, SIDEWAYS, approach
from vision.icecool.calls.crossing import Crossing
from vision.icecool.school import School
from vision.icecool.tracking.sighting import Path

WEIGHTS = File(__file__).with_suffix(".npz")
DILATIONS = (1, 1, 1, 2, 4, 1, 2)  # each layer looks at a sighting and those so many before and after it
# These weigh the witnesses. They were fitted on crossings in video from two renderers.
LEANING = 0.5  # log odds by which the networks favour under too much
GROWTH = 6.0  # log odds for each factor of e in size; the networks know part of this already
NEAR_S = 0.07  # a pawn over the wall is high for about so long before and after
LIFT_MM = 50.0  # the network's unit of height


@dataclass(frozen=True)
class Verdict:
    odds: float  # log odds that the pawn went under the door
    lifts_mm: dict[float, float]  # how high it was at the time of each sighting near the crossing


def weigh(school: School, path: Path, crossing: Crossing, bulk: float) -> Verdict:
    """`bulk` is how large this pawn usually looks."""
    if crossing.door is None:
        return Verdict(-math.inf, {})
    near = approach(school, path, crossing, crossing.door, bulk)
    both = np.stack([near.measures, near.measures])
    both[1, :, SIDEWAYS] *= -1  # its mirror image is the same call, and a second opinion
    odds, lifts = answers(both).mean(0).T
    lifts_mm = dict(zip(near.t.tolist(), (lifts[near.slots].clip(0) * LIFT_MM).tolist(), strict=True))
    over = _odds_on_top(school.table.doors[crossing.door], path, crossing) + _odds_raised(path, near.wall_t, bulk)
    return Verdict(float(odds[AT_WALL].sum() - LEANING - over), lifts_mm)


def _odds_on_top(door: Door, path: Path, crossing: Crossing) -> float:
    way = path[max(crossing.steps[0] - 1, 0) : crossing.steps[1] + 2]
    return sum(s.on_top for s in way if math.dist(s.place_mm, door.middle_mm) < math.dist(*door.jambs_mm))


def _odds_raised(path: Path, t: float, bulk: float) -> float:
    """A flying pawn is nearer the camera and tumbles, and no lintel hides it, so it shows more paint."""
    bulks = [s.bulk for s in path[1:] if abs(s.t - t) < NEAR_S and s.peak < 1]
    return float(GROWTH * np.log(np.clip(np.median(bulks) / bulk, 2 / 3, 3 / 2))) if bulks else 0.0


def answers(measures: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each of some approaches and each slot, the networks' mean log odds and height."""
    state = measures[:, None]
    *layers, last = _layers()
    for depth, (layer, gap) in enumerate(zip(layers, DILATIONS, strict=True)):
        padded = np.pad(state, ((0, 0), (0, 0), (gap, gap), (0, 0)))
        taps = np.concatenate([padded[:, :, : -2 * gap], state, padded[:, :, 2 * gap :]], -1)
        found = np.maximum(taps @ layer[:, :-1] + layer[:, -1:], 0)
        state = state + found if depth else found
    return np.asarray((state @ last[:, :-1] + last[:, -1:]).mean(1))


@cache
def _layers() -> list[NDArray[np.float32]]:
    with np.load(WEIGHTS) as stored:
        return [layer.astype(np.float32) for layer in stored.values()]
