"""Hands, arms and heads: jointed figures that move between poses."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from calibration.camera import Floats
from sample_videos.simulator.school import Paint, turned

SKINS = (172, 196, 240), (140, 175, 225), (112, 158, 208), (88, 125, 180), (62, 88, 135), (44, 58, 88)
HAIR = (22, 22, 26), (35, 52, 80), (95, 160, 195), (170, 170, 172), (40, 75, 160)
CLOTH = (45, 40, 190), (60, 200, 230), (70, 135, 40), (175, 90, 35), (40, 38, 38), (228, 228, 225), (200, 170, 130)

# Joints of a right hand in millimetres: forward, to the right and up from the place where it works.
_ARM = [(-120, 26, 82), (-190, 34, 108), (-370, 70, 175), (-850, 60, 330)]  # wrist, cuff, elbow, shoulder
_KNUCKLES = [(-46, 0, 74), (-44, 20, 79), (-49, 39, 77), (-58, 56, 71), (-92, -12, 64)]  # the last is the thumb's
_SPREAD = [(-3, 25, 88), (30, 28, 70), (-10, 49, 86), (20, 56, 70), (-28, 70, 78), (-4, 80, 68)]
_CURLED = [(-10, 21, 66), (-34, 20, 54), (-18, 40, 66), (-40, 37, 54), (-33, 57, 63), (-50, 52, 54)]
_INDEX_AND_THUMB = {  # the middle joint and the tip of each
    "cocked": [(-10, 0, 52), (-17, 0, 17), (-58, -30, 44), (-22, -11, 24)],
    "flicked": [(-8, 0, 54), (20, 0, 26), (-58, -30, 44), (-24, -15, 25)],
    "open": [(-5, 6, 60), (20, 12, 10), (-56, -32, 40), (-18, -16, 8)],
    "pinching": [(-6, 5, 52), (10, 6, 2), (-52, -26, 32), (-10, -7, 1)],
    "pointing": [(-18, 0, 42), (0, 0, 7), (-64, -24, 56), (-42, -8, 52)],
}


@dataclass(frozen=True)
class Limb:
    joints: tuple[int, ...]
    radius_mm: float


Part = tuple[Paint, list[Limb]]  # limbs of one colour


@dataclass(frozen=True)
class Gesture:
    """A figure's joints (key, joint, xyz) at key times; it is out of sight before the first and after the last."""

    times: Floats
    joints_mm: Floats
    parts: list[Part]

    def share(self, t: ArrayLike) -> Floats:
        """How many keys have gone by; each move gathers speed and slows down."""
        key, part = np.divmod(np.interp(np.asarray(t), self.times, np.arange(len(self.times))), 1)
        return np.asarray(key + part * part * (3 - 2 * part))

    def at(self, t: float) -> Floats:
        key, part = divmod(min(float(self.share(t)), len(self.times) - 1.000001), 1)
        return np.asarray(self.joints_mm[int(key)] * (1 - part) + self.joints_mm[int(key) + 1] * part)


Key = tuple[float, ArrayLike, str]  # a time, the place (xyz) where the hand works, and its shape


@dataclass(frozen=True)
class Person:
    skin: Paint
    hair: Paint
    shirt: Paint
    size: float
    left_handed: bool
    long_sleeves: bool
    fist: bool  # flicks with the other fingers curled

    @classmethod
    def choose(cls, rng: Generator) -> Self:
        skin, hair, shirt = (paints[rng.integers(len(paints))] for paints in (SKINS, HAIR, CLOTH))
        return cls(
            skin, hair, shirt, rng.uniform(0.8, 1.08), rng.random() < 0.2, rng.random() < 0.6, rng.random() < 0.5
        )

    def _joints(self, place: ArrayLike, shape: str, heading: float) -> Floats:
        others = _CURLED if self.fist or shape == "pointing" else _SPREAD
        joints = np.array([*_ARM, *_KNUCKLES, *_INDEX_AND_THUMB[shape], *others], float)
        joints[:, :2] = turned(joints[:, :2] * (self.size, -self.size if self.left_handed else self.size), heading)
        return np.asarray(joints + np.asarray(place))

    def reach(self, keys: list[Key], heading: float) -> Gesture:
        """The hand comes from beyond the table's edge, goes through the keys and withdraws."""
        forward = np.append(turned((1, 0), heading), 0)

        def away(key: Key, sign: int) -> Key:
            t, place, shape = key
            back_mm = 800 + float(np.asarray(place) @ forward)
            return t + sign * (0.3 + back_mm / 2800), place - forward * back_mm + (0, 0, 130), shape

        keys = [away(keys[0], -1), *keys, away(keys[-1], 1)]
        fingers = [Limb(j, 8) for j in ((4, 9, 10), (5, 13, 14), (6, 15, 16), (7, 17, 18))] + [Limb((8, 11, 12), 9.5)]
        flesh = [*fingers, Limb((0, 8), 17), Limb((0, 4, 7, 0, 5), 14), Limb((0, 1), 26), Limb((1, 2), 32)]
        cloth = [Limb((2, 3), 50), *[Limb((1, 2), 39)] * self.long_sleeves]
        parts = [
            (paint, [Limb(limb.joints, limb.radius_mm * self.size) for limb in limbs])
            for paint, limbs in ((self.skin, flesh), (self.shirt, cloth))
        ]
        joints = np.array([self._joints(place, shape, heading) for _, place, shape in keys])
        return Gesture(np.array([key[0] for key in keys]), joints, parts)

    def lean(self, start: float, end: float, place_mm: Floats, heading: float) -> Gesture:
        """Head and shoulders come forward to look, and go back."""
        body = np.array([(0, 0, 0), (-35, 0, -5), (-190, -130, -70), (-190, 130, -70), (-700, 0, -150)], float)
        backs = 650, 20, 0, 650
        joints = np.array([np.column_stack([turned(body[:, :2] - (back, 0), heading), body[:, 2]]) for back in backs])
        parts = [(self.shirt, [Limb((2, 3, 4, 2), 85)]), (self.hair, [Limb((0, 1), 76 * self.size)])]
        return Gesture(np.array([start - 0.8, start, end, end + 0.8]), joints + place_mm, parts)
