"""The camera: how millimetres on and above the table map to pixels.

A place on the table is (x, y) in millimetres, x right and y down as on a plan; a third number is the height
above the floor of the boxes. Pixels are those of the upright picture, with (0, 0) the middle of the top left one.
"""

from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import BaseModel, ConfigDict

Floats = NDArray[np.float64]
Picture = NDArray[np.uint8]  # rows × columns × (blue, green, red)
XY = tuple[float, float]
XYZ = tuple[float, float, float]


class Model(BaseModel):
    """An immutable value that can be stored."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


@lru_cache(maxsize=64)
def _axes(rotation: XYZ) -> Floats:
    """Turns (x, y, height) offsets into the camera's (right, down, forward)."""
    return np.asarray(cv2.Rodrigues(np.array(rotation))[0] * (1, 1, -1), float)


class Camera(Model):
    """A pinhole camera with one radial distortion term, its axis through the middle of the picture."""

    size: tuple[int, int]  # width, height
    focal_px: float
    distortion: float = 0.0
    rotation: XYZ  # a Rodrigues vector; zero looks straight down with the plan's x to the right
    position_mm: XYZ

    @property
    def middle_px(self) -> Floats:
        return np.asarray((np.array(self.size, float) - 1) / 2)

    def to_px(self, places_mm: ArrayLike, height_mm: ArrayLike = 0.0) -> Floats:
        """Where places (…, 2) at a height (one, or one each) appear."""
        places = np.asarray(places_mm, float)
        points = np.empty((*places.shape[:-1], 3))
        points[..., :2], points[..., 2] = places, height_mm
        seen = (points - self.position_mm) @ _axes(self.rotation).T
        flat = seen[..., :2] / seen[..., 2:]
        bent = flat * (1 + self.distortion * (flat * flat).sum(-1, keepdims=True))
        return np.asarray(bent * self.focal_px + self.middle_px)

    def to_mm(self, px: ArrayLike, height_mm: ArrayLike = 0.0) -> Floats:
        """The places (…, 2) at which the rays through these pixels have that height."""
        flat = bent = (np.asarray(px, float) - self.middle_px) / self.focal_px
        for _ in range(6 if self.distortion else 0):
            flat = bent / (1 + self.distortion * (flat * flat).sum(-1, keepdims=True))
        axes = _axes(self.rotation)
        rays = flat @ axes[:2] + axes[2]
        reach = (np.asarray(height_mm, float) - self.position_mm[2]) / rays[..., 2]
        return np.asarray(rays[..., :2] * reach[..., None] + self.position_mm[:2])

    def px_per_mm(self, place_mm: ArrayLike, height_mm: float = 0.0) -> float:
        """How large a small ball at that place appears."""
        offset = np.append(place_mm, height_mm) - self.position_mm
        return float(self.focal_px / (offset @ _axes(self.rotation)[2]))
