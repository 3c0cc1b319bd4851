"""From the light of a patch to what the referee has of it: blurred, noisy, compressed, and on the plan."""

import cv2
import numpy as np
from numpy.random import Generator

from sample_videos.simulator.closeups.doorway import clouds
from sample_videos.simulator.closeups.patch import SQUARE
from vision.icecool.picture.closeup import SIDE_PX
from vision.icecool.school import Pixels


class Camera:
    def __init__(self, rng: Generator) -> None:
        self._rng, self.veil = rng, rng.exponential(0.012)
        self._blur_mm, self._noise = rng.uniform(0.4, 1.4), np.exp(rng.uniform(-0.5, 2))
        self._side_px, self._quality = 16 * int(rng.integers(4, 10)), rng.uniform(20, 97)

    def film(self, now: Pixels, empty: Pixels) -> tuple[Pixels, Pixels]:
        """A video codes what has changed, so it is the change that compression spoils."""
        rng, size = self._rng, (self._side_px,) * 2
        if rng.random() < 0.3:  # an arm's shadow, or a flicker
            shade = clouds(rng, int(rng.integers(2, 6)), SQUARE) * rng.uniform(0, 0.3)
            now = now * (1 - shade.clip(-0.03, 0.5))[..., None]
        seen, bare = (
            cv2.GaussianBlur(cv2.sqrt(light + np.float32(self.veil)) * 255, (0, 0), self._blur_mm).clip(0, 255)
            for light in (now, empty)
        )
        sway = np.column_stack([np.eye(2), rng.normal(0, rng.exponential(0.15), 2)])
        change = cv2.resize(cv2.warpAffine(seen, sway, SQUARE, borderMode=cv2.BORDER_REPLICATE) - bare, size)
        blotches = cv2.resize(rng.standard_normal((self._side_px // 3,) * 2 + (3,), np.float32), size)
        change += (rng.standard_normal((*size, 3), np.float32) + blotches * rng.uniform(0, 0.8)) * self._noise
        quality = cv2.IMWRITE_JPEG_QUALITY, int(self._quality)
        coded = cv2.imencode(".jpg", cv2.convertScaleAbs(change, alpha=0.6, beta=128), quality)[1]
        change = on_plan((np.asarray(cv2.imdecode(coded, cv2.IMREAD_COLOR), np.float32) - 128) / 0.6)
        bare = on_plan(bare)
        grain = rng.standard_normal((SIDE_PX, SIDE_PX, 1), np.float32) * self._noise * rng.uniform(0, 0.5)
        return (bare + change + grain).round().clip(0, 255).astype(np.uint8), bare.round().astype(np.uint8)


def on_plan(picture: Pixels) -> Pixels:
    return cv2.resize(picture, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA)
