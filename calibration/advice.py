"""Measures how good a view is, and says in plain words what to change."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.camera import Picture
from calibration.pawns import BASE_RADIUS_MM
from calibration.plan import Plan
from calibration.table import Table
from calibration.view import in_picture, sample, spread_over

LEAST_FPS = 23.0
LEAST_PAWN_PX = 15.0
LEAST_SIDE_PX = 700  # of the picture, when there is no board to go by
MOST_BLUR = 0.085  # as a share of a pawn's width
LEAST_BRIGHTNESS = 0.42
MOST_GLARE = 0.04
MOST_TILT_DEG = 26.0
LEAST_CONFIDENCE = 0.6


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


@dataclass(frozen=True)
class Advice:
    topic: str
    en: str
    ko: str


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


def advise(seen: Quality) -> list[Advice]:
    """Most pressing first; nothing if all is well."""
    fps, pawn_px, tilt_deg = seen.fps or np.inf, seen.pawn_px or np.inf, seen.tilt_deg or 0
    checks = [
        (
            seen.pawn_px is None,
            "board",
            "No board in sight: point the camera down at the boxes, with all of them in the picture.",
            "보드가 보이지 않습니다. 상자가 모두 화면에 들어오도록 카메라를 아래로 향하게 하세요.",
        ),
        (
            (seen.cut_off or 0) > 0.002,
            "cut off",
            "Part of the board is cut off: move the camera back or aim it at the middle.",
            "보드 일부가 화면 밖에 있습니다. 카메라를 더 멀리 두거나 보드 가운데를 향하게 하세요.",
        ),
        (
            seen.brightness < LEAST_BRIGHTNESS,
            "dark",
            "The picture is dark, so flicks will blur: switch on more light.",
            "화면이 어두워 펭귄이 번져 보입니다. 조명을 더 켜세요.",
        ),
        (
            fps < LEAST_FPS,
            "frame rate",
            f"Only {fps:.0f} frames a second arrive, and 25 are needed: add light, as cameras slow down in the dark, "
            "or set the camera to 720p at 30 or 60 frames a second.",
            f"초당 {fps:.0f}프레임만 들어옵니다(25 이상 필요). 어두우면 카메라가 느려지니 조명을 더 켜거나, "
            "카메라를 720p, 초당 30 또는 60프레임으로 설정하세요.",
        ),
        (
            pawn_px < LEAST_PAWN_PX,
            "small",
            f"A pawn is only {pawn_px:.0f} pixels wide: come closer until the board fills the picture, "
            "or use a higher resolution.",
            f"펭귄이 {pawn_px:.0f}픽셀로 너무 작습니다. 보드가 화면을 채우도록 가까이 가거나 해상도를 높이세요.",
        ),
        (
            seen.pawn_px is None and min(seen.size) < LEAST_SIDE_PX,
            "small",
            f"The picture is only {seen.size[0]} × {seen.size[1]} pixels: set the camera to 720p or more.",
            f"화면이 {seen.size[0]} × {seen.size[1]}픽셀로 너무 작습니다. 카메라를 720p 이상으로 설정하세요.",
        ),
        (
            seen.blur_px > MOST_BLUR * max(seen.pawn_px or min(seen.size) / 30, LEAST_PAWN_PX),
            "blur",
            "The picture is blurred: focus on the board, wipe the lens and steady the camera.",
            "화면이 흐립니다. 보드에 초점을 맞추고, 렌즈를 닦고, 카메라를 고정하세요.",
        ),
        (
            seen.glare > MOST_GLARE,
            "glare",
            "Glare washes out part of the picture: move the lamp or the camera a little to one side.",
            "빛 반사로 화면 일부가 하얗게 보입니다. 조명이나 카메라를 옆으로 조금 옮기세요.",
        ),
        (
            tilt_deg > MOST_TILT_DEG,
            "tilt",
            f"The camera is tilted by {tilt_deg:.0f}°, so walls hide pawns: put it more nearly above the board.",
            f"카메라가 {tilt_deg:.0f}° 기울어 벽이 펭귄을 가립니다. 보드 바로 위쪽으로 옮기세요.",
        ),
        (
            seen.confidence is not None and seen.confidence < LEAST_CONFIDENCE,
            "unsure",
            "Much of the board was hard to make out: check the rooms and doors with `tableref calibrate`.",
            "보드가 잘 보이지 않는 곳이 많습니다. `tableref calibrate`에서 방과 문을 확인하세요.",
        ),
    ]
    return [Advice(topic, en, ko) for applies, topic, en, ko in checks if applies]
