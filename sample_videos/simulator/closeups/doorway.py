"""One made-up doorway at 1 mm a pixel, as it lies on the plan: any print, any fish, any lamps, from any side.

It shares no drawing with the clips' renderer, so that renderer's look cannot be learnt from it.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from calibration.camera import Floats
from vision.icecool.school import RADIUS_MM, Pixels

REACH_MM = 120  # from the middle of the door to the edge of the picture
SHAPE = 2 * REACH_MM, 2 * REACH_MM
FINE = 4  # bits of a pixel, in OpenCV's drawing
PAWN_HUES = (0, 50, 135, 216, 290)


@dataclass(frozen=True)
class Solid:
    """A stretch of wall or a fish. Places are x + iy, with the wall along x."""

    corner: complex
    far_corner: complex
    bottom_mm: float
    top_mm: float
    colour: Floats


@dataclass(frozen=True)
class Lamp:
    lean: complex  # how far a shadow falls for each millimetre of height
    blur: float  # and how much it blurs
    light: Pixels  # that it gives each pixel, with the walls' shadows


def colour(hue: float, saturation: float, level: float) -> Floats:
    shade = np.array([[[hue % 360, np.clip(saturation, 0, 1), level]]], np.float32)
    return np.asarray(cv2.cvtColor(shade, cv2.COLOR_HSV2BGR)[0, 0] ** 2)  # as light, which adds up


def fine(spots: ArrayLike) -> Pixels:
    return np.asarray(np.rint(np.stack([np.real(spots), np.imag(spots)], -1) * 2**FINE), np.int32)


def anywhere(rng: Generator, reach: float) -> complex:
    return complex(reach * rng.random() ** 0.7 * np.exp(2j * np.pi * rng.random()))


def clouds(rng: Generator, cells: int, shape: tuple[int, int] = SHAPE) -> Pixels:
    return cv2.resize(rng.standard_normal((cells, cells), np.float32), shape, interpolation=cv2.INTER_CUBIC)


class Doorway:
    def __init__(self, rng: Generator) -> None:
        self._rng, self._camera_mm = rng, rng.uniform(560, 1350)
        self._nadir = anywhere(rng, 0.62) * self._camera_mm
        self._turn = np.exp(1j * rng.normal(0, 0.03 if rng.random() < 0.85 else 1))
        self.wall_mm, self.door_mm, self.width_mm = rng.uniform(44, 56), rng.uniform(32, 41), rng.uniform(60, 76)
        self.paints = [
            colour(rng.normal(hue, 7), rng.uniform(0.62, 1), rng.uniform(0.35 if hue > 100 else 0.6, 0.95))
            for hue in PAWN_HUES
        ]
        thick, gap = rng.uniform(1.4, 2.4), rng.exponential(0.4 if rng.random() < 0.6 else 2.5)
        walls, fish = [*self._wall(gap / 2, thick), *self._wall(-gap / 2 - thick, thick)], list(self._fish())
        if rng.random() < 0.25:
            x = rng.choice((-1, 1)) * rng.uniform(80, 110)
            walls.append(Solid(x, x + 2 * thick + rng.choice((-200j, 200j)), 0, self.wall_mm, walls[0].colour))
        self.colours, self.tops_mm = self._drawn(walls + fish)
        self.lamps = [self._lamp(walls + fish, rng.uniform(0.2, 1)) for _ in range(rng.choice((1, 1, 1, 2, 3)))]
        brightest = sum(float(lamp.light.max()) for lamp in self.lamps)
        shadowless = rng.random() < 0.2
        self.halo = rng.uniform(
            0, 0.1 if shadowless else 0.9
        )  # how much of the room's light a pawn keeps off the floor
        self.ambient = (
            brightest
            * np.exp(rng.uniform(-1.5, 1.8) + 2.5 * shadowless)
            * np.exp(rng.normal(0, 0.06, 3)).astype(np.float32)
        )
        white = np.exp(rng.normal(0, 0.06, 3) + rng.normal(0, 0.12) * np.array([-1, 0, 1]))
        self.exposure = (white * np.exp(rng.uniform(-0.8, 0.45)) / (self.ambient.mean() + brightest)).astype(np.float32)
        self.maps = self._believed(walls, fish, gap)

    def appears(self, spots: Pixels | complex, height_mm: ArrayLike) -> Pixels:
        return np.asarray(
            (self._nadir + (spots - self._nadir) * self.spread(height_mm)) * self._turn + REACH_MM * (1 + 1j)
        )

    def beneath(self, spots: Pixels, height_mm: Floats) -> Pixels:
        """Where something so high is, if it is in line with these spots on the floor."""
        return np.asarray(self._nadir + (spots - self._nadir) / self.spread(height_mm))

    def spread(self, height_mm: ArrayLike) -> Floats:
        return np.asarray((self._camera_mm - RADIUS_MM) / (self._camera_mm - np.asarray(height_mm)))

    def _wall(self, y: float, thick: float) -> Iterator[Solid]:
        jamb, bricks = self.width_mm / 2, self._ice()
        for left, right, bottom in ((-200, -jamb, 0), (-jamb, jamb, self.door_mm), (jamb, 200, 0)):
            yield Solid(left + y * 1j, right + (y + thick) * 1j, bottom, self.wall_mm, bricks)

    def _fish(self) -> Iterator[Solid]:
        rng, share = self._rng, self._rng.choice((0, 0.4, 0.9), p=(0.4, 0.25, 0.35))
        for paint, x in zip(
            rng.permutation(self.paints), np.array([-27, -9, 9, 27, 72]) + rng.normal(0, 3, 5), strict=True
        ):
            if rng.random() < (share if x < 50 else 0.4):
                half = complex(rng.uniform(3.5, 5.5), rng.uniform(6.5, 10))
                wood = colour(32, rng.uniform(0.2, 0.5), 0.85)
                top = self.wall_mm + rng.uniform(10, 18)
                yield Solid(
                    x - half, x + half, self.wall_mm - 11, top, paint * rng.uniform(0.6, 1.3) if x < 50 else wood
                )

    def _ice(self) -> Floats:
        rng = self._rng
        hue = rng.normal(208, 12) if rng.random() < 0.85 else rng.uniform(0, 360)
        return colour(hue, rng.uniform(0, 0.65), rng.uniform(0.5, 1))

    def _slices(self, solids: list[Solid], lowest_mm: float) -> list[tuple[float, Pixels, Solid]]:
        """Each solid's outline at every few millimetres of height, lowest first."""
        slices = []
        for solid in solids:
            a, b = solid.corner, solid.far_corner
            corners = np.array([a, complex(b.real, a.imag), b, complex(a.real, b.imag)])
            heights = np.append(np.arange(max(solid.bottom_mm, lowest_mm), solid.top_mm, 2), solid.top_mm)
            slices += [(float(height), corners, solid) for height in heights]
        return sorted(slices, key=lambda piece: piece[0])

    def _cover(self, outlines: list[Pixels]) -> Pixels:
        """OpenCV draws every shape half a pixel too wide, which at double size matters little."""
        cover = np.zeros((2 * SHAPE[0], 2 * SHAPE[1]), np.uint8)
        for outline in outlines:
            cv2.fillConvexPoly(cover, fine(2 * outline + 0.5 + 0.5j), 255, shift=FINE)
        return cv2.resize(cover, SHAPE, interpolation=cv2.INTER_AREA).astype(np.float32) / 255

    def _drawn(self, solids: list[Solid]) -> tuple[Pixels, Pixels]:
        rng, tops = self._rng, np.zeros(SHAPE, np.uint8)
        mix = (0.5 + 0.3 * clouds(rng, 7) + 0.15 * clouds(rng, 30)).clip(0, 1)[..., None]
        colours = np.ascontiguousarray(self._ice() * mix + self._ice() * (1 - mix), np.float32)
        for _ in range(rng.integers(3, 14)):
            ink = colour(rng.uniform(0, 360) * (rng.random() < 0.6), rng.random(), rng.uniform(0.1, 1)).tolist()
            one, other = rng.integers(0, SHAPE[0], (2, 2)).tolist()
            cv2.line(colours, one, other, ink, int(rng.integers(1, 3)))
            cv2.circle(colours, other, int(rng.integers(3, 14)), ink, int(rng.choice((-1, 1, 2))))
        if rng.random() < 0.5:  # the ring that marks a door
            middle = fine(self.appears(anywhere(rng, 4) + rng.choice((-8j, 0, 8j)), 0)).tolist()
            cv2.circle(colours, middle, 8 << FINE, (rng.uniform(0.02, 0.9),) * 3, int(rng.choice((-1, 2))), shift=FINE)
        side, edge = rng.uniform(0.15, 0.9), self._ice()
        for height, corners, solid in self._slices(solids, 0):
            outline = fine(self.appears(corners, height))
            top = edge if solid.top_mm == self.wall_mm else solid.colour
            ink = top if height == solid.top_mm else solid.colour * side * rng.uniform(0.8, 1.2)
            cv2.fillConvexPoly(colours, outline, ink.tolist(), shift=FINE)
            cv2.fillConvexPoly(tops, outline, round(height), shift=FINE)
        return colours, tops

    def _lamp(self, solids: list[Solid], power: float) -> Lamp:
        rng = self._rng
        lean, blur = anywhere(rng, 1.0 if rng.random() < 0.4 else 0.55), np.exp(rng.uniform(-4, -1))
        if rng.random() < 0.25:  # the camera hangs from it, so a pawn hides its own shadow at any height
            lean = lean / 4 - self._nadir / self._camera_mm
        shade = self._cover(
            [self.appears(corners + lean * height, 0) for height, corners, _ in self._slices(solids, 0)]
        )
        shade = cv2.GaussianBlur(shade, (0, 0), 0.5 + blur * self.door_mm) * (self.tops_mm < 20)
        return Lamp(lean, blur, (power * (1 - shade)).astype(np.float32))

    def _believed(self, walls: list[Solid], fish: list[Solid], gap_mm: float) -> Pixels:
        """The maps that the referee would have, from a calibration that is a little off."""
        rng = self._rng
        off, taller = anywhere(rng, 0.8 + rng.exponential(0.6)), rng.normal(1, 0.04)

        def cover(solids: list[Solid], lowest_mm: float) -> Pixels:
            return self._cover(
                [self.appears(c + off, height * taller) for height, c, _ in self._slices(solids, lowest_mm)]
            )

        closing = np.ones((2 + round(gap_mm),) * 2, np.uint8)
        hidden = cv2.morphologyEx(cover(walls, RADIUS_MM), cv2.MORPH_CLOSE, closing)
        noticed = cover([one for one in fish if rng.random() < 0.8 and one.corner.real < 50], self.wall_mm - 5)
        if rng.random() < 0.2:  # bricks can be as blue as a fish
            noticed = np.maximum(noticed, hidden * (clouds(rng, 12) > rng.uniform(-0.5, 1.5)))
        return np.array([hidden, cover(walls, 35), cv2.dilate(noticed, np.ones((5, 5), np.uint8))])
