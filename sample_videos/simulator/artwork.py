"""Printed ice, bricks and furniture, and the table under them: drawn afresh from each seed."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from calibration.camera import Floats, Picture
from sample_videos.simulator.school import CLASSROOM, GYM, KITCHEN, LOUNGE, SQUARE, Box, Paint, School, turned

Field = NDArray[np.float32]
PX_PER_MM = 3
TABLE_MM = 2400  # the table's picture is this wide, at one pixel a millimetre
INK, SHADE, SNOW, PALE = (105, 62, 35), (178, 128, 92), (238, 240, 238), (232, 218, 192)
TRINKETS = (40, 55, 200), (60, 185, 230), (70, 165, 110), (45, 40, 40), (60, 110, 205), (120, 160, 195)
SURFACES = (62, 72, 95), (105, 150, 195), (45, 70, 125), (222, 226, 230), (70, 105, 50), (42, 40, 40), (70, 60, 165)


def clouds(shape: tuple[int, ...], grain_px: ArrayLike, octaves: int, rng: Generator) -> Field:
    """Smooth noise with a spread of about one."""
    total = np.zeros((2, 2), np.float32)
    for octave in range(octaves):
        rows, columns = (np.divide(shape[:2], grain_px) * 2**octave).astype(int) + 2
        finer = np.asarray(cv2.resize(total, (columns, rows), interpolation=cv2.INTER_CUBIC), np.float32)
        total = finer + rng.standard_normal((rows, columns), np.float32) * 0.7 ** (octave + 1)
    return np.asarray(cv2.resize(total, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC), np.float32)


class Sheet:
    """A picture that is drawn on in millimetres from its middle."""

    def __init__(self, picture: Picture, px_per_mm: float = PX_PER_MM) -> None:
        self.picture, self.scale = picture, px_per_mm

    def _fixed(self, points_mm: ArrayLike) -> NDArray[np.int32]:
        middle = (np.array(self.picture.shape[1::-1]) - 1) / 2
        return np.asarray(np.rint((np.asarray(points_mm) * self.scale + middle) * 16), np.int32)

    def lines(self, lines_mm: ArrayLike, paint: Paint, width_px: int = 1, closed: bool = False) -> None:
        cv2.polylines(self.picture, list(self._fixed(lines_mm)), closed, paint, width_px, cv2.LINE_AA, 4)

    def fill(self, shape_mm: Floats, paint: Paint, ink: Paint | None = None) -> None:
        cv2.fillPoly(self.picture, [self._fixed(shape_mm)], paint, cv2.LINE_AA, 4)
        if ink:
            self.lines([shape_mm], ink, 2, closed=True)


def oblong(place: ArrayLike, half: ArrayLike, angle: float = 0.0) -> Floats:
    return turned(SQUARE * np.asarray(half), angle) + np.asarray(place, np.float64)


def disc(place: ArrayLike, radius: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    return np.asarray(np.column_stack([np.cos(angles), np.sin(angles)]) * radius + place)


def _ice(half_mm: Floats, rng: Generator) -> Sheet:
    """Deep blue in the middle and snow along the walls, scored all over by skates."""
    columns, rows = np.rint(half_mm * 2).astype(int)
    x, y = np.meshgrid(np.linspace(-1, 1, columns), np.linspace(-1, 1, rows))
    snow = 0.15 + 0.55 * (abs(x) ** 3 + abs(y) ** 3) ** 0.45 + 0.17 * clouds((rows, columns), 55, 6, rng)
    ramp = np.array([(178, 118, 62), (206, 156, 66), (220, 188, 118), (228, 216, 184), SNOW]) + rng.uniform(-7, 7, 3)
    ice = np.stack([np.interp(snow, (0.1, 0.32, 0.58, 0.76, 0.86), tones) for tones in ramp.T], -1).astype(np.uint8)
    sheet = Sheet(np.asarray(cv2.resize(ice, None, fx=PX_PER_MM, fy=PX_PER_MM), np.uint8))
    for paint, width_px, per_cm2 in (((232, 214, 180), 1, 1.5), (SNOW, 1, 0.6), (SNOW, 2, 0.06)):
        count = int(per_cm2 * columns * rows / 100)
        along = rng.normal(0, 17, (count, 1, 2))
        bend = along[..., ::-1] * (1, -1) * rng.normal(0, 0.08, (count, 1, 1))
        steps = np.linspace(-1, 1, 5)[:, None]
        sheet.lines(rng.uniform(-half_mm, half_mm, (count, 1, 2)) + steps * along + steps**2 * bend, paint, width_px)
    return sheet


def _furnish(sheet: Sheet, number: int, place: Floats, angle: float, rng: Generator) -> None:
    """One piece of furniture with its printed shadow, chairs and clutter."""
    half = rng.uniform((16, 9), (26, 13)) * (1.35 if number == KITCHEN else 1)
    top = disc(place, half[0]) if number not in (CLASSROOM, KITCHEN, LOUNGE, GYM) else oblong(place, half, angle)
    sheet.fill(top + np.array([-4, 3]), SHADE)
    for side in rng.choice(4, 1 if len(top) == 4 else 3, replace=False):
        seat = place + turned((0, half[0] + 3), angle + side * np.pi / 2)
        sheet.fill(oblong(seat, (6, 5), angle + rng.normal(0, 0.3)), (205, 165, 120), INK)
    dark = number == LOUNGE or (number == GYM and rng.random() < 0.5)
    sheet.fill(
        top, ((190, 135, 85) if number == LOUNGE else (55, 48, 45)) if dark else (PALE, SNOW)[rng.integers(2)], INK
    )
    for _ in range(rng.integers(2, 6) * (2 if number == KITCHEN else 1)):
        spot = place + turned(rng.uniform(-0.65, 0.65, 2) * half, angle)
        if rng.random() < 0.5:
            sheet.fill(oblong(spot, rng.uniform(0.7, 3.5, 2), rng.uniform(0, 3)), TRINKETS[rng.integers(len(TRINKETS))])
        else:
            sheet.fill(disc(spot, 5) if rng.random() < 0.5 else oblong(spot, (6, 4), angle), SNOW, SHADE)


def floor(box: Box, school: School, line: Paint, rng: Generator) -> Picture:
    half = np.array(box.half_mm)
    sheet, inner = _ice(half, rng), half - school.inset_mm
    if box.number == GYM:
        long = np.eye(2)[np.argmax(half)]
        court = [disc((0, 0), 36), *(disc(side * long * (half - 45), 42) for side in (-1, 1))]
        sheet.lines(court, SNOW, 4, closed=True)
        sheet.lines([np.outer((-1, 1), half * (1 - long)) + long * half * k for k in (-0.87, 0, 0.87)], SNOW, 4)
    sheet.lines([oblong((0, 0), inner)], line, 3, closed=True)
    taken = [(np.array(opening), 70) for opening in box.openings_mm.values()]
    for _ in range(8 if box.number == GYM else 30):
        across = int(rng.random() < half[0] / half.sum())
        place = rng.uniform(-1, 1, 2) * (half - 25)
        place[across] = rng.choice((-1, 1)) * (half[across] - rng.uniform(18, 28 if box.number == GYM else 52))
        if all(np.linalg.norm(place - other) > reach for other, reach in taken):
            taken.append((place, 55 if box.number in (KITCHEN, LOUNGE) else 85))
            _furnish(sheet, box.number, place, (1 - across) * np.pi / 2 + rng.normal(0, 0.1), rng)
    for _ in range(4):
        place, radius = rng.choice((-1, 1), 2) * (half - rng.uniform(10, 34, 2)), rng.uniform(3, 8)
        sheet.fill(disc(place + np.array([-2, 2]), radius), SHADE)
        sheet.fill(disc(place, radius), SNOW, PALE)
    for side in (-1, 1) if box.number == GYM else ():
        place = np.where(half > half.min(), rng.uniform(-80, 80), side * (inner + rng.uniform(0, 16)))
        sheet.fill(disc(place, 9), (45, 95, 220), (30, 45, 120))
        sheet.lines(place + 9 * np.stack([-np.eye(2), np.eye(2)], 1), (30, 45, 120))
    for other, opening in box.openings_mm.items():
        sheet.fill(disc(opening, 7.5), (38, 32, 30))
        sheet.fill(disc(opening, 3.5), (*TRINKETS[:3], SNOW, SHADE)[(box.number + other) % 5])
    if box.number == CLASSROOM:
        sheet.fill(disc((0, 0), 7), (50, 215, 240))
        sheet.fill(disc((0, 0), 3.6), (50, 45, 215))
    return sheet.picture


def bricks(height_mm: float, rng: Generator) -> Picture:
    """A metre of wall, with posters and blackboards."""
    sheet = Sheet(np.zeros((round(height_mm * PX_PER_MM), 1000 * PX_PER_MM, 3), np.uint8))
    for y in np.arange(-height_mm / 2 + 3, height_mm / 2 + 4, 7.5):
        for x in np.arange(-510, 520, 17) + rng.uniform(0, 17):
            blue, green, red = np.array([214, 178, 122]) + rng.uniform(-1, 1) * np.array([18, 30, 45])
            sheet.fill(oblong((x, y), (8.5, 3.75)), (int(blue), int(green), int(red)), (135, 90, 50))
    for x in np.arange(-460, 480, 95) + rng.uniform(-15, 15, 10):
        paint = (PALE, (55, 62, 35), (165, 115, 65), (60, 110, 70), PALE)[rng.integers(5)]
        sheet.fill(oblong((x, 0), (rng.uniform(12, 36), 13)), paint, INK)
        sheet.fill(disc((0, 0), 4) * (2.5, 1) + (x, 0), TRINKETS[rng.integers(3, 6)])
    return sheet.picture


def table(rng: Generator) -> Picture:
    """Wood or cloth, with cards lying about."""
    shape = TABLE_MM // 2, TABLE_MM // 2
    grain = clouds(shape, rng.permutation((150, 6)) if rng.random() < 0.7 else (8, 8), 3, rng)
    tones = (1 + rng.uniform(0.03, 0.1) * grain)[..., None] * np.array(
        SURFACES[rng.integers(len(SURFACES))], np.float32
    )
    sheet = Sheet(np.asarray(cv2.resize(cv2.convertScaleAbs(tones), None, fx=2, fy=2), np.uint8), 1)
    for _ in range(rng.integers(3, 9)):
        place, angle = turned((rng.uniform(480, 600), 0), rng.uniform(0, 7)), rng.uniform(0, 3)
        sheet.fill(oblong(place, (22, 34), angle), SNOW)
        sheet.fill(oblong(place, (19, 31), angle), (*TRINKETS[:3], SHADE, (200, 140, 50))[rng.integers(5)])
        sheet.fill(disc(place, 10), PALE, INK)
    return sheet.picture
