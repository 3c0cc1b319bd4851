"""Where in a picture there may be a card's large numeral."""

import math

import cv2
import numpy as np

from vision.cards.networks import BLOCK_PX, CELL_PX, FINDER, FOUND_PX, for_finder
from vision.cards.pyramid import SAME_PLACE, SAME_SIZE, Pose, Pyramid
from vision.network import run

LEAST_LOG_ODDS = -5.0  # generous, since the reader throws out what is no numeral
MOST = 300  # the box holds 90 cards, and each may be proposed at more than one size
MOST_PIXELS = 3_200_000  # photos of over 12 megapixels are searched at a quarter of their size, or less


def find_numerals(pyramid: Pyramid) -> dict[Pose, float]:
    """With the log odds of each, the likeliest first. Cards are large enough to be found at half the picture's size."""
    found: list[tuple[float, Pose]] = []
    for level, picture in enumerate(pyramid.levels[1:], 1):
        if picture.shape[0] * picture.shape[1] > MOST_PIXELS:
            continue
        below, right = (-side % BLOCK_PX for side in picture.shape[:2])
        padded = np.asarray(cv2.copyMakeBorder(picture, 0, below, 0, right, cv2.BORDER_CONSTANT), np.uint8)
        cells, grow = run(FINDER, for_finder(padded[None]))[0], 2**level
        rows, columns = np.nonzero(cells[0] > LEAST_LOG_ODDS)
        for best in np.argsort(-cells[0, rows, columns])[: 2 * MOST]:
            row, column = int(rows[best]), int(columns[best])
            log_odds, dx, dy, log_height, cos, sin = cells[:, row, column].tolist()
            x, y = ((cell * CELL_PX + 0.5) * grow - 0.5 for cell in (column + dx, row + dy))
            found.append((log_odds, Pose(x, y, FOUND_PX * math.exp(log_height) * grow, math.atan2(sin, cos) / 2)))
    return _likeliest(sorted(found, reverse=True))


def _likeliest(found: list[tuple[float, Pose]]) -> dict[Pose, float]:
    """The first of any that have about the same place and size."""
    xs, ys, heights, _ = np.array([pose for _, pose in found]).reshape(-1, 4).T
    places, sizes = xs + 1j * ys, np.log(heights)
    covered = np.zeros(len(found), bool)
    poses: dict[Pose, float] = {}
    for index, (log_odds, pose) in enumerate(found):
        if len(poses) < MOST and not covered[index]:
            poses[pose] = log_odds
            near = np.abs(places - places[index]) < SAME_PLACE * heights
            covered |= near & (np.abs(sizes - sizes[index]) < -math.log(SAME_SIZE))
    return poses
