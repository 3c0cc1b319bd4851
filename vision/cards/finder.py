"""Where in a picture there may be a card's large numeral."""

import math

import numpy as np

from vision.cards.networks import CELL_PX, FOUND_PX, for_finder, run
from vision.cards.pyramid import Pose, Pyramid

LEAST_LOG_ODDS = -4.0  # generous, since the reader throws out what is no numeral
MOST = 150  # the box holds 90 cards
MOST_PIXELS = 3_200_000  # photos of over 12 megapixels are searched at a quarter of their size, or less


def find_numerals(pyramid: Pyramid) -> dict[Pose, float]:
    """With the log odds of each, the likeliest first. Cards are large enough to be found at half the picture's size."""
    found: list[tuple[float, Pose]] = []
    for level, picture in enumerate(pyramid.levels[1:], 1):
        if picture.shape[0] * picture.shape[1] > MOST_PIXELS:
            continue
        cells, grow = run("finder", for_finder(picture[None]))[0], 2**level
        rows, columns = np.nonzero(cells[0] > LEAST_LOG_ODDS)
        for best in np.argsort(-cells[0, rows, columns])[: 4 * MOST]:
            row, column = int(rows[best]), int(columns[best])
            log_odds, dx, dy, log_height, cos, sin = cells[:, row, column].tolist()
            x, y = ((cell * CELL_PX + 0.5) * grow - 0.5 for cell in (column + dx, row + dy))
            found.append((log_odds, Pose(x, y, FOUND_PX * math.exp(log_height) * grow, math.atan2(sin, cos) / 2)))
    poses: dict[Pose, float] = {}
    for log_odds, pose in sorted(found, reverse=True):
        if len(poses) < MOST and not any(pose.covers(other) for other in poses):
            poses[pose] = log_odds
    return poses
