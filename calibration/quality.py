"""Measures how good a view is."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.camera import Picture
from calibration.pawns import BASE_RADIUS_MM
from calibration.plan import Plan
from calibration.table import Table
from calibration.view import in_picture, sample, spread_over


@dataclass(frozen=True)
class Quality:
    """What was measured. The figures that need a board are None without one."""

    size: tuple[int, int]
    fps: float | None
    brightness: float  # of the lightest parts, from 0 to 1
    blur_px: float
    glare: float  # the share of the floor, or else of the picture, that is washed out
    pawn_px: float | None = None  # where it looks smallest
    tilt_deg: float | None = None
    cut_off: float | None = None  # the share of the floor that is outside the picture
    confidence: float | None = None


def measure(picture: Picture, table: Table | None, fps: float | None) -> Quality:
    size = picture.shape[1], picture.shape[0]
    if table is None:
        lightest = float(np.percentile(picture[::8, ::8].max(-1), 97)) / 255
        return Quality(size, fps, lightest, _blur_px(picture), float((picture[::8, ::8].min(-1) > 245).mean()))
    plan, camera = Plan.of(table), table.camera
    floor = spread_over(plan.corners(plan.walls_mm), 40)
    seen = in_picture(camera, floor, 2 * BASE_RADIUS_MM)
    left, top, width, height = cv2.boundingRect(camera.to_px(floor[seen]).astype(np.int32))
    x, y, up = np.subtract(camera.position_mm, (*floor.mean((0, 1)), 0))
    return Quality(
        size,
        fps,
        brightness=float(np.percentile(sample(picture, camera, floor).max(-1), 90)) / 255,
        blur_px=_blur_px(picture[top : top + height + 1, left : left + width + 1]),
        glare=_glare(plan, picture),
        pawn_px=2 * BASE_RADIUS_MM * min(camera.px_per_mm(middle) for middle in plan.centres_mm),
        tilt_deg=float(np.degrees(np.arctan2(np.hypot(x, y), up))),
        cut_off=float(1 - seen.mean()),
        confidence=table.confidence,
    )


def _blur_px(picture: Picture) -> float:
    """The sharper the strongest edges are, the more they lose when they are blurred further."""
    grey = picture[..., 1].astype(np.float32)
    slopes = []
    for softness in (1, 2):
        soft = cv2.GaussianBlur(grey, (0, 0), softness)
        steepness = np.hypot(cv2.Sobel(soft, -1, 1, 0)[::2, ::2], cv2.Sobel(soft, -1, 0, 1)[::2, ::2])
        slopes.append(float(np.percentile(steepness, 99.8)))
    if slopes[1] < 8:  # nothing in the picture has an edge
        return 0.0
    loss = max(1.02, (slopes[0] / slopes[1]) ** 2)
    return float(np.sqrt(max(0, (4 - loss) / (loss - 1))))


def _glare(plan: Plan, picture: Picture) -> float:
    """Inside the red lines the ice is blue in every patch, unless a reflection veils it."""
    reds = sample(picture, plan.camera, spread_over(plan.corners(plan.lines_mm), 48))[..., 2]
    patches = reds.reshape(-1, 3, 16, 3, 16).transpose(0, 1, 3, 2, 4).reshape(-1, 16 * 16)
    darkest = np.percentile(patches, 8, axis=1)
    return float(np.mean(darkest > min(225, 1.4 * float(np.median(darkest)) + 10)))
