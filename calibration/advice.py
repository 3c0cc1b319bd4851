"""Says in plain words what to change about a view."""

import numpy as np

from calibration.quality import Quality
from calibration.wording import Text

LEAST_FPS = 23.0
LEAST_PAWN_PX = 15.0
LEAST_SIDE_PX = 700  # of the picture, when there is no board to go by
MOST_BLUR = 0.085  # as a share of a pawn's width
LEAST_BRIGHTNESS = 0.42
MOST_GLARE = 0.04
MOST_TILT_DEG = 26.0
LEAST_CONFIDENCE = 0.6


def advise(seen: Quality) -> dict[str, Text]:
    """By topic, the most pressing first; nothing if all is well."""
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
    return {topic: Text(en, ko) for applies, topic, en, ko in checks if applies}
