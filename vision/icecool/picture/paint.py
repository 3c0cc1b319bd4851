"""Explains a pixel as the empty board, perhaps in shadow, mixed with one paint.

Light adds up, so the mix is worked out on squared values. A blurred pawn is then as much paint as a sharp one,
spread thin, and a blue pawn stands out from blue ice, which a shadow only dims.
"""

import numpy as np

from calibration.camera import Floats
from vision.icecool.school import Pixels

SHADOW_TINT = 0.35  # a shadow is lit by the room, not the lamp, and so takes on this much of some colour
# Skins differ in shade far more than in hue, which lies between the red pawn's and the yellow's. In degrees:
REDDEST_SKIN, YELLOWEST_SKIN = (4.2, 12.0), (28.0, 38.4)  # each as far as the pawn on that side leaves room
LEEWAY = 5.0  # noise and compression turn a pawn's hue by so much
LEAST_GREEN = 0.4  # as a share of the red: no skin is as vivid as a red pawn
ORANGE = 20.0  # the hue that parts a red pawn from a yellow one
SAME = 0.985  # the likeness of one paint in two places


def skin_hues(paints: Pixels, white: Floats) -> Floats:
    """Three sums of blue, green and red that are all positive on skin. Many cameras turn a pawn towards orange."""
    hues = [60 * (g - b) / (r - b) for b, g, r in paints / white if r > max(g, 1.3 * b)]
    red, yellow = max((h for h in hues if h < ORANGE), default=-60), min((h for h in hues if h >= ORANGE), default=60)
    low, high = np.clip(red + LEEWAY, *REDDEST_SKIN) / 60, np.clip(yellow - LEEWAY, *YELLOWEST_SKIN) / 60
    return np.asarray(np.array([[low - 1, 1, -low], [1 - high, -1, high], [0, 1, -LEAST_GREEN]]) * 200 / white)


def likeness(pixels: Pixels, paints: Pixels) -> Pixels:
    """The cosines between colours (n, 3) and (k, 3)."""
    one, other = (colours + np.float32(8) for colours in (pixels, paints))
    return np.asarray(one @ (other.T / np.linalg.norm(other, axis=1)) / np.linalg.norm(one, axis=1)[:, None])


def unmix(seen: Pixels, empty: Pixels, paints: Pixels, noise: float, allowed: Pixels) -> Pixels:
    """For pixels (3, n) and paints (k, 3): the share (k, n) of each pixel that could be each paint.

    `noise` is how far a hue may be off, in levels. `allowed` (k, n) rules paints out of pixels.
    """
    weight = 1 / np.square(seen + empty + 30)  # a camera's noise is even in the values before squaring
    light, board, paint = np.square(seen), np.square(empty), np.square(paints)
    weighed_light, weighed_board = weight * light, weight * board
    bright = (weighed_board * board).sum(0) + 1e-3
    lit = (weighed_light * board).sum(0) / bright
    alike = paint @ weighed_board / bright
    # With the board's own colour taken out, only hue is left: the paint's, the pixel's, and what they have in common.
    paint_hue = np.square(paint) @ weight - np.square(alike) * bright + 8
    hue = (weighed_light * light).sum(0) - np.square(lit) * bright
    common = paint @ weighed_light - alike * (lit * bright)

    amount = np.maximum(common, 0) / paint_hue
    rest = np.maximum(lit - amount * alike, 0)
    by_hue = (amount - SHADOW_TINT * np.clip(1 - amount - rest, 0, 2 * rest)) / np.maximum(amount + rest, 0.3)
    # Compression wipes the hue off a faint streak and leaves its darkness, so faint paint is taken to have no shadow.
    darker = (1 - alike) * bright
    unshaded = np.maximum(common + darker * (1 - lit), 0) / (paint_hue + darker * (1 - alike))
    trust = np.square(unshaded) * paint_hue
    trust = (trust + hue) / (trust + hue + 2 * noise**2)
    share = unshaded + trust * (by_hue - unshaded)

    # A paint that would take more than the whole pixel is not the one.
    share *= np.clip(3.5 - 1.5 * amount, 0, 1)
    explained = amount * common / (1 + 2 * np.maximum(amount * alike - lit, 0) + 2 * np.maximum(amount - 1.6, 0))
    explained, share = explained * allowed, share * allowed
    doubt = (explained.max(0) - explained) / (noise**2 + 0.02 * hue) + (hue - explained) / (2 * noise**2 + 0.3 * hue)
    return np.asarray(np.clip(share, 0, 1) * np.clip(2 - doubt, 0, 1), np.float32)
