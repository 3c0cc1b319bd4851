"""Learns the pawns' paints from whatever is put down on the board, as no two cameras show them alike.

It does not ask the tracker where the pawns are, which with a wrong paint it would not know.
"""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from calibration.camera import Floats
from calibration.colours import GREYISH, balanced
from vision.icecool.picture.hands import FAR_MM
from vision.icecool.picture.paint import SAME, likeness
from vision.icecool.picture.pixels import HALF_MM
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM

NARROWEST_MM, WIDEST_MM = 14.0, 36.0  # of a standing pawn, from straight above and from the side
TURN = 25.0  # degrees of hue by which a camera may show a paint otherwise than expected
DULLEST = 0.6  # and the least share of its saturation
BOLDER = 0.12  # a pawn is so much more saturated than the floor it stands on, and the place that it left is not
STILL = 12  # levels by which its middle may change from one look to the next
DRIFT = 0.15  # how far a paint that was about right follows each look


def learn_paints(scene: Scene) -> None:
    """Each paint follows the most vivid thing of about its hue."""
    paints, white = scene.backdrop.paints, scene.backdrop.white
    hues, saturations, _ = balanced(list(scene.school.table.colours.values()), white).T
    best: dict[int, tuple[float, Floats]] = {}
    for colour, floor in _standing(scene):
        (hue, saturation, _), (_, bare, _) = balanced([colour, floor], white).tolist()
        turns = np.where(saturations > GREYISH / 2, np.abs((hues - hue + 180) % 360 - 180), math.inf)
        paint = int(turns.argmin())
        least = best[paint][0] if paint in best else DULLEST * saturations[paint]
        if turns[paint] < TURN and saturation > max(least, bare + BOLDER):
            best[paint] = saturation, colour
    for paint, (_, colour) in best.items():
        paints[paint] += (DRIFT if likeness(colour[None], paints)[0, paint] > SAME else 1) * (colour - paints[paint])


def _standing(scene: Scene) -> Iterator[tuple[Floats, Floats]]:
    """The colour of each still thing of a pawn's size in the open, and of the floor beneath it."""
    school, plan = scene.school, scene.school.plan
    for outline in scene.hands.outlines:
        middle, sides, _ = cv2.minAreaRect(outline)
        if all(NARROWEST_MM < (side + 1) * HALF_MM < WIDEST_MM for side in sides):
            place = plan.to_mm(np.multiply(middle, 2) + 0.5)
            box, (column, row) = plan.box(place, RADIUS_MM / 2), np.rint(middle).astype(int)
            still = cv2.norm(scene.soft[row, column], scene.soft_before[row, column], cv2.NORM_INF) < STILL
            in_the_open = school.has_floor(place) and not school.hidden[0][box].any()
            if still and in_the_open and scene.hands.gap_mm(place) > FAR_MM / 2:
                yield np.median(scene.picture[box], axis=(0, 1)), np.median(scene.backdrop.empty[box], axis=(0, 1))
