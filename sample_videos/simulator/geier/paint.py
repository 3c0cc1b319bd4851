"""Brushes for made-up card art: washes, streaks, cartoon creatures and printed numerals."""

import colorsys
import math
from dataclasses import dataclass
from random import Random

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from calibration.camera import Picture
from sample_videos.simulator.geier.typeface import HEIGHT, Ink

Colour = tuple[float, ...]  # blue, green, red
Range = tuple[float, float]
WHITE, BLACK = (250.0, 250.0, 250.0), (22.0, 18.0, 22.0)


def hsv(rng: Random, hue_deg: Range = (0, 360), saturation: Range = (0, 1), value: Range = (0.1, 1)) -> Colour:
    rgb = colorsys.hsv_to_rgb(rng.uniform(*hue_deg) / 360 % 1, rng.uniform(*saturation), rng.uniform(*value))
    return tuple(255 * channel for channel in rgb[::-1])


def mix(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(a + share * (b - a) for a, b in zip(first, second, strict=True))


def wash(size: tuple[int, int], *colours: Colour) -> Picture:
    """The colours, fading into each other from top to bottom."""
    return np.asarray(cv2.resize(np.array(colours, np.uint8)[:, None], size), np.uint8)


def stamp(picture: Picture, ink: Ink, paint: Picture, left: int = 0, top: int = 0) -> None:
    """Lays `paint` on through the stencil `ink`, which may hang over the picture's edge."""
    x, y = max(left, 0), max(top, 0)
    under = picture[y : max(top + ink.shape[0], 0), x : max(left + ink.shape[1], 0)]
    if under.size:
        part = np.s_[y - top : y - top + under.shape[0], x - left : x - left + under.shape[1]]
        weight = ink[part] * np.float32(1 / 255)
        under[:] = cv2.blendLinear(paint[part], under, weight, 1 - weight)


def whole(points: ArrayLike) -> list[NDArray[np.int32]]:
    return [np.rint(points).astype(np.int32)]


def streaks(rng: Random, picture: Picture, colour: Colour, count: int, lean: float, thickest: int) -> None:
    """Lines that stray by up to `lean` radians from the vertical."""
    rows, columns = picture.shape[:2]
    for _ in range(count):
        x, y, length = rng.uniform(0, columns), rng.uniform(0, rows), rng.uniform(0.03, 0.25) * rows
        turn = rng.uniform(-lean, lean)
        dx, dy = length * math.sin(turn), length * math.cos(turn)
        ends = whole([(x - dx, y - dy), (x + dx, y + dy)])
        cv2.polylines(picture, ends, False, colour, rng.randint(1, thickest), cv2.LINE_AA)


def blob(rng: Random, x: float, y: float, width: float, height: float) -> list[NDArray[np.int32]]:
    around = np.linspace(0, math.tau, 28, endpoint=False)
    radius = 1 + sum(rng.uniform(0, 0.6 / k) * np.cos(k * around + rng.uniform(0, math.tau)) for k in (2, 3, 5, 9))
    points = (width * np.cos(around) + 1j * height * np.sin(around)) * radius * np.exp(1j * rng.gauss(0, 0.5))
    return whole(np.column_stack([x + points.real, y + points.imag]))


def creature(
    rng: Random, picture: Picture, x: float, y: float, width: float, height: float, coats: list[Colour], pen: Colour
) -> None:
    """Outlined bodies, limbs, markings and eyes: as busy as a cartoon animal, and as full of shapes like digits."""

    def somewhere() -> tuple[float, float]:
        return x + rng.uniform(-0.7, 0.7) * width, y + rng.uniform(-0.8, 0.8) * height

    for share in sorted((rng.uniform(0.12, 0.65) for _ in range(rng.randint(3, 9))), reverse=True):
        if rng.random() < 0.3:
            limb, thickness = whole([somewhere() for _ in range(rng.randint(2, 4))]), rng.randint(1, 7)
            cv2.polylines(picture, limb, False, pen, thickness + 2, cv2.LINE_AA)
            cv2.polylines(picture, limb, False, rng.choice(coats), thickness, cv2.LINE_AA)
        else:
            body = blob(rng, *somewhere(), share * width * rng.uniform(0.5, 1.3), share * height * rng.uniform(0.5, 1))
            cv2.fillPoly(picture, body, rng.choice(coats), cv2.LINE_AA)
            cv2.polylines(picture, body, True, pen, rng.randint(1, 2), cv2.LINE_AA)
    for _ in range(rng.randint(2, 14)):
        mark = blob(rng, *somewhere(), rng.uniform(0.05, 0.3) * width, rng.uniform(0.02, 0.15) * height)[0]
        cv2.polylines(picture, [mark[: rng.randint(6, 28)]], False, rng.choice([pen, *coats]), 1, cv2.LINE_AA)
    (eye_x, eye_y), radius = somewhere(), rng.randint(2, max(3, min(round(width / 4), 10)))
    for step in range(rng.randint(0, 2)):
        eye = round(eye_x + 2 * radius * step), round(eye_y + rng.uniform(-3, 3))
        for colour, size in (pen, radius + 1), (WHITE, radius), (pen, round(radius * rng.uniform(0.3, 0.7))):
            cv2.circle(picture, eye, size, colour, -1, cv2.LINE_AA)


@dataclass(frozen=True)
class Lettering:
    fill: tuple[Colour, ...]  # from top to bottom
    outline: Colour | None = None
    outline_share: float = 0.03  # of the height
    shadow: tuple[float, float] = (0, 0)  # how far the outline is pushed aside, as shares of the height
    bevel: bool = False

    def print(self, picture: Picture, ink: Ink, x: float, y: float, height: float) -> None:
        scale, pad = height / HEIGHT, 8
        small = np.pad(cv2.resize(ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), pad).astype(np.uint8)
        size = small.shape[1], small.shape[0]
        left, top = round(x - size[0] / 2), round(y - size[1] / 2)
        reach = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(self.outline_share * height + 0.4) + 1,) * 2)
        if self.outline:
            dx, dy = (round(share * height) for share in self.shadow)
            stamp(picture, cv2.dilate(small, reach).astype(np.uint8), wash(size, self.outline), left + dx, top + dy)
        fill = wash(size, self.fill[0], *self.fill, self.fill[-1])
        if self.bevel:
            stamp(picture, small, wash(size, mix(self.fill[0], WHITE, 0.45), mix(self.fill[-1], WHITE, 0.3)), left, top)
            small = cv2.erode(small, reach).astype(np.uint8)
        stamp(picture, small, fill, left, top)
