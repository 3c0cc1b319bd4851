"""Batches for the card reader's two networks, cut from drawn photos."""

import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from sample_videos.simulator.geier.designs import Print
from sample_videos.simulator.geier.photos import any_print, photo
from sample_videos.simulator.geier.scene import Numeral
from vision.cards.finder import find_numerals
from vision.cards.networks import CELL_PX, CROP_PX, FOUND_PX, NUMERAL_PX, SUITS, Singles
from vision.cards.pyramid import Pose, Pyramid

PHOTO_PX, PATCH_PX = 384, 112
UNGRADED = -1


@dataclass
class Lesson:
    pyramid: Pyramid
    numerals: list[Numeral]
    decoys: list[Pose]


def draw_lessons(rng: Random, fonts: list[Path], count: int) -> list[Lesson]:
    printed: list[Print] = []

    def deal(rng: Random, fonts: list[Path]) -> Print:
        """Printing is the slow part, so each card is photographed two or three times."""
        if len(printed) > 200 and rng.random() < 0.6:
            return rng.choice(printed)
        printed[:] = [*printed[-400:], any_print(rng, fonts)]
        return printed[-1]

    sizes = (rng.uniform(180, 380) if rng.random() < 0.25 else rng.triangular(60, 180, 70) for _ in range(count))
    photos = (photo(rng, fonts, (PHOTO_PX, PHOTO_PX), card_px, deal) for card_px in sizes)
    return [Lesson(Pyramid(picture), numerals, decoys) for picture, numerals, decoys in photos]


def _from(frame: Pose, pose: Pose) -> tuple[float, float, float, float, float]:
    """`pose` as the networks give it: its offset in the frame's heights, log size ratio and doubled turn."""
    offset = complex(pose.x - frame.x, pose.y - frame.y) * complex(math.cos(frame.angle), -math.sin(frame.angle))
    turn = 2 * (pose.angle - frame.angle)
    along, down = offset.real / frame.height, offset.imag / frame.height
    return along, down, math.log(pose.height / frame.height), math.cos(turn), math.sin(turn)


def finder_patch(rng: Random, lesson: Lesson) -> tuple[NDArray[np.uint8], Singles]:
    """A patch, and for each cell whether a numeral is there (1, 0 or UNGRADED) and its pose."""
    heights = [numeral.pose.height for numeral in lesson.numerals]
    step = (
        rng.choice(heights) / FOUND_PX * 2 ** rng.uniform(-0.8, 0.8)
        if heights and rng.random() < 0.8
        else 2 ** rng.uniform(0, 2)
    )
    reach = max(PHOTO_PX - step * PATCH_PX, 40) / 2
    x, y = (PHOTO_PX / 2 + rng.uniform(-reach, reach) for _ in range(2))
    frame = Pose(x, y, step * FOUND_PX, rng.randrange(4) * math.pi / 2 + rng.choice([0, rng.uniform(-0.8, 0.8)]))
    cells = np.arange(PATCH_PX // CELL_PX) - (PATCH_PX - 1) / 2 / CELL_PX
    truth = np.zeros((6, len(cells), len(cells)), np.float32)
    for numeral in sorted(lesson.numerals, key=lambda numeral: numeral.legible):
        along, down, log_height, cos, sin = _from(frame, numeral.pose)
        octaves = abs(log_height) / math.log(2)
        if numeral.shown < 0.45 or octaves > 1.2:
            continue
        dx, dy = np.broadcast_arrays(along * FOUND_PX / CELL_PX - cells, down * FOUND_PX / CELL_PX - cells[:, None])
        away = np.hypot(dx, dy)
        truth[0, (away < 1.2) & (truth[0] == 0)] = UNGRADED
        if numeral.legible and octaves < 0.75:
            near = away < 0.75
            truth[:, near] = np.array([1, 0, 0, log_height, cos, sin])[:, None]
            truth[1, near], truth[2, near] = dx[near], dy[near]
    return lesson.pyramid.crop(frame, FOUND_PX, PATCH_PX), truth


@dataclass(frozen=True, slots=True)
class Exercise:
    """A place for the reader to look at, with or without a numeral."""

    pyramid: Pyramid
    pose: Pose
    numeral: Numeral | None

    def crop(self, rng: Random) -> tuple[NDArray[np.uint8], list[float]]:
        """Seen about as far off as the finder or the reader's last look leaves it; with its suit, number and pose."""
        off = rng.choices([0.05, 0.17], [7, 3])[0]
        turn = rng.uniform(-math.pi / 2, math.pi / 2) if rng.random() < 0.07 else rng.gauss(0, 1.5 * off)
        centre = self.pose.beside(rng.gauss(0, off), rng.gauss(0, off))
        height = self.pose.height * math.exp(rng.gauss(0, 1.2 * off))
        frame = Pose(*centre, height, self.pose.angle + turn + rng.choice([0, math.pi]))
        crop = self.pyramid.crop(frame, NUMERAL_PX, CROP_PX)
        if not self.numeral:  # nothing to move to: wandering off would find something like a numeral in the end
            return crop, [SUITS.index("none"), UNGRADED, *_from(frame, frame)]
        suit = SUITS.index(self.numeral.face.suit) if self.numeral.legible else UNGRADED
        number = abs(self.numeral.face.value) - 1 if abs(turn) < 0.6 else UNGRADED
        return crop, [suit, number, *_from(frame, self.pose)]


def exercises(rng: Random, lesson: Lesson) -> list[Exercise]:
    """Its numerals; and as things to pass over, those half covered, some decoys, and what fools the finder."""
    showing = [numeral for numeral in lesson.numerals if not numeral.covered]
    others = [numeral.pose for numeral in lesson.numerals if numeral.covered and numeral.shown > 0.2]
    others += [decoy for decoy in lesson.decoys if rng.random() < (0.7 if decoy.height > 15 else 0.03)]
    others += list(find_numerals(lesson.pyramid))[:30]
    clear = [
        pose
        for pose in others
        if min(pose.x, pose.y) > 0 and max(pose.x, pose.y) < PHOTO_PX
        if not any(pose.apart(n.pose) < 0.75 * n.pose.height and 0.5 < pose.height / n.pose.height < 2 for n in showing)
    ]
    return [Exercise(lesson.pyramid, numeral.pose, numeral) for numeral in showing] + [
        Exercise(lesson.pyramid, pose, None) for pose in clear
    ]
