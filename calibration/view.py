"""Looks at a picture in the plan's millimetres."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.camera import Camera, Floats, Picture

Image = NDArray[np.float32]


def still(pictures: Sequence[Picture]) -> Picture:
    """The median of up to five of the pictures, which leaves out noise and whatever moved."""
    count = min(5, len(pictures) - 1 + len(pictures) % 2)
    rest = [pictures[index] for index in np.linspace(0, len(pictures) - 1, count).round().astype(int)]
    for _ in range(count // 2 + 1):  # each sweep takes out the brightest that is left
        top, lower = rest[0], []
        for picture in rest[1:]:
            lower.append(np.minimum(top, picture))
            top = np.maximum(top, picture)
        rest = lower
    return top


def sample(picture: Picture, camera: Camera, places_mm: ArrayLike, height_mm: ArrayLike = 0.0) -> Image:
    """The colours (…, 3) that show at these places (…, 2); beyond the picture, those of its edge."""
    px = camera.to_px(places_mm, height_mm).astype(np.float32)
    grid = px.reshape(-1, px.shape[-2], 2)
    colours = cv2.remap(picture, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return colours.astype(np.float32).reshape(*px.shape[:-1], 3)


def in_picture(camera: Camera, places_mm: ArrayLike, height_mm: ArrayLike = 0.0) -> NDArray[np.bool_]:
    px = camera.to_px(places_mm, height_mm)
    return np.asarray(((px >= 0) & (px <= np.array(camera.size) - 1)).all(-1))


def grid(xs_mm: ArrayLike, ys_mm: ArrayLike) -> Floats:
    """(rows, columns, 2): every pairing of the two."""
    return np.stack(np.meshgrid(np.asarray(xs_mm, float), np.asarray(ys_mm, float)), -1)


def spread_over(corners_mm: ArrayLike, count: int) -> Floats:
    """(rooms, count², 2): places spread evenly over each rectangle (rooms, 4, 2)."""
    corners = np.asarray(corners_mm, float)
    shares = grid(*[(np.arange(count) + 0.5) / count] * 2).reshape(-1, 2)
    return np.asarray(corners[:, :1] + shares @ (corners[:, [1, 3]] - corners[:, :1]))
