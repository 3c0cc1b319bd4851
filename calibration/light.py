"""The light on the table, read from the white of the ice, and the pawns' colours under it."""

import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Picture
from calibration.colours import balanced
from calibration.plan import Plan
from calibration.table import BGR, Table
from calibration.view import sample, spread_over

# Blue, green and red, as shares of the ice's white.
PAWN_TINTS = {
    "red": (0.17, 0.14, 0.84),
    "yellow": (0.2, 0.8, 0.95),
    "green": (0.24, 0.46, 0.1),
    "blue": (0.6, 0.3, 0.08),
}
VIVID_SHARE = 0.001  # of the board: about one pawn, or two fish
USUALLY_VIVID = 0.78  # the least saturation of a red or yellow pawn through a true camera
THICKEST_HAZE = 0.3  # a board that seems duller has no pawn or fish on it
WARM_HUES = 330, 70  # from crimson round to lemon, in degrees: the ice has none of these
DARKEST = 0.45  # of the ice's white; in deeper shade, noise passes for colour
RIM_MM = 15.0  # beyond the walls, to take in the fish that hang on them


def as_colour(levels: ArrayLike) -> BGR:
    blue, green, red = np.clip(np.rint(np.asarray(levels)), 0, 255).astype(int).tolist()
    return blue, green, red


def white_of(plan: Plan, picture: Picture) -> BGR:
    """The median over the rooms, so that glare or a hand in one or two of them does not count."""
    floors = sample(picture, plan.camera, spread_over(plan.corners(plan.lines_mm + 22), 28))
    by_paleness = np.take_along_axis(floors, np.argsort(floors[..., 1:].sum(-1), axis=1)[..., None], axis=1)
    palest = by_paleness[:, int(0.88 * floors.shape[1]) : int(0.98 * floors.shape[1])]
    return as_colour(np.maximum(np.median(palest.mean(1), axis=0), 1))


def usual_colours(plan: Plan, picture: Picture, white: BGR) -> dict[str, BGR]:
    haze = _haze(plan, picture, white)
    return {name: as_colour((haze + (1 - haze) * np.array(tint)) * white) for name, tint in PAWN_TINTS.items()}


def _haze(plan: Plan, picture: Picture, white: BGR) -> float:
    """How much white a washed-out camera mixes into every colour, by the most vivid of the fish, pawns and print."""
    places = spread_over(plan.corners(plan.walls_mm + RIM_MM), 90)
    hues, saturations, levels = balanced(sample(picture, plan.camera, places), white).reshape(-1, 3).T
    telling = (levels > DARKEST) & ((hues > WARM_HUES[0]) | (hues < WARM_HUES[1]))
    vivid = np.sort(saturations * telling)[-round(VIVID_SHARE * len(hues))]
    return float(np.clip(USUALLY_VIVID - vivid, 0, THICKEST_HAZE))


def white_for(table: Table, picture: Picture) -> BGR:
    """The white that goes with the table's colours."""
    return table.white or white_of(Plan.of(table), picture)


def relit(table: Table, white: BGR) -> Table:
    """The table with its colours as they would be under a new light."""
    gain = np.divide(white, table.white or white)
    colours = {name: as_colour(gain * colour) for name, colour in table.colours.items()}
    return table.model_copy(update={"colours": colours, "white": white})
