"""Finds the straight pieces of thin red or orange line in a picture."""

from collections.abc import Iterator

import cv2
import numpy as np

from calibration.camera import Floats, Picture
from calibration.view import Image

WORKING_PIXELS = 1280 * 720
MIN_LENGTH_PX = 14
MIN_SEGMENTS, MAX_SEGMENTS = 8, 250
LEAST_STRONG = 0.07  # a clear line's redness, as a share of the brightness round it


def red_segments(picture: Picture) -> Iterator[Floats]:
    """The ends (n, 2, 2) of the longest, in pixels; then again with fainter ones. Each edge of a line gives one."""
    shrink = min(1.0, float(np.sqrt(WORKING_PIXELS / (picture.shape[0] * picture.shape[1]))))
    small = np.asarray(cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.uint8)
    ridges = _red_ridges(small)
    strong = max(LEAST_STRONG, float(np.percentile(ridges[::2, ::3], 99.6)))
    for faintest, full in ((0.2, 0.8), (0.12, 0.42)):
        drawing = (((ridges / strong - faintest) / (full - faintest)).clip(0, 1) * 255).astype(np.uint8)
        found = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE, scale=0.6, quant=6).detect(drawing)[0]
        ends = np.asarray(() if found is None else found, float).reshape(-1, 2, 2)
        lengths = np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1)
        longest = np.argsort(-lengths)[: min(MAX_SEGMENTS, int((lengths > MIN_LENGTH_PX).sum()))]
        if len(longest) < MIN_SEGMENTS:
            return
        yield (ends[longest] + 0.5) / shrink - 0.5


def _red_ridges(picture: Picture) -> Image:
    """Redder than both sides and less blue too, which the white scratches on blue ice are not."""
    blue, green, red = cv2.split(cv2.GaussianBlur(picture, (3, 3), 0.8))
    window = np.ones((7, 7), np.uint8)
    redder = cv2.morphologyEx(cv2.addWeighted(red, 1, green, -1, 100), cv2.MORPH_TOPHAT, window)
    darker = cv2.morphologyEx(blue, cv2.MORPH_BLACKHAT, window)
    brightness = cv2.blur(cv2.max(green, red), (21, 21)).astype(np.float32)
    brightness = np.maximum(brightness, 0.7 * np.percentile(brightness[::8, ::8], 90))  # a dark table is no ice
    return np.asarray(cv2.min(redder, cv2.add(darker, darker)) / (brightness + 25), np.float32)
