"""Strings sightings into the likeliest path, keeping a few rivals until later frames settle it."""

import math
from dataclasses import dataclass
from typing import Self

from vision.icecool.tracking.sighting import Path, Sighting

FASTEST_MM_S = 5000.0
LONGEST_EXPOSURE_S = 0.04
RIVALS = 4
# What it costs a path, in log odds, to do other than slide on:
BOUNCE = 2.5
LAUNCH, HIDDEN_LAUNCH, BLOW = 1.5, 3.0, 4.5  # to gain speed from home in plain view, from under a hand, or later
STALE = 30.0  # to arrive where nothing has changed
FAINT = 10.0  # for each factor of e by which it is fainter than its speed would make it
MEMORY_S = 0.4  # a path that has seen nothing for so much longer than the best is given up


@dataclass(frozen=True, slots=True)
class Tip:
    """The end of a path."""

    sighting: Sighting
    before: "Tip | None" = None
    score: float = 0.0
    velocity: tuple[float, float] = (0.0, 0.0)
    pace: float = 0.0  # the most speed that it can have left

    def then(self, sighting: Sighting) -> "Tip":
        elapsed = sighting.t - self.sighting.t
        (x, y), (vx, vy) = (sighting.place_mm - self.sighting.place_mm).tolist(), self.velocity
        step, expected = math.hypot(x, y), math.hypot(vx, vy) * elapsed
        astray = math.hypot(x - vx * elapsed, y - vy * elapsed) / (5 + 0.2 * expected + 3000 * elapsed**2)
        slides = astray**2 / 2
        bounces = BOUNCE + (max(step - 1.15 * self.pace * elapsed, 0) / 12) ** 2
        blow = BLOW if self.before else HIDDEN_LAUNCH if self.sighting.covered else LAUNCH
        is_hit = blow + (max(step - FASTEST_MM_S * elapsed, 0) / 10) ** 2
        # A pawn that arrives somewhere was not there before.
        stale = STALE * max(0.6 - sighting.fresh, 0) if step > 25 and elapsed < MEMORY_S else 0
        # Only speed makes a pawn faint.
        blur_mm = (
            max(step / elapsed, math.hypot(vx, vy)) * min(elapsed, LONGEST_EXPOSURE_S) if self.before else 2 * step
        )
        too_faint = FAINT * max(math.log(9 / (22 + blur_mm) / sighting.peak), 0)
        score = self.score + sighting.odds - min(slides, bounces, is_hit) - stale - too_faint
        # A first step took only part of the time between frames.
        first = self.pace < 100 and step > 8
        pace = FASTEST_MM_S if first else max(step / elapsed, self.pace * math.exp(-elapsed / 0.08))
        return Tip(sighting, self, score, (x / elapsed, y / elapsed), pace)


class Trail:
    def __init__(self, start: Sighting) -> None:
        self._tips = [Tip(start)]

    @property
    def tip(self) -> Tip:
        return self._tips[0]

    @property
    def latest(self) -> Sighting:
        """Of any rival."""
        return max(self._tips, key=lambda tip: (tip.sighting.t, tip.score)).sighting

    def path(self) -> Path:
        path, tip = [self.tip.sighting], self.tip.before
        while tip:
            path.append(tip.sighting)
            tip = tip.before
        return path[::-1]

    @classmethod
    def along(cls, path: Path) -> Self:
        """One with no rivals."""
        first, *rest = path
        trail = cls(first)
        for sighting in rest:
            trail._tips = [trail.tip.then(sighting)]
        return trail

    def extend(self, sightings: list[Sighting]) -> None:
        grown = [max((tip.then(sighting) for tip in self._tips), key=_score) for sighting in sightings]
        best, *rivals = sorted([*grown, *self._tips], key=_score, reverse=True)
        self._tips = [best, *(tip for tip in rivals if tip.sighting.t > best.sighting.t - MEMORY_S)][: RIVALS + 1]

    def reach_mm(self, t: float) -> float:
        """How far from the best path's end the pawn can be."""
        last, tips = self.tip.sighting, [tip for tip in self._tips if tip.score > self.tip.score - 5]
        return max(tip.sighting.mm_to(last) + (1.2 * tip.pace + 600) * (t - tip.sighting.t) for tip in tips)


def _score(tip: Tip) -> float:
    return tip.score
