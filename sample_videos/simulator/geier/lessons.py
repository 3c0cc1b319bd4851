"""Batches for the card reader's two networks, cut from drawn photos."""

import math
from dataclasses import dataclass
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from sample_videos.simulator.geier.designs import Print
from sample_videos.simulator.geier.fans import fanned_photo
from sample_videos.simulator.geier.photos import any_print, photo
from sample_videos.simulator.geier.scene import Numeral
from vision.cards.finder import find_numerals
from vision.cards.networks import ASKEW, CELL_PX, CROP_PX, FOUND_PX, NO_SUIT, NUMBER, NUMERAL_PX, SUIT, SUITS
from vision.cards.pyramid import Pose, Pyramid
from vision.network import Singles

Nudge = tuple[float, float, float, float, float]

PHOTO_PX, PATCH_PX = 384, 112
HARD_KINDS = (45, 47, 8)  # bids, prizes and fish cards in a hundred
UNGRADED = -1
# Shares of a numeral's worst character. With less showing it could be another numeral, as 13 could be 3.
READ_FROM, PASS_OVER_BELOW = 0.7, 0.4
NAMED_WITHIN, ASKEW_FROM = 0.3, 0.5  # how far off a crop is: in radians, heights or log of size, whichever is most
SHARP_PX = 24  # a numeral this high is still legible when its crop is spoiled

_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


@dataclass
class Lesson:
    pyramid: Pyramid
    numerals: list[Numeral]
    decoys: list[Pose]


def draw_lessons(rng: Random, fonts: list[Path], count: int, fanned_share: float) -> list[Lesson]:
    """With fanned photos comes more of the rest that the reader finds hard: small cards, and prizes."""
    hard = fanned_share > 0
    printed: list[Print] = []

    def deal(rng: Random, fonts: list[Path]) -> Print:
        """Printing is the slow part, so each card is photographed a few times."""
        if len(printed) > 200 and rng.random() < (0.75 if hard else 0.6):
            return rng.choice(printed)
        printed[:] = [*printed[-400:], any_print(rng, fonts, HARD_KINDS) if hard else any_print(rng, fonts)]
        return printed[-1]

    def draw() -> Lesson:
        large = rng.random() < (0.12 if hard else 0.18)
        card_px = rng.uniform(180, 380) if large else rng.triangular(60, 160 if hard else 180, 70)
        take = fanned_photo if hard and rng.random() < fanned_share else photo
        picture, numerals, decoys = take(rng, fonts, (PHOTO_PX, PHOTO_PX), card_px, deal)
        return Lesson(Pyramid(picture), numerals, decoys)

    return [draw() for _ in range(count)]


def _from(frame: Pose, pose: Pose) -> Nudge:
    """`pose` as the networks give it: its offset in the frame's heights, log size ratio and doubled turn."""
    offset = complex(pose.x - frame.x, pose.y - frame.y) * complex(math.cos(frame.angle), -math.sin(frame.angle))
    turn = 2 * (pose.angle - frame.angle)
    along, down = offset.real / frame.height, offset.imag / frame.height
    return along, down, math.log(pose.height / frame.height), math.cos(turn), math.sin(turn)


def finder_patch(rng: Random, lesson: Lesson) -> tuple[NDArray[np.uint8], Singles]:
    """A patch, and for each cell whether a numeral is there (1, 0 or UNGRADED) and its pose."""
    if lesson.numerals and rng.random() < 0.85:
        hardness = [3 if numeral.legible and numeral.shown < 0.98 else 1 for numeral in lesson.numerals]
        focus = rng.choices(lesson.numerals, hardness)[0].pose
        step = focus.height / FOUND_PX * 2 ** rng.uniform(-0.7, 0.7)
    else:
        focus, step = Pose(rng.uniform(0, PHOTO_PX), rng.uniform(0, PHOTO_PX), 0, 0), 2 ** rng.uniform(0, 2)
    reach = max(PHOTO_PX - step * PATCH_PX, 0) / 2
    x, y = (
        PHOTO_PX / 2 + min(max(at - PHOTO_PX / 2, -reach), reach) + step * rng.uniform(-CELL_PX, CELL_PX)
        for at in focus[:2]
    )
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
        if numeral.least_shown >= READ_FROM and octaves < 0.75:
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

    def crop(self, rng: Random, rough: bool, strict: bool) -> tuple[NDArray[np.uint8], NDArray[np.bool_], Nudge]:
        """Seen about as far off as the finder or a look leaves it; with the suits and numbers allowed, and its pose.

        In a borderline case any answer is allowed, or if `strict`, only the true one and declining to answer.
        """
        off = rng.choices([0.04, 0.13, 0.28], [42, 44, 14] if strict else [60, 28, 12])[0]
        turn = rng.uniform(-math.pi / 2, math.pi / 2) if rng.random() < 0.1 else rng.gauss(0, 1.3 * off)
        along, down, log_ratio = rng.gauss(0, off), rng.gauss(0, 0.8 * off), rng.gauss(0, 0.04 + 0.7 * off)
        if rough and rng.random() < 0.2:  # the finder misjudges the size of a card that is mostly hidden
            log_ratio = rng.uniform(-0.55, 0.55)
        height = self.pose.height * math.exp(log_ratio)
        frame = Pose(*self.pose.beside(along, down), height, self.pose.angle + turn + rng.choice([0, math.pi]))
        crop = self.pyramid.crop(frame, NUMERAL_PX, CROP_PX)
        if rough and off < 0.1 and rng.random() < 0.3:
            crop = _restyled(rng, crop)
        if self.pose.height > SHARP_PX and rng.random() < 0.2:
            crop = _spoiled(rng, crop)
        if (not self.numeral or self.numeral.face.kind == "prize") and rng.random() < 0.2:
            crop = crop[..., rng.sample(range(3), 3)]  # a prize may be of any colour
        allowed = np.zeros(NUMBER.stop, bool)
        suits, numbers = allowed[SUIT], allowed[NUMBER]
        if not self.numeral:  # nothing to move to: wandering off would find something like a numeral in the end
            suits[NO_SUIT] = numbers[:] = True
            return crop, allowed, _from(frame, frame)
        suits[SUITS.index(self.numeral.face.suit)] = True
        if self.numeral.least_shown < READ_FROM:
            suits[NO_SUIT if strict else slice(None)] = True
        astray = max(abs(turn), 1.1 * math.hypot(along, down), abs(log_ratio))
        numbers[:] = not strict and NAMED_WITHIN <= astray <= ASKEW_FROM
        numbers[abs(self.numeral.face.value) - 1] = astray <= ASKEW_FROM
        numbers[ASKEW] = astray >= NAMED_WITHIN
        return crop, allowed, _from(frame, self.pose)


def _restyled(rng: Random, crop: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """As if its type were narrower or wider, and its strokes heavier or lighter."""
    stretch = rng.uniform(0.78, 1.1)
    across = np.array([[stretch, 0, (1 - stretch) * (CROP_PX - 1) / 2], [0, 1, 0]])
    narrow = cv2.warpAffine(crop, across, (CROP_PX, CROP_PX), borderMode=cv2.BORDER_REPLICATE)
    spread = cv2.morphologyEx(narrow, rng.choice([cv2.MORPH_DILATE, cv2.MORPH_ERODE]), _CROSS)
    share = rng.uniform(0, 0.5)
    return np.asarray(cv2.addWeighted(narrow, 1 - share, spread, share, 0), np.uint8)


def _spoiled(rng: Random, crop: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """As if the card were small, its ink little lighter or darker than its ground, and the picture compressed."""
    soft = cv2.GaussianBlur(crop, (5, 5), rng.uniform(0.4, 1.0))
    grey = cv2.cvtColor(cv2.cvtColor(soft, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    fade = rng.uniform(0, 0.5)
    flat = cv2.addWeighted(soft, 1, grey, -fade, fade * cv2.mean(grey)[0])
    grain = np.frombuffer(rng.randbytes(crop.size), np.uint8).reshape(crop.shape)
    strength = rng.uniform(0, 0.06)
    grainy = cv2.addWeighted(flat, 1, grain, strength, -128 * strength)
    _, jpeg = cv2.imencode(".jpg", grainy, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(50, 90)])
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)


def exercises(rng: Random, lesson: Lesson) -> list[Exercise]:
    """Its numerals; and as things to pass over, those half covered, some decoys, and what fools the finder."""
    showing = [each for each in lesson.numerals if not each.covered and each.least_shown >= PASS_OVER_BELOW]
    others = [numeral.pose for numeral in lesson.numerals if numeral not in showing and numeral.shown > 0.3]
    others += [decoy for decoy in lesson.decoys if rng.random() < (0.3 if decoy.height > 15 else 0.03)]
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
