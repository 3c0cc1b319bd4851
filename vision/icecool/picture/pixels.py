"""Small jobs on pictures of the plan, at full size and at half size."""

import cv2
import numpy as np

from vision.icecool.school import PITCH_MM, Box, Pixels

HALF_MM = 2 * PITCH_MM  # the side of a pixel at half size
NEAR = np.ones((3, 3), np.uint8)


def difference(one: Pixels, other: Pixels) -> Pixels:
    """Summed over blue, green and red. A square matrix is OpenCV's fast case."""
    return cv2.extractChannel(cv2.transform(cv2.absdiff(one, other), np.ones((3, 3))), 0)


def grey(picture: Pixels) -> Pixels:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def grown(mask: Pixels, by_px: int = 1) -> Pixels:
    return cv2.dilate(mask, NEAR, iterations=by_px)


def shrunk(mask: Pixels, by_px: int = 1) -> Pixels:
    return cv2.erode(mask, NEAR, iterations=by_px)


def halved(picture: Pixels) -> Pixels:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def halved_box(box: Box) -> Box:
    rows, columns = (slice(span.start // 2, (span.stop + 1) // 2) for span in box)
    return rows, columns


def doubled(mask: Pixels, box: Box) -> Pixels:
    """A box of the plan, from a mask at half size."""
    rows, columns = (np.arange(span.start, span.stop) // 2 for span in box)
    return mask.take(rows, 0).take(columns, 1)


def softened(half: Pixels) -> Pixels:
    return cv2.GaussianBlur(half, (3, 3), 0)


def lighting(seen: Pixels, empty: Pixels) -> Pixels:
    """How brightly each pixel is lit, where 128 is as in the empty picture."""
    return cv2.divide(grey(seen), grey(empty), scale=128)


def relit(empty: Pixels, light: Pixels) -> Pixels:
    """The empty picture under that lighting, as far as a shadow or a flicker can go."""
    return cv2.multiply(empty, cv2.merge([np.clip(light, 48, 140)] * 3), scale=1 / 128)
