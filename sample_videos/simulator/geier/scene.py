"""Printed cards on a table, as a camera sees them."""

import math
import string
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from calibration.camera import Floats, Picture
from sample_videos.simulator.geier.designs import HIGH, SIZE, WIDE, Print
from sample_videos.simulator.geier.paint import BLACK, WHITE, Lettering, creature, hsv, mix, stamp, streaks, wash
from sample_videos.simulator.geier.typeface import Typeface
from vision.cards.card import Face
from vision.cards.pyramid import Pose


@dataclass(frozen=True)
class Lying:
    """A card on the table, where the unit of length is a card's long side and the origin is under the camera."""

    print: Print
    x: float
    y: float
    angle: float
    flat: float = 1.0  # the share of its width that shows, less than 1 while it is being turned over


class Numeral(NamedTuple):
    """The truth about one large numeral in a picture."""

    face: Face
    pose: Pose
    shown: float  # the share of its ink that is not covered
    least_shown: float  # that share for its worst character or its underline

    @property
    def legible(self) -> bool:
        return self.least_shown >= 0.78

    @property
    def covered(self) -> bool:
        """Between this and `legible`, reading it and passing it over are both right."""
        return self.shown <= 0.6


class Camera:
    """A viewpoint, a lamp and a sensor."""

    def __init__(self, rng: Random, size: tuple[int, int], card_px: float, tilt_deg: float = 25) -> None:
        self.size = width, height = size
        self._noise = np.random.default_rng(rng.getrandbits(32))
        tilt, towards = math.radians(rng.uniform(0, tilt_deg)), rng.uniform(0, math.tau)
        turn = cv2.Rodrigues(np.array([tilt * math.cos(towards), tilt * math.sin(towards), 0]))[0]
        focal = max(1.2 * width, 8 * card_px)
        lens = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
        self.view = lens @ np.column_stack([turn[:, :2], (0, 0, focal / card_px)])
        warmth, exposure = rng.triangular(-0.15, 0.35, 0), rng.triangular(0.35, 1.15, 1)
        lamp = np.array([1 - warmth, 1 - 0.35 * warmth + rng.gauss(0, 0.025), 1]) * exposure
        light = self._clouds(rng.randint(2, 5), 1 - rng.uniform(0, 0.4), 1.05)
        if rng.random() < 0.3:  # the hard shadow of a head or a phone
            light *= np.clip(self._clouds(3, -12, 20), rng.uniform(0.55, 0.9), 1)
        self._light = cv2.merge([light * np.float32(gain) for gain in lamp])
        sheen = np.clip(self._clouds(4, -1, 1), 0, 1) * rng.choice([0, 0, 40, 80]) * exposure
        sheen *= self._noise.uniform(0.6, 1.4, sheen.shape).astype(np.float32)  # on a linen finish
        self._glare = cv2.merge([sheen + rng.uniform(0, 14)] * 3)
        self._blur_px = rng.uniform(0.3, 0.75) * max(1, card_px / 130)
        self._sharpen = rng.choice([0, 0, 0.4, 1.0])
        self._curve = (255 * np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.35)).astype(np.uint8)
        self._grain = self._noise.standard_normal((height + 32, width, 3), np.float32) * rng.uniform(0.5, 5)

    def _clouds(self, across: int, low: float, high: float) -> np.ndarray:
        coarse = self._noise.uniform(low, high, (across, across)).astype(np.float32)
        return cv2.resize(coarse, self.size, interpolation=cv2.INTER_CUBIC)

    def on_table(self, x_px: float, y_px: float) -> tuple[float, float]:
        x, y = project(np.linalg.inv(self.view), np.array([[x_px, y_px]]))[0]
        return x, y

    def expose(self, scene: Picture) -> Picture:
        lit = cv2.GaussianBlur(scene * self._light + self._glare, (0, 0), self._blur_px)
        lit += self._grain[self._noise.integers(32) :][: self.size[1]]
        if self._sharpen:
            lit = cv2.addWeighted(lit, 1 + self._sharpen, cv2.GaussianBlur(lit, (5, 5), 0), -self._sharpen, 0)
        return np.asarray(cv2.LUT(np.clip(lit, 0, 255).astype(np.uint8), self._curve), np.uint8)


def project(homography: Floats, points: Floats) -> Floats:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(float), homography)[0], float)


def tabletop(rng: Random, size: tuple[int, int], fonts: list[Path]) -> Picture:
    """Plain, wooden, checked, patterned or veined, and perhaps with a box lid or a page of rules on it."""
    side, noise = max(size), np.random.default_rng(rng.getrandbits(32))
    wood = hsv(rng, (15, 40), (0.25, 0.8), (0.25, 0.9))
    ground = rng.choice([WHITE, wood, wood, hsv(rng), hsv(rng, saturation=(0, 0.2))])
    table = wash((side, side), ground)
    grain = noise.uniform(0, rng.choice([10, 60, 140]), (rng.choice([3, 8, side // 3]), side // rng.randint(2, 12)))
    stamp(
        table,
        cv2.resize(grain.astype(np.uint8), (side, side)).astype(np.uint8),
        wash((side, side), mix(ground, BLACK, 0.6)),
    )
    pattern = rng.random()
    if pattern < 0.12:
        stripes = np.arange(side) // rng.randint(4, 50) % 2 * rng.randint(40, 125)
        stamp(table, np.add.outer(stripes, stripes).astype(np.uint8), wash((side, side), hsv(rng)))
    elif pattern < 0.24:
        streaks(rng, table, hsv(rng), rng.randint(5, 120), rng.choice([0, math.pi]), rng.randint(1, 14))
    elif pattern < 0.4:
        coats = [hsv(rng) for _ in range(3)]
        for _ in range(rng.randint(3, side // 20)):
            reach = rng.uniform(8, 70)
            creature(rng, table, rng.uniform(0, side), rng.uniform(0, side), reach, reach, coats, hsv(rng))
    elif pattern < 0.5:  # marble, or ice like ICECOOL's
        table = wash(
            (side, side), *(hsv(rng, rng.choice([(180, 230), (0, 360)]), (0.3, 1), (0.4, 1)) for _ in range(2))
        )
        for colour in hsv(rng), WHITE:
            veins = sum(
                cv2.resize(noise.normal(0, n**-0.5, (n, n)), (side, side)) for n in (side // 48, side // 16, side // 5)
            )
            stamp(
                table,
                np.clip(veins * rng.uniform(200, 1500) - 150, 0, 255).astype(np.uint8),
                wash((side, side), colour),
            )
        streaks(rng, table, mix(ground, WHITE, 0.8), rng.randint(0, 200), math.pi, 2)
    if rng.random() < 0.25:
        typeface, lettering = Typeface.choose(rng, fonts), Lettering((rng.choice([BLACK, WHITE, hsv(rng)]),))
        x, y, height = rng.uniform(0, side), rng.uniform(0, side), rng.uniform(8, 45)
        for line in range(rng.randint(1, 5)):
            words = "".join(rng.choices(string.ascii_letters + string.digits * 2, k=rng.randint(4, 14)))
            lettering.print(table, typeface.set(words)[0], x, y + 1.6 * height * line, height)
    return np.rot90(table, rng.randrange(4))[: size[1], : size[0]].copy()


def lay(table: Picture, camera: Camera, cards: list[Lying]) -> tuple[Picture, list[Numeral], list[Pose]]:
    """The table with the cards on it, the last uppermost; the truth about their numerals; and their decoys."""
    scene, uppermost = table.copy(), np.full(table.shape[:2], -1, np.int16)
    views = [_view(camera, card) for card in cards]
    for number, (card, view) in enumerate(zip(cards, views, strict=True)):
        corners = project(view, np.array([(0, 0), (WIDE, 0), SIZE, (0, HIGH)]))
        left, top = (int(edge) for edge in np.maximum(corners.min(axis=0) - 8, 0))
        right, bottom = (int(edge) for edge in np.minimum(corners.max(axis=0) + 8, camera.size))
        if right <= left or bottom <= top:
            continue
        # Shrinking it first keeps fine lines from breaking up.
        length = math.dist(corners[0], corners[3])
        shrink = min(1.0, 1.3 * length / HIGH)
        small = cv2.resize(
            np.dstack([card.print.picture, card.print.outline]),
            None,
            fx=shrink,
            fy=shrink,
            interpolation=cv2.INTER_AREA,
        )
        to_box = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ view @ np.diag([1 / shrink, 1 / shrink, 1])
        warped = np.asarray(cv2.warpPerspective(small, to_box, (right - left, bottom - top)), np.uint8)
        ink, paint = warped[..., 3].copy(), warped[..., :3].copy()
        stamp(scene, cv2.blur(ink // 5, (5, 5)).astype(np.uint8), np.zeros_like(paint), left + 1, top + 1)
        stamp(scene, ink, paint, left, top)
        uppermost[top:bottom, left:right][ink > 128] = number
    uppermost = np.pad(uppermost, 1, constant_values=-1)
    numerals, decoys = [], []
    for number, (card, view) in enumerate(zip(cards, views, strict=True)):
        decoys += [_seen(view, decoy) for decoy in card.print.decoys]
        if card.print.face and card.print.numeral:
            points = [
                np.clip(project(view, glyph) + 1.5, 0, np.add(camera.size, 1)).astype(int)
                for glyph in card.print.glyphs
            ]
            shown = [uppermost[glyph[:, 1], glyph[:, 0]] == number for glyph in points]
            shares = float(np.concatenate(shown).mean()), min(float(glyph.mean()) for glyph in shown)
            numerals.append(Numeral(card.print.face, _seen(view, card.print.numeral), *shares))
    return scene, numerals, decoys


def _view(camera: Camera, card: Lying) -> Floats:
    """From pixels of the print to pixels of the picture."""
    cos, sin = math.cos(card.angle), math.sin(card.angle)
    centred = np.array([[card.flat, 0, -card.flat * WIDE / 2], [0, 1, -HIGH / 2], [0, 0, HIGH]]) / HIGH
    return np.asarray(camera.view @ np.array([[cos, -sin, card.x], [sin, cos, card.y], [0, 0, 1]]) @ centred, float)


def _seen(view: Floats, pose: Pose) -> Pose:
    centre, top, bottom = project(view, np.array([pose[:2], pose.beside(0, -0.5), pose.beside(0, 0.5)]))
    dx, dy = bottom - top
    return Pose(centre[0], centre[1], math.hypot(dx, dy), math.atan2(-dx, dy))
