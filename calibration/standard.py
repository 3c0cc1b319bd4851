"""The standard school, as a first guess: every table is measured from its own picture."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from calibration.camera import Floats
from calibration.plan import INSET_MM, Plan

# Left, top, right and bottom of rooms 1 to 5, outside the walls.
ROOMS_MM = np.array(
    [(3, 194, 209, 594), (397, 2, 597, 398), (0, 0, 397, 191), (210, 398, 604, 585), (213, 195, 393, 396)], float
)
DOORS = ((1, 3), (2, 3), (2, 4), (1, 4), (3, 5), (2, 5), (4, 5))
FISH_DOORS = ((2, 3), (2, 4), (4, 5))
TOLERANCE_MM = 12.0


def layouts() -> Iterator[Floats]:
    """The red lines' bounds (5, 4) in each of the four turns of the school and of its mirror image."""
    corners = (ROOMS_MM + INSET_MM * np.array([1, 1, -1, -1])).reshape(5, 2, 2)
    for laid in (corners, corners[..., ::-1]):
        for signs in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            yield np.sort(laid * signs, axis=1).reshape(5, 4)


@dataclass(frozen=True)
class Match:
    """One way to lay the standard school over a plan."""

    numbers: list[int]  # of the plan's boxes
    scale: float  # that would give the plan the standard size
    error_mm: float


def matches(plan: Plan) -> list[Match]:
    """The ways in which the plan is the standard school, best first: its pinwheel nearly fits itself turned."""
    return _fits(plan) if len(plan.angles) == len(ROOMS_MM) else []


def is_unfinished(plan: Plan) -> bool:
    """Whether it is the standard school less a box or more, whose doors would lead nowhere."""
    return len(plan.angles) < len(ROOMS_MM) and any(abs(match.scale - 1) < 0.1 for match in _fits(plan))


def _fits(plan: Plan) -> list[Match]:
    ours = plan.corners(plan.lines_mm)[:, ::2]
    ours = ours - ours.mean((0, 1))
    found = []
    for layout, rooms in product(layouts(), combinations(range(len(ROOMS_MM)), len(ours))):
        theirs = layout.reshape(-1, 2, 2)[list(rooms)]
        theirs = theirs - theirs.mean((0, 1))
        scale = float(np.linalg.norm(theirs) / np.linalg.norm(ours))
        errors = ((ours[:, None] * scale - theirs) ** 2).mean((2, 3))
        numbers, error = [rooms[index] + 1 for index in errors.argmin(1)], float(np.sqrt(errors.min(1).mean()))
        if len(set(numbers)) == len(numbers) and error < TOLERANCE_MM:
            found.append(Match(numbers, scale, error))
    return sorted(found, key=lambda match: match.error_mm)


def true_to_scale(plan: Plan) -> Plan:
    """In real millimetres, going by the standard school's size or else by the red lines' distance from the walls."""
    known = matches(plan)
    plan = plan.scaled(known[0].scale if known else INSET_MM / float(np.mean(plan.walls_mm - plan.lines_mm)))
    return plan.scaled(1, -plan.corners(plan.walls_mm).min((0, 1)))
