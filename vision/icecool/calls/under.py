"""Under the door or over it? Three witnesses, added up as log odds: the motion, the look of it and the pawn's size.

Three small networks are the first witness, and are averaged. `docs/architecture.md` says how they are trained.
"""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path as File

import numpy as np
from numpy.typing import NDArray

from vision.icecool.calls.approach import AT_WALL, SIDEWAYS, approach
from vision.icecool.calls.crossing import Crossing
from vision.icecool.school import School
from vision.icecool.tracking.sighting import Path

WEIGHTS = File(__file__).with_suffix(".npz")
DILATIONS = (1, 1, 1, 2, 4, 1, 2)  # each layer looks at a sighting and those so many before and after it
# These weigh the witnesses. They were fitted on crossings in the simulator's video.
LEANING = 0.5  # log odds by which the networks favour under too much
LOOKS = 0.8  # how far the close-ups' odds are believed
GROWTH = 10.0  # log odds for each factor of e in size; the networks know part of this already
CLOSE_UPS, CLOSE_S = 3, 0.1  # how many are judged, and how near in time to the wall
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
    others = _odds_low(path, near.wall_t) - _odds_raised(path, near.wall_t, bulk)
    return Verdict(float(odds[AT_WALL].sum() - LEANING + others), lifts_mm)


def _odds_low(path: Path, t: float) -> float:
    """The close-ups share a lamp and a door, so together they count for less than their sum."""
    near = sorted((s for s in path if abs(s.t - t) < CLOSE_S), key=lambda s: abs(s.t - t))
    close_ups = [s.close_up for s in near if s.close_up][:CLOSE_UPS]
    return LOOKS * sum(close_up.odds_low for close_up in close_ups) / math.sqrt(len(close_ups) or 1)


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
