"""HDR video, which recent phones record by default, as an ordinary screen shows it.

FFmpeg's own tone mapping takes seconds to set up and is slower than the rest of refereeing together. Here the colours
are worked out at half size, as they are stored, and only brightness at full size.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats
from vision.frame import BGR_TO_YUV, Plane

Plane10 = NDArray[np.uint16]

WHITE_NITS = 203  # paper white, by ITU-R BT.2408
HEADROOM = 5.0  # the brightest light kept apart from brighter, in whites
KNEE = 0.7  # light above this is squeezed into what is left of the screen's range
FULL = 65535
# Ten-bit limited-range BT.2020 to blue, green and red from 0 to 1; then, in linear light, to BT.709's primaries.
YUV_TO_BGR = np.array([[1, 1.8814, 0], [1, -0.16455, -0.57135], [1, 0, 1.4746]]) / (876, 896, 896)
TO_SIGNAL = np.column_stack([YUV_TO_BGR, -YUV_TO_BGR @ (64, 512, 512)])
TO_BT709 = np.array([[1.1187, -0.1006, -0.0182], [-0.0083, 1.1329, -0.1246], [-0.0728, -0.5876, 1.6605]])


def hlg_nits(signal: Floats) -> Floats:
    scene = np.where(signal <= 0.5, signal**2 / 3, (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    return np.asarray(1000 * scene**1.2)


def pq_nits(signal: Floats) -> Floats:
    root = signal ** (1 / 78.84375)
    return np.asarray(10_000 * (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578))


class ToneMap:
    """Ten-bit BT.2020 planes to 8-bit BT.709 ones."""

    def __init__(self, *, pq: bool) -> None:
        levels = np.linspace(0, 1, FULL + 1)
        light = (pq_nits if pq else hlg_nits)(levels) / WHITE_NITS
        self._to_light = np.rint(np.minimum(light / HEADROOM, 1) * FULL).astype(np.uint16)
        over = np.maximum(levels * HEADROOM - KNEE, 0)
        shown = np.minimum(levels * HEADROOM, KNEE) + over / (1 + over / (1 - KNEE))
        self._to_screen = np.rint(255 * shown ** (1 / 2.4)).astype(np.uint8)
        greys = np.clip((np.arange(FULL + 1) - 64) * FULL // 876, 0, FULL)
        self._grey = np.rint(16 + self._to_screen[self._to_light[greys]] * (219 / 255)).astype(np.uint8)

    def __call__(self, y: Plane10, u: Plane10, v: Plane10) -> tuple[Plane, Plane, Plane]:
        half_y = cv2.resize(y, u.shape[::-1], interpolation=cv2.INTER_AREA)
        light = cv2.LUT(cv2.transform(cv2.merge([half_y, u, v]), TO_SIGNAL * FULL), self._to_light)
        screen = cv2.LUT(cv2.transform(light, TO_BT709), self._to_screen)
        true_y, new_u, new_v = cv2.split(cv2.transform(screen, BGR_TO_YUV))
        # A coloured pixel's brightness differs a little from a grey one's; the difference is stored about 128.
        excess = cv2.resize(cv2.addWeighted(true_y, 1, cv2.LUT(half_y, self._grey), -1, 128), y.shape[::-1])
        new_y = cv2.addWeighted(cv2.LUT(y, self._grey), 1, excess, 1, -128)
        return np.asarray(new_y, np.uint8), np.asarray(new_u, np.uint8), np.asarray(new_v, np.uint8)
