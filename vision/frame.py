"""One picture of a video or camera, with its time."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Picture

Plane = NDArray[np.uint8]

# BT.709, limited range; the last column is the offset.
BGR_TO_YUV = np.array([[0.0620, 0.6142, 0.1826, 16], [0.4392, -0.3386, -0.1006, 128], [-0.0403, -0.3989, 0.4392, 128]])
YUV_TO_BGR = np.linalg.inv(np.vstack([BGR_TO_YUV, (0, 0, 0, 1)]))[:3]


@dataclass(frozen=True, slots=True)
class Frame:
    """Upright 8-bit BT.709 limited-range planes, as most decoders give them, so that nothing is converted unasked."""

    t: float  # seconds of real time from the first frame; always increasing
    y: Plane
    u: Plane  # half as wide and half as high, rounded up
    v: Plane

    @classmethod
    def from_bgr(cls, t: float, picture: Picture) -> Self:
        y, u, v = cv2.split(cv2.transform(picture, BGR_TO_YUV))
        half = (y.shape[1] + 1) // 2, (y.shape[0] + 1) // 2
        u, v = (cv2.resize(plane, half, interpolation=cv2.INTER_AREA) for plane in (u, v))
        return cls(t, *(np.asarray(plane, np.uint8) for plane in (y, u, v)))

    @property
    def size(self) -> tuple[int, int]:
        return self.y.shape[1], self.y.shape[0]

    def bgr(self) -> Picture:
        u, v = (cv2.resize(plane, self.size) for plane in (self.u, self.v))
        return np.asarray(cv2.transform(cv2.merge([self.y, u, v]), YUV_TO_BGR), np.uint8)
