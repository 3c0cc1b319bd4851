"""The picture of the empty board, which is never seen empty: pawns are painted out, and it is mended as they leave."""

from collections.abc import Iterable

import cv2
import numpy as np
from shapely import Polygon

from calibration.camera import Floats
from vision.icecool.picture.paint import SAME, likeness, skin_hues
from vision.icecool.picture.pixels import HALF_MM, difference, doubled, grey, grown, halved, shrunk, softened
from vision.icecool.school import LEVELS_MM, PITCH_MM, RADIUS_MM, Pixels, School

SETTLE_S = 0.3  # a change that has lain still for so long, such as a fish taken off, belongs to the board
LINGER_S = 12.0  # and so, in the end, does a resting arm
MUCH_MM2 = 2000


class Backdrop:
    def __init__(self, school: School, picture: Pixels, pawns_mm: Iterable[Floats]) -> None:
        self.school, self.noise = school, 1.5  # the noise is in levels
        grounds = school.plan.cover(school.grounds) > 0.5
        floor, self._grounds = picture[grounds][::7], 255 * grounds[::2, ::2].astype(np.uint8)
        self.white: Floats = floor[floor.sum(1) >= np.percentile(floor.sum(1), 95)].mean(0)
        self.paints: Pixels = np.array(list(school.table.colours.values()), np.float32)
        self._mean: Pixels = picture.astype(np.float32)
        self._last, self._still_s = picture, np.zeros(grounds.shape, np.float32)
        self._guessed: Pixels = np.zeros(grounds.shape, bool)  # what has not been seen bare
        self.paint_out(pawns_mm)
        self._older, self._age_s = self.empty.copy(), self._still_s + LINGER_S

    def paint_out(self, pawns_mm: Iterable[Floats]) -> None:
        under = self._footprints(pawns_mm, 4)
        self._guessed |= under > 0
        self._mean = cv2.inpaint(cv2.convertScaleAbs(self._mean), under, 2, cv2.INPAINT_TELEA).astype(np.float32)
        self._derive()

    def mend(self, picture: Pixels, elapsed_s: float, skin: Pixels, pawns_mm: Iterable[Floats]) -> bool:
        """Takes in what has come to stay, and the slow drift of the light. Says whether much was new."""
        stirred = grown((difference(picture, self._last) > int(24 + 4 * self.noise)).view(np.uint8), 2)
        self._last, self._still_s = picture, (self._still_s + elapsed_s) * (stirred == 0)
        apart = difference(picture, self.empty)
        self.noise += 0.2 * (float(np.minimum(apart[::7, ::7], 24).mean()) / 3 - self.noise)
        changed, no_pawn = apart > self.tolerance, self._footprints(pawns_mm, 8) == 0
        no_arm = doubled(self._busy(picture, skin), self.school.plan.whole) == 0
        bare = no_pawn & (((self._still_s >= SETTLE_S) & no_arm) | (self._still_s >= LINGER_S))
        new = bare & (changed | self._guessed)
        # Whatever was taken in by mistake is undone as soon as the board shows again.
        back = no_pawn & changed & (grown(difference(picture, self._older)) <= self.tolerance)
        cv2.copyTo(self.empty, (new & (self._age_s >= LINGER_S)).view(np.uint8), self._older)
        cv2.accumulateWeighted(picture, self._mean, 0.25, bare.view(np.uint8))
        cv2.accumulateWeighted(picture, self._mean, 1.0, (new | back).view(np.uint8))
        self._age_s, self._guessed = (self._age_s + elapsed_s) * ~new, self._guessed & ~new
        self._derive()
        return cv2.countNonZero(shrunk(new.view(np.uint8))) * PITCH_MM**2 > MUCH_MM2

    def push(self, school: School, room: Polygon, push: Floats) -> None:
        """Moves a room's print with its box. Its walls, and the table that it uncovers, are mended later."""
        self.school, plan = school, school.plan
        in_px = np.column_stack([push[:, :2], plan.to_px(push[:, :2] @ plan.origin_mm + push[:, 2])])
        inside = plan.cover(room) > 0.5
        self._mean[inside] = cv2.warpAffine(self._mean, in_px, plan.shape[::-1], flags=cv2.INTER_CUBIC)[inside]
        self._guessed |= plan.cover(room.buffer(30)) > 0.5
        self._derive()

    def is_guessed(self, place_mm: Floats) -> bool:
        """Whether the board has never been seen bare there."""
        return bool(self._guessed[self.school.plan.box(place_mm, 0)].all())

    def skin_hued(self, picture: Pixels) -> Pixels:
        return cv2.inRange(cv2.transform(picture, self._skin_hues), (2, 2, 2), (255, 255, 255))

    def _footprints(self, pawns_mm: Iterable[Floats], margin_mm: float) -> Pixels:
        mask = np.zeros(self.school.plan.shape, np.uint8)
        for place in pawns_mm:
            base, head = (self.school.plan.to_px(self.school.appears(place, h)).round() for h in LEVELS_MM[::2])
            cv2.polylines(
                mask, [np.array([base, head], np.int32)], False, 255, round(2 * (RADIUS_MM + margin_mm) / PITCH_MM)
            )
        return mask

    def _busy(self, picture: Pixels, skin: Pixels) -> Pixels:
        """At half size: round each large change that moves or has skin in it, which is an arm with its shadow.

        The shape left by an arm that was in the first picture does neither.
        """
        changed = (difference(softened(halved(picture)), self.soft) > int(20 + 3 * self.noise)).view(np.uint8)
        busy = skin & self._grounds & ~self.skin_hued(self.soft)
        witness = ((self._still_s[::2, ::2] < 2 * SETTLE_S) | (busy > 0)).view(np.uint8)
        for outline in cv2.findContours(shrunk(grown(changed, 2), 2), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(outline) * HALF_MM**2 > MUCH_MM2:
                inside: Pixels = cv2.drawContours(np.zeros_like(skin), [outline], 0, 255, cv2.FILLED)
                if cv2.mean(witness, inside)[0] > 0.12:
                    busy = busy | inside
        return grown(shrunk(busy, 2), 10)

    def _derive(self) -> None:
        self.empty: Pixels = cv2.convertScaleAbs(self._mean)
        self._skin_hues = skin_hues(self.paints, self.white)
        self.half = halved(self.empty)
        self.soft = softened(self.half)
        # How far a pixel may differ and mean nothing: by the noise, and by some of any printed edge beside it.
        self.tolerance: Pixels = cv2.convertScaleAbs(_contrast(self.empty), alpha=0.25, beta=6 + 4 * self.noise)
        self.soft_tolerance: Pixels = cv2.convertScaleAbs(_contrast(self.soft), alpha=0.12, beta=5 + 1.5 * self.noise)
        # What fish hide: the pixels above a door that are nearly a paint.
        at, fish = np.flatnonzero(self.school.perches), np.zeros(self.school.plan.shape, np.uint8)
        fish.ravel()[at] = (likeness(self.empty.reshape(-1, 3).take(at, 0), self.paints) > SAME).any(1)
        self.fish_bodies: Pixels = grown(shrunk(fish))
        self.fish: Pixels = grown(self.fish_bodies)


def _contrast(picture: Pixels) -> Pixels:
    levels = grey(picture)
    return cv2.subtract(grown(levels), shrunk(levels))
