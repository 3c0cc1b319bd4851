"""The picture of the empty board, which is never seen empty: pawns are painted out, and it is mended as they leave."""

from collections.abc import Iterable

import cv2
import numpy as np
from shapely import Polygon

from calibration.camera import Floats, Picture
from vision.icecool.school import LEVELS_MM, PITCH_MM, RADIUS_MM, Box, Map, Mask, School

SETTLE_S = 0.3  # a change that has lain still for so long, such as a fish taken off, belongs to the board
LINGER_S = 12.0  # and so, in the end, does something large
MUCH_MM2 = 2000
NEAR = np.ones((3, 3), np.uint8)


class Backdrop:
    def __init__(self, school: School, picture: Picture, pawns_mm: Iterable[Floats]) -> None:
        self.school, self.noise = school, 1.5
        self.empty, self.guessed = picture, np.zeros(school.plan.shape, np.uint8)  # `guessed` has not been seen bare
        grounds = school.plan.cover(school.grounds) > 0.5
        floor, self._grounds = picture[grounds][::7], 255 * grounds[::2, ::2].astype(np.uint8)
        self.white = floor[floor.sum(1) >= np.percentile(floor.sum(1), 95)].mean(0)
        self.paints = np.array(list(school.table.colours.values()), np.float32)
        self._last, self._still_s = picture, np.zeros(picture.shape[:2], np.float32)
        self.paint_out(pawns_mm)
        self._older, self._trusted_s = self.empty.copy(), self._still_s + LINGER_S

    def footprints(self, pawns_mm: Iterable[Floats], margin_mm: float) -> Mask:
        mask = np.zeros(self.school.plan.shape, np.uint8)
        for place in pawns_mm:
            base, head = (self.school.plan.to_px(self.school.appears(place, h)) for h in LEVELS_MM[::2])
            ends = (tuple(np.round(end).astype(int).tolist()) for end in (base, head))
            cv2.line(mask, *ends, 255, round(2 * (RADIUS_MM + margin_mm) / PITCH_MM))  # type: ignore[call-overload]
        return mask

    def mend(self, picture: Picture, elapsed_s: float, skin: Mask, pawns: Mask) -> bool:
        """Takes in what has come to stay, and the slow drift of the light. Says whether much was new.

        `skin` is at half size.
        """
        stirred = cv2.dilate(
            cv2.threshold(difference(picture, self._last), 24 + 4 * self.noise, 1, 0)[1], NEAR, iterations=2
        )
        self._last, self._still_s = picture, (self._still_s + elapsed_s) * (stirred == 0)
        apart = difference(picture, self.empty)
        self.noise += 0.2 * (float(np.minimum(apart[::7, ::7], 24).mean()) / 3 - self.noise)
        changed = apart > self.tolerance
        busy = doubled(self._busy(picture, skin), self.school.plan.whole) > 0
        still = (self._still_s >= SETTLE_S) & ~busy | (self._still_s >= LINGER_S)
        bare = still & (pawns == 0)
        # Whatever was taken in by mistake is undone as soon as the board shows again.
        back = changed & (cv2.dilate(difference(picture, self._older), NEAR) <= self.tolerance) & (pawns == 0)
        new = (bare & (changed | (self.guessed > 0))).view(np.uint8)
        cv2.copyTo(self.empty, new & (self._trusted_s >= LINGER_S), self._older)
        self._trusted_s = (self._trusted_s + elapsed_s) * (new == 0)
        cv2.accumulateWeighted(picture, self._mean, 0.25, bare.view(np.uint8))
        cv2.accumulateWeighted(picture, self._mean, 1.0, new | back)
        self.guessed &= ~(255 * new)
        self.empty = np.asarray(cv2.convertScaleAbs(self._mean))
        self._derive()
        return bool(cv2.countNonZero(cv2.erode(new, NEAR)) * PITCH_MM**2 > MUCH_MM2)

    def paint_out(self, pawns_mm: Iterable[Floats]) -> None:
        under = self.footprints(pawns_mm, 4)
        self.guessed |= under
        self.empty = np.asarray(cv2.inpaint(self.empty, under, 2, cv2.INPAINT_TELEA), np.uint8)
        self._mean = self.empty.astype(np.float32)
        self._derive()

    def push(self, school: School, room: Polygon, push: Floats) -> None:
        """Moves a room's print with its box. Its walls, and the table that it uncovers, are mended later."""
        self.school, plan = school, school.plan
        shift = plan.to_px(push[:, :2] @ plan.origin_mm + push[:, 2])
        moved = cv2.warpAffine(
            self._mean, np.column_stack([push[:, :2], shift]), plan.shape[::-1], flags=cv2.INTER_CUBIC
        )
        inside = plan.cover(room) > 0.5
        self._mean[inside] = moved[inside]
        self.guessed[plan.cover(room.buffer(30)) > 0.5] = 255
        self.empty = np.asarray(cv2.convertScaleAbs(self._mean))
        self._derive()

    def learn_paint(self, paint: int, picture: Picture, home: "Sighting") -> None:
        """A pawn in plain sight shows its colour better than any guess."""
        if home.size > 0.7 and home.hand_mm > 40:
            seen = np.median(picture[self.school.plan.box(home.place_mm, RADIUS_MM / 2)], axis=(0, 1))
            if seen @ self.paints[paint] > 0.95 * np.linalg.norm(seen) * np.linalg.norm(self.paints[paint]):
                self.paints[paint] += 0.15 * (seen - self.paints[paint])

    def _busy(self, picture: Picture, skin: Mask) -> Mask:
        """At half size: round each large change that moves or has skin in it, which is an arm with its shadow.

        The shape left by an arm that was in the first picture does neither.
        """
        changed = cv2.compare(difference(softened(halved(picture)), self.soft), 20 + 3 * self.noise, cv2.CMP_GT)
        changed = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, NEAR, iterations=2)
        busy = skin & self._grounds
        witness = (self._still_s[::2, ::2] < 2 * SETTLE_S) | (busy > 0)
        for outline in cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(outline) * (2 * PITCH_MM) ** 2 > MUCH_MM2:
                inside = cv2.drawContours(np.zeros_like(skin), [outline], 0, 255, cv2.FILLED)
                if cv2.mean(witness.view(np.uint8), inside)[0] > 0.12:
                    busy |= inside
        return np.asarray(
            cv2.dilate(cv2.morphologyEx(busy, cv2.MORPH_OPEN, NEAR, iterations=2), NEAR, iterations=8), np.uint8
        )

    def _fish(self) -> Map:
        """The pixels that fish hide: those above a door that are nearly a paint."""
        at = np.flatnonzero(self.school.perches)
        pixels, paints = self.empty.reshape(-1, 3).take(at, 0) + np.float32(8), self.paints + 8
        cosines = pixels @ (paints.T / np.linalg.norm(paints, axis=1)) / np.linalg.norm(pixels, axis=1)[:, None]
        fish = np.zeros(self.school.plan.shape, np.uint8)
        fish.ravel()[at] = (cosines > 0.985).any(1)
        fish = cv2.dilate(cv2.morphologyEx(fish, cv2.MORPH_OPEN, NEAR), NEAR)
        return fish.astype(np.float32)

    def _derive(self) -> None:
        self.fish = self._fish()
        self.half = halved(self.empty)
        self.soft = softened(self.half)
        self.tolerance = cv2.convertScaleAbs(_contrast(self.empty, 1), alpha=0.25, beta=6 + 4 * self.noise)
        self.soft_tolerance = cv2.convertScaleAbs(_contrast(self.soft, 1), alpha=0.12, beta=5 + 1.5 * self.noise)


def difference(one: Picture, other: Picture) -> Mask:
    """Summed over blue, green and red. A square matrix is OpenCV's fast case."""
    return np.asarray(cv2.extractChannel(cv2.transform(cv2.absdiff(one, other), np.ones((3, 3))), 0), np.uint8)


def halved(picture: Picture) -> Picture:
    return np.asarray(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)


def halved_box(box: Box) -> Box:
    rows, columns = (slice(span.start // 2, (span.stop + 1) // 2) for span in box)
    return rows, columns


def softened(half: Picture) -> Picture:
    return np.asarray(cv2.GaussianBlur(half, (3, 3), 0), np.uint8)


def doubled(mask: Mask, box: Box) -> Mask:
    """A box of the plan, from a mask at half size."""
    rows, columns = (np.arange(span.start, span.stop) // 2 for span in box)
    return mask.take(rows, 0).take(columns, 1)


def _contrast(picture: Picture, reach_px: int) -> Mask:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, NEAR, iterations=reach_px), np.uint8)
