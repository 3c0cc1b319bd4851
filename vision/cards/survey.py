"""All the looks taken at one picture, and what those near a place say together."""

from collections.abc import Sequence

import numpy as np

from vision.cards.looks import Look, look
from vision.cards.pyramid import Pose, Pyramid
from vision.network import Singles

# A look counts for less the further it was from the place: in heights, log of size and radians. These are about half
# as far off as the reader is trained to name a numeral.
SHIFT_SPREAD, SIZE_SPREAD, TURN_SPREAD = 0.15, 0.15, 0.2
BEST_ZOOM = 0.93  # a blurred numeral seems higher than it is, and reads best from a little closer


class Survey:
    def __init__(self, pyramid: Pyramid) -> None:
        self._pyramid = pyramid
        self._poses: list[Pose] = []
        self._looks: list[Look] = []

    def look(self, poses: Sequence[Pose]) -> list[Look]:
        looks = look(self._pyramid, poses)
        self._poses += poses
        self._looks += looks
        return looks

    def chances(self, places: Sequence[Pose]) -> list[Singles]:
        """Of each face, at each place."""
        if not places:
            return []
        x, y, height, angle = np.array(places).T[..., None]
        xs, ys, heights, angles = np.array(self._poses).T
        astray = (
            (np.hypot(xs - x, ys - y) / height / SHIFT_SPREAD) ** 2
            + (np.log(heights / (BEST_ZOOM * height)) / SIZE_SPREAD) ** 2
            + (np.sin(angles - angle) / TURN_SPREAD) ** 2
        )
        weights = np.exp((astray.min(axis=1, keepdims=True) - astray) / 2)
        weights /= weights.sum(axis=1, keepdims=True)
        return list(weights.astype(np.float32) @ np.array([each.chances for each in self._looks]))
