"""What differs from one table to the next: the set, the camera, the light and the players' habits."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.random import Generator

from calibration.camera import XYZ
from sample_videos.simulator.grade import Grade


@dataclass(frozen=True)
class Conditions:
    name: str
    # The set
    pawn_radius_mm: float
    friction: float
    wobble_s: float  # how long a wobble takes to shrink to a third
    # The camera
    height_mm: float
    tilt_deg: float
    fill: float  # of the picture's height, by the board
    distortion: float  # how far the lens moves a corner of the picture, as a share of its distance from the middle
    softness_px: float
    exposure_s: float
    readout_s: float  # from the top row to the bottom one
    noise: float  # in levels of 255
    crf: int
    auto_exposure: float  # how much of a change in brightness it undoes
    # The light
    lamp: XYZ  # blue, green and red, after the camera's white balance
    brightness: float
    direct: float  # the lamp's share of the light, and so the depth of shadows
    penumbra_mm: float
    glare: float
    # What most tables do without
    size: tuple[int, int] = (1280, 720)
    fps: int = 30
    layout: str = "standard"
    damping: float = 1.0  # of the walls and the floor; less is bouncier
    flicker: float = 0.0
    grade: Grade = Grade()  # noqa: RUF009
    sway_px: float = 0.0
    bumped: bool = False
    dimmed: bool = False
    nudges: float = 0.0  # this and the next two are chances per flick
    fuss: float = 0.1  # for each of: a second hand, a head, a feint, a finger on a wobbling pawn
    hard_calls: float = 0.2


def _special(rng: Generator) -> dict[str, dict[str, Any]]:
    """How each named condition departs from an ordinary table."""
    between = rng.uniform
    apart = rng.spawn(1)[0].uniform  # these draws leave the other conditions' clips as they are
    return {
        "plain": {},
        "lamplight": {
            "lamp": (between(0.4, 0.6), between(0.72, 0.85), 1.1),
            "brightness": between(0.4, 0.65),
            "exposure_s": between(1 / 50, 1 / 31),
            "noise": between(3, 4.5),
            "flicker": between(0.01, 0.04),
        },
        "glare": {"glare": between(0.45, 0.8)},
        "shadows": {"direct": between(0.65, 0.8), "penumbra_mm": between(0.8, 1.5)},
        "tilted": {"tilt_deg": between(18, 25)},
        "wide-lens": {"height_mm": between(600, 680), "distortion": between(-0.09, -0.05)},
        "25fps": {"fps": 25, "exposure_s": between(1 / 100, 1 / 33), "flicker": 0.015},
        "60fps": {"fps": 60, "exposure_s": between(1 / 250, 1 / 65), "readout_s": between(0.008, 0.015)},
        "1080p": {"size": (1920, 1080), "softness_px": between(0.6, 1.2)},
        "compressed": {"crf": int(rng.integers(30, 34))},
        "busy": {"fuss": 0.5, "wobble_s": between(0.45, 0.6)},
        "disturbed": {"nudges": 0.2, "bumped": True, "dimmed": True, "sway_px": between(0.2, 0.6)},
        "hard-calls": {"hard_calls": 0.9},
        "mirrored": {"layout": "mirrored"},
        "homemade": {"layout": "homemade"},
        "540p": {"size": (960, 540)},
        "vivid": {"grade": Grade(apart(1.2, 1.45), apart(1.05, 1.25), apart(-9, 9))},
        "washed-out": {"grade": Grade(apart(0.6, 0.8), apart(0.75, 0.9), apart(-9, 9))},
    }


NAMES = tuple(_special(np.random.default_rng(0)))
GRADED = "vivid", "washed-out"
PROMISED = tuple(name for name in NAMES if name not in ("540p", *GRADED))  # the figures are meant for 720p and more


def choose(name: str, rng: Generator) -> Conditions:
    between = rng.uniform
    warmth = between(-0.08, 0.22)
    ordinary = Conditions(
        name=name,
        pawn_radius_mm=between(9.4, 10.8),
        friction=between(0.14, 0.26),
        wobble_s=between(0.22, 0.4),
        height_mm=between(700, 1300),
        tilt_deg=between(0, 16),
        fill=between(0.8, 0.96),
        distortion=between(-0.035, 0.015),
        softness_px=between(0.4, 0.85),
        exposure_s=1 / between(45, 160),
        readout_s=between(0.01, 0.03),
        noise=between(1, 2.5),
        crf=int(rng.integers(22, 28)),
        auto_exposure=between(0, 0.8),
        lamp=(1 - warmth, 1 - warmth / 3 + between(-0.03, 0.03), 1 + warmth / 4),
        brightness=between(0.7, 1.05),
        direct=between(0.25, 0.55),
        penumbra_mm=between(2, 6),
        glare=between(0, 0.2),
    )
    return replace(ordinary, **_special(rng)[name])
