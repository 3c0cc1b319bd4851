"""The square of a doorway that a close-up shows, with pawns and fingers put into it, and their shadows."""

import cv2
import numpy as np
from numpy.random import Generator

from calibration.camera import Floats
from sample_videos.simulator.closeups.doorway import FINE, SHAPE, Doorway, anywhere, fine
from vision.icecool.picture.closeup import SIDE_PX
from vision.icecool.school import PITCH_MM, Pixels

SIDE_MM = round(SIDE_PX * PITCH_MM)
SQUARE = SIDE_MM, SIDE_MM

Balls = tuple[Pixels, Floats, Floats]  # places as x + iy and heights, both (moment, ball), and radii


class Patch:
    def __init__(self, doorway: Doorway, middle: complex, rng: Generator) -> None:
        x, y = (int(np.clip(at - SIDE_MM / 2, 0, SHAPE[0] - SIDE_MM)) for at in (middle.real, middle.imag))
        self.box = slice(y, y + SIDE_MM), slice(x, x + SIDE_MM)
        self._doorway, self._corner, self._rng = doorway, complex(x, y), rng
        self._colours, self._tops = doorway.colours[self.box], doorway.tops_mm[self.box]
        self._ambient = np.ones(SQUARE, np.float32)
        self._lamps = [lamp.light[self.box] for lamp in doorway.lamps]
        self._things: list[tuple[Pixels, Pixels]] = []  # how much of each pixel, and its light

    def light(self) -> Pixels:
        light = self._colours * (self._ambient[..., None] * self._doorway.ambient + np.sum(self._lamps, 0)[..., None])
        for cover, own in self._things:
            light = light * (1 - cover[..., None]) + own
        return np.asarray(light * self._doorway.exposure, np.float32)

    def add(self, balls: Balls, paint: Floats) -> None:
        doorway, rng, (spots, heights, radii) = self._doorway, self._rng, balls
        lowest, on_walls = float(heights.mean(0).min()), self._tops > 12
        reached = sum(
            float(light[self._pixel(balls)]) if lowest < doorway.wall_mm else light.max() for light in self._lamps
        )
        for k, lamp in enumerate(doorway.lamps):
            shadow = self._shadow(spots + lamp.lean * heights, 0, radii, 0.6 + lamp.blur * lowest)
            if lowest > doorway.wall_mm:
                above = heights - doorway.wall_mm
                on_top = self._shadow(
                    spots + lamp.lean * above, doorway.wall_mm, radii, 0.6 + lamp.blur * above.min().clip(0)
                )
            else:
                on_top = shadow * rng.random() * (self._tops < doorway.door_mm)
            self._lamps[k] = self._lamps[k] * (1 - np.where(on_walls, on_top, shadow))
        halo = self._shadow(spots, 0, radii, 2 + lowest / 3) * ~on_walls
        self._ambient = self._ambient * (1 - halo * doorway.halo)
        own = paint * (doorway.ambient + reached) * rng.uniform(0.75, 1.15)
        if rng.random() < 0.25:  # a glossy floor mirrors it, and a pale one is tinted by it
            ghost = self._shadow(spots, -heights, radii, 1 + lowest * rng.uniform(0.05, 0.3)) * ~on_walls
            self._things.append((ghost * rng.uniform(0, 0.06), ghost[..., None] * own * rng.uniform(0, 0.12)))
        cover, shade, white = self._body(balls)
        self._things.append((cover, shade[..., None] * own + white[..., None] * (doorway.ambient + reached)))

    def _pixel(self, balls: Balls) -> tuple[int, int]:
        at = self._doorway.appears(balls[0].mean(), 0) - self._corner
        return int(np.clip(at.imag, 0, SIDE_MM - 1)), int(np.clip(at.real, 0, SIDE_MM - 1))

    def _shadow(self, spots: Pixels, height_mm: float | Floats, radii: Floats, blur_mm: float) -> Pixels:
        total, sizes = np.zeros(SQUARE, np.uint8), (radii * 2**FINE).astype(int).tolist()
        for centres in fine(self._doorway.appears(spots, height_mm) - self._corner).tolist():
            one = np.zeros(SQUARE, np.uint8)
            for centre, size in zip(centres, sizes, strict=True):
                cv2.circle(one, centre, size, 1, -1, shift=FINE)
            total += one
        return cv2.GaussianBlur(total / np.float32(len(spots)), (0, 0), min(blur_mm, 12))

    def _body(self, balls: Balls) -> Pixels:
        """How much of each pixel it covers, how much of its paint shows there, and how much white."""
        rng, (spots, heights, radii) = self._rng, balls
        rim, lit, marked = int(rng.uniform(90, 240)), anywhere(rng, 0.3), anywhere(rng, 0.6)
        face = rng.random() < 0.5  # or else a gleam
        mark = (0, int(rng.uniform(0, 220))) if face else (255, int(rng.uniform(0, 120)))
        centres = self._doorway.appears(spots, heights) - self._corner
        sizes = (radii * self._doorway.spread(heights) - 0.4) * 2**FINE
        middles, lights, marks = (fine(centres + off * radii).tolist() for off in (0, lit, marked))
        total, mark_size = np.zeros((*SQUARE, 4), np.float32), rng.uniform(0.1, 0.5)
        for k, order in enumerate(heights.argsort(1).tolist()):
            one = np.zeros((*SQUARE, 4), np.uint8)
            for ball in order:
                size, top = sizes[k, ball], min(heights[k, ball] + 3, 255)
                cv2.circle(one, middles[k][ball], int(size), (255, rim, 0, top), -1, shift=FINE)
                cv2.circle(one, lights[k][ball], int(0.7 * size), (255, 255, 0, top), -1, shift=FINE)
            cv2.circle(one, marks[k][ball], int(mark_size * size), (255, *mark, top), -1, shift=FINE)
            cv2.accumulate(one.astype(np.float32), total, (one[..., 3] > self._tops).view(np.uint8))
        return np.asarray(total.transpose(2, 0, 1)[:3] / (255 * len(spots)))
