"""The print on the floor as a witness: has the light changed, the camera moved or a box been nudged?"""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.nudge import Nudge
from vision.icecool.picture.pixels import grey
from vision.icecool.school import PITCH_MM, Pixels, School

PER_ROOM = 24  # corners that are followed
SAMPLES = 160  # pixels a room on which light and shake are read
SHAKE_PX = 0.12  # less than this lights up no printed line
NUDGE_MM = 1.2
ENOUGH = cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.02


@dataclass(frozen=True)
class Movement:
    """Where the marks that moved as one were and are, and the rooms that moved otherwise."""

    were_mm: Floats
    are_mm: Floats
    nudges: list[Nudge]

    @property
    def size_mm(self) -> float:
        return float(np.linalg.norm(self.are_mm - self.were_mm, axis=1).mean())


class Landmarks:
    def __init__(self, school: School, empty: Pixels) -> None:
        self._plan, self._grey = school.plan, grey(empty)
        slopes = np.dstack([cv2.Sobel(self._grey, cv2.CV_32F, x, 1 - x, ksize=1) / 2 for x in (1, 0)]).reshape(-1, 2)
        corners, samples, random = [], [], np.random.default_rng(0)
        for floor in school.floors:
            inside = ((self._plan.cover(floor.buffer(-14)) > 0.5) & (school.hidden[0] < 0.1)).astype(np.uint8)
            found = cv2.goodFeaturesToTrack(self._grey, PER_ROOM, 0.01, 10, mask=inside, blockSize=5)
            corners.append(np.empty((0, 2), np.float32) if found is None else found[:, 0])
            some = random.choice(np.flatnonzero(inside) if inside.any() else [0], 4 * SAMPLES)
            samples.append(some[np.argsort(np.abs(slopes[some]).sum(1))[-SAMPLES:]])
        self._corners = np.concatenate(corners).astype(np.float32)
        self._rooms = np.repeat(np.arange(len(corners)), [len(found) for found in corners])
        self._samples = np.array(samples)
        self._solve = np.linalg.pinv(slopes[self._samples])

    def sample(self, picture: Pixels) -> Pixels:
        return np.asarray(picture.reshape(-1, 3).take(self._samples, 0))

    def steady(self, seen: Pixels, empty: Pixels) -> bool:
        """Whether samples of a frame lie where those of the empty board do, in every room."""
        change = seen[..., 1].astype(np.float32) - empty[..., 1]
        small = np.abs(change) < 14
        shift = self._solve @ (change * small)[..., None]
        return bool(np.abs(shift).max() < SHAKE_PX and small.mean(1).min() > 0.6)

    def movement(self, picture: Pixels) -> Movement | None:
        """None if too few marks are found for anything to be said."""
        if len(self._corners) < 12:
            return None
        now, found, error = cv2.calcOpticalFlowPyrLK(
            self._grey, grey(picture), self._corners, self._corners.copy(), winSize=(8, 8), maxLevel=2, criteria=ENOUGH
        )
        good = (found.ravel() > 0) & (error.ravel() < 12)
        were, are, rooms = self._plan.to_mm(self._corners[good]), self._plan.to_mm(now[good]), self._rooms[good]
        if len(were) < len(good) / 4:
            return None
        whole, agree = cv2.estimateAffine2D(were, are, ransacReprojThreshold=PITCH_MM / 2, refineIters=2)
        if whole is None or agree.sum() < len(good) / 4:
            return None
        together, nudges = agree.ravel() > 0, []
        undone = cv2.transform(are[None], cv2.invertAffineTransform(whole))[0]
        for room in np.flatnonzero(np.bincount(rooms[~together]) >= PER_ROOM / 3):
            own = rooms == room
            nudge, agree = cv2.estimateAffinePartial2D(were[own], undone[own], ransacReprojThreshold=PITCH_MM / 3)
            if nudge is not None and agree.sum() >= max(PER_ROOM / 3, 0.7 * own.sum()):
                moved = np.linalg.norm(cv2.transform(were[None, own], nudge)[0] - were[own], axis=1)
                if moved.mean() > NUDGE_MM and abs(np.linalg.det(nudge[:, :2]) - 1) < 0.03:
                    nudges.append(Nudge(int(room), np.asarray(nudge, float)))
                    together[own] = False
        return Movement(were[together], are[together], nudges) if together.sum() >= 8 else None
