"""Which pixels have a pawn's or a fish's colour, whatever the lamp."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.table import BGR
from calibration.view import Image

# Each colour has its own rivals: red the printed basketballs, yellow the wooden clips, blue the ice. Green has none.
HUES = (0, 50, 135, 216, 290)
HUE_LEEWAYS = (20, 14, 42, 13, 30), (8.5, 20, 42, 22, 30)  # below and above; cameras differ, so wide where no rival is
LEAST_SATURATION = (0.68, 0.6, 0.5, 0.76, 0.6)  # as a share of the pawn's own
GREYISH = 0.35  # the saturation below which a hue means little


def balanced(colours: ArrayLike, white: ArrayLike) -> Image:
    """Colours (…, 3) as hue in degrees, saturation and level, with the lamp's tint taken out."""
    shares = np.asarray((np.asarray(colours, np.float32) + 1) / np.array(white, np.float32), np.float32)
    return np.asarray(cv2.cvtColor(shares.reshape(1, -1, 3), cv2.COLOR_BGR2HSV), np.float32).reshape(shares.shape)


def looks_like(shades: Image, colour: BGR, white: BGR) -> NDArray[np.bool_]:
    """Which of these `balanced` colours could be that one, in light or shade."""
    hue, saturation, level = balanced(colour, white).tolist()
    hues, saturations, levels = np.moveaxis(shades, -1, 0)
    if saturation < GREYISH:
        return np.asarray((np.abs(saturations - saturation) < 0.2) & (np.abs(levels - level) < 0.15))
    below, above, least = (np.interp(hue, HUES, values, period=360) for values in (*HUE_LEEWAYS, LEAST_SATURATION))
    turned = (hues - hue + 180) % 360 - 180
    alike = (turned > -below) & (turned < above)
    lit = (levels > 0.42 * level) & (levels < 1.55 * level)  # lamplit ice has a pawn's hues, but is far lighter
    # Compression dulls a dark pawn, which its lightness then tells from the ice and from the gaps between walls.
    dark = (levels > 0.75 * level) & (levels < min(1.15 * level, 0.75))
    return np.asarray(alike & (saturations > least * min(saturation, 0.88) * (1 - 0.2 * dark)) & lit)
