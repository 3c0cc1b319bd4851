"""Finds the start dot, which tells the classroom from the other rooms."""

import cv2
import numpy as np

from calibration.camera import Floats, Picture
from calibration.plan import Plan
from calibration.table import BGR
from calibration.view import grid, sample

STEP_MM = 0.5
REACH_MM = 20  # from a room's middle
CLEAR_DOT = 0.15


def start_dots(plan: Plan, picture: Picture, white: BGR) -> tuple[Floats, Floats]:
    """For each room, how clearly a red dot in a yellow ring shows near its middle, and where; else its middle."""
    offsets = grid(*[np.arange(-REACH_MM - 11, REACH_MM + 11.1, STEP_MM)] * 2)
    radii = np.linalg.norm(grid(*[np.arange(-11, 11.1, STEP_MM)] * 2), axis=-1)
    dot, ring, ice = (zone / zone.sum() for zone in (radii < 2.5, abs(radii - 5.3) < 1, abs(radii - 10) < 1))
    edge = len(radii) // 2
    clarities, places = [], []
    for middle in plan.corners(plan.lines_mm).mean(1):
        blue, green, red = np.moveaxis(
            sample(picture, plan.camera, middle + offsets) / np.array(white, np.float32), -1, 0
        )
        redder = cv2.matchTemplate(red - green, (dot - ring).astype(np.float32), cv2.TM_CCORR)
        yellower = cv2.matchTemplate(
            green - blue, (ring - np.float32(0.5) * (ice + dot)).astype(np.float32), cv2.TM_CCORR
        )
        _, clarity, _, (column, row) = cv2.minMaxLoc(np.sqrt(redder.clip(0) * yellower.clip(0)))
        clarities.append(clarity)
        places.append(middle + offsets[row + edge, column + edge] * (clarity > CLEAR_DOT))
    return np.array(clarities), np.array(places)
