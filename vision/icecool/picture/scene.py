"""One frame against the empty board: where each pawn's paint is.

The plan is searched softly, at half size, where even the faintest streak rises above the noise. Only round a pawn
is it looked at sharply.
"""

from functools import cached_property

import cv2
import numpy as np

from vision.icecool.picture.backdrop import Backdrop
from vision.icecool.picture.hands import Hands
from vision.icecool.picture.paint import likeness, unmix
from vision.icecool.picture.pixels import difference, doubled, halved, halved_box, lighting, relit, softened
from vision.icecool.school import Box, Pixels

BROAD = np.ones((11, 11), np.uint8)  # at half size: a shadow or a flicker, and no pawn
NEARLY = 0.97  # the likeness to a paint of a pixel that is mostly that paint


class Scene:
    def __init__(self, t: float, picture: Pixels, backdrop: Backdrop, before: "Scene | None") -> None:
        self.t, self.picture, self.backdrop, self.school = t, picture, backdrop, backdrop.school
        half = halved(picture)
        self.soft, self.hands = softened(half), Hands(half, backdrop)
        self.soft_before: Pixels = before.soft if before else self.soft

    def soft_paint(self, half_box: Box) -> Pixels:
        """The share of each paint (the last is skin) in each pixel of a box at half size."""
        seen, empty, arms = self.soft[half_box], self.backdrop.soft[half_box], self.hands.arms[half_box]
        light = cv2.subtract(lighting(seen, empty), arms)
        empty = relit(empty, cv2.morphologyEx(cv2.morphologyEx(light, cv2.MORPH_CLOSE, BROAD), cv2.MORPH_OPEN, BROAD))
        tolerance, fish = self.backdrop.soft_tolerance[half_box] | arms, self.backdrop.fish[::2, ::2][half_box]
        return self._paint(seen, empty, tolerance, self.hands.around[half_box], fish)

    @cached_property
    def all_soft_paint(self) -> Pixels:
        return self.soft_paint(halved_box(self.school.plan.whole))

    def sharp_paint(self, box: Box) -> Pixels:
        """The same at full size; an arm is all skin."""
        arms, around = doubled(self.hands.arms, box), doubled(self.hands.around, box)
        tolerance, fish = self.backdrop.tolerance[box] | arms, self.backdrop.fish_bodies[box]
        paint = self._paint(self.picture[box], self.backdrop.empty[box], tolerance, around, fish)
        paint[-1, arms > 0] = 1
        return paint

    @cached_property
    def _paints(self) -> Pixels:
        return np.vstack([self.backdrop.paints, self.hands.colour]).astype(np.float32)

    def _paint(self, seen: Pixels, empty: Pixels, tolerance: Pixels, by_hands: Pixels, fish: Pixels) -> Pixels:
        at = np.flatnonzero(difference(seen, empty) > tolerance)
        shares = np.zeros((len(self._paints), tolerance.size), np.float32)
        if len(at):
            now, bare = (p.reshape(-1, 3).take(at, 0).T.astype(np.float32, order="C") for p in (seen, empty))
            allowed, by_hand = np.ones((len(self._paints), len(at)), np.float32), by_hands.ravel()[at] > 0
            allowed[-1] = by_hand
            if by_hand.any():
                allowed[:-1] = ~(by_hand & (self.backdrop.skin_hued(seen).ravel()[at] > 0))
            if (on_fish := np.flatnonzero(fish.ravel()[at])).size:  # ice where a yellow fish was is yellow plus blue
                allowed[:-1, on_fish] *= likeness(now.T[on_fish], self.backdrop.paints).T > NEARLY
            shares[:, at] = unmix(now, bare, self._paints, 2.5 + self.backdrop.noise, allowed)
        return shares.reshape(-1, *tolerance.shape)
