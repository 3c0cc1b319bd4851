"""The cheapest look at a standing pawn: have its own pixels changed?"""

import cv2

from calibration.camera import Floats
from vision.frame import Frame, Plane

LIMITS = (30, 11, 11)  # in luma and the two chromas; more than noise, flicker or a soft shadow


class Glance:
    def __init__(self, frame: Frame, px: Floats, radius_px: float) -> None:
        (x, y), reach = (px / 2).tolist(), radius_px / 2
        rows, columns = (slice(max(round(at - reach), 0), max(round(at + reach) + 1, 0)) for at in (y, x))
        self._boxes = (
            (slice(2 * rows.start, 2 * rows.stop), slice(2 * columns.start, 2 * columns.stop)),
            (rows, columns),
        )
        self._patches = [patch.copy() for patch in self._cut(frame)]

    def same(self, frame: Frame) -> bool:
        patches = zip(self._cut(frame), self._patches, LIMITS, strict=True)
        return all(not now.size or cv2.norm(now, then, cv2.NORM_INF) < limit for now, then, limit in patches)

    def _cut(self, frame: Frame) -> tuple[Plane, Plane, Plane]:
        luma, chroma = self._boxes
        return frame.y[luma], frame.u[chroma], frame.v[chroma]
