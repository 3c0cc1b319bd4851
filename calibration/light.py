"""The light on the table, read from the white of the ice, and the pawns' colours under it."""

import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Picture
from calibration.plan import Plan
from calibration.table import BGR
from calibration.view import sample, spread_over

# Blue, green and red, as shares of the ice's white.
PAWN_TINTS = {
    "red": (0.15, 0.13, 0.88),
    "yellow": (0.15, 0.82, 0.95),
    "green": (0.23, 0.45, 0.09),
    "blue": (0.65, 0.3, 0.09),
}


def as_colour(levels: ArrayLike) -> BGR:
    blue, green, red = np.clip(np.rint(np.asarray(levels)), 0, 255).astype(int).tolist()
    return blue, green, red


def white_of(plan: Plan, picture: Picture) -> BGR:
    """The median over the rooms, so that glare or a hand in one or two of them does not count."""
    floors = sample(picture, plan.camera, spread_over(plan.corners(plan.lines_mm + 22), 28))
    by_paleness = np.take_along_axis(floors, np.argsort(floors[..., 1:].sum(-1), axis=1)[..., None], axis=1)
    palest = by_paleness[:, int(0.88 * floors.shape[1]) : int(0.98 * floors.shape[1])]
    return as_colour(np.maximum(np.median(palest.mean(1), axis=0), 1))


def usual_colours(white: BGR) -> dict[str, BGR]:
    return {name: as_colour(np.multiply(tint, white)) for name, tint in PAWN_TINTS.items()}
