"""The two small networks, and what goes in and comes out of them. `docs/cards.md` says how they are trained.

The finder looks over a whole picture for anything like a card's large numeral. The reader looks at one crop, and
says what the numeral is, if anything, and how to centre, scale and level it better.
"""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from rules.geier.events import COLOURS
from vision.network import Singles

FINDER, READER = (Path(__file__).with_name(f"{name}.onnx") for name in ("finder", "reader"))

# The finder gives, for each cell: log odds, offset x and y in cells, log of height / FOUND_PX, cos and sin of 2·angle.
CELL_PX = 8
BLOCK_PX = 2 * CELL_PX  # the sides of its pictures must be multiples of this
FOUND_PX = 10.0  # it knows numerals within three quarters of an octave of this height

# The reader gives log odds of the suits and of the numbers, then offset x and y in numeral heights, log of the
# height's ratio, and cos and sin of twice the remaining turn.
CROP_PX = 48
NUMERAL_PX = 18.0
SUITS = ("none", *COLOURS, "meerkat", "vulture", "fish")
SUIT, NUMBER, NUDGE = slice(0, 9), slice(9, 25), slice(25, 30)
NO_SUIT = SUITS.index("none")
ASKEW = 15  # the last of the numbers: the numeral is too far from centred and level to be named

_LOG_LEVELS = (2.5 * np.log((np.arange(256) + 32) / 140)).astype(np.float32)


def for_finder(pictures: NDArray[np.uint8]) -> Singles:
    """On a scale of ratios, so that an edge is about as strong in the shade as under the lamp."""
    planes = np.array([cv2.split(picture) for picture in pictures])  # while each level is still one byte
    return np.asarray(cv2.LUT(planes.reshape(-1, planes.shape[-1]), _LOG_LEVELS), np.float32).reshape(planes.shape)


def for_reader(crops: NDArray[np.uint8]) -> Singles:
    """Takes out each crop's brightness and contrast, and leaves its colours."""
    planes = crops.transpose(0, 3, 1, 2).astype(np.float32)
    planes -= planes.mean(axis=(1, 2, 3), keepdims=True)
    planes /= np.sqrt(np.square(planes).mean(axis=(1, 2, 3), keepdims=True)) + 3
    return planes
