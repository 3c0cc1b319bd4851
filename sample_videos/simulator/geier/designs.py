"""Made-up editions of the cards. About half are laid out as the published ones are; none uses their art."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import cv2
import numpy as np

from calibration.camera import Floats, Picture
from sample_videos.simulator.geier.paint import (
    BLACK,
    WHITE,
    Colour,
    Lettering,
    blob,
    creature,
    hsv,
    mix,
    stamp,
    streaks,
    wash,
    whole,
)
from sample_videos.simulator.geier.typeface import HEIGHT, MARGIN, Ink, Typeface
from vision.cards.card import Face
from vision.cards.pyramid import Pose

SIZE = WIDE, HIGH = 160, 248
HUES_DEG = {"blue": (192, 228), "yellow": (36, 56), "red": (-14, 13), "green": (68, 150), "purple": (258, 305)}
NOT_DIGITS = "ACEFHKMNPRUVWXY&?#%@"


def rounded(inset: int) -> Ink:
    ink, corner = np.zeros((HIGH, WIDE), np.uint8), inset + 9
    box = whole([(corner, corner), (WIDE - corner, corner), (WIDE - corner, HIGH - corner), (corner, HIGH - corner)])
    cv2.fillPoly(ink, box, (255,))
    cv2.polylines(ink, box, True, (255,), 16, cv2.LINE_AA)
    return ink


OUTLINE = rounded(0)


@dataclass(eq=False)
class Print:
    """One side of one card, SIZE pixels large."""

    picture: Picture
    face: Face | None = None  # None for a back, or a card of some other game
    numeral: Pose | None = None
    glyphs: list[Floats] = field(default_factory=list)  # points on each character of the numeral, and its underline
    decoys: list[Pose] = field(default_factory=list)  # corner indices and whatever else is not to be read
    outline: Ink = field(default_factory=lambda: OUTLINE)


class Edition:
    """Cards of one edition share their layout, type and colours; each has a picture of its own."""

    def __init__(self, seed: int, fonts: list[Path]) -> None:
        self.seed = seed
        self.typeface = Typeface.choose(Random(seed), fonts)

    def front(self, face: Face) -> Print:
        style, art = Random(f"{self.seed} {face.kind}"), Random(f"{self.seed} {face}")
        draw = {"bid": self._bid, "prize": self._prize, "fish": self._fish}[face.kind]
        return draw(face, style, art)

    def back(self, colour: str | None) -> Print:
        art = Random(f"{self.seed} back {colour}")
        ground = self._colour(colour) if colour else hsv(art)
        card = Print(wash(SIZE, ground, mix(ground, hsv(art), 0.15)))
        for _ in range(art.randint(0, 12)):
            pebble = blob(art, art.uniform(0, WIDE), art.uniform(0, HIGH), art.uniform(2, 7), art.uniform(2, 5))
            cv2.fillPoly(card.picture, pebble, mix(ground, WHITE, 0.6), cv2.LINE_AA)
        shade = BLACK if art.random() < 0.7 else hsv(art)
        for y, size in (70, art.uniform(15, 40)), (180, art.uniform(30, 65)):
            x = art.uniform(60, 100)
            creature(art, card.picture, x, y, size, size * art.uniform(1, 1.6), [shade], shade)
            card.decoys.append(Pose(x, y, size * 1.6, 0))
        return _framed(card, art, mix(ground, BLACK, 0.5))

    def stranger(self) -> Print:
        """A card like ours, with a letter or a picture where the numeral would be."""
        art = Random(f"{self.seed} stranger")
        ground = hsv(art, saturation=(0.2, 1), value=(0.4, 1))
        card = Print(wash(SIZE, ground, mix(ground, hsv(art), 0.4)))
        streaks(art, card.picture, mix(ground, WHITE, 0.3), art.randint(0, 60), art.choice([0, 2]), 3)
        pose = Pose(WIDE / 2, art.choice([55, HIGH / 2]), art.uniform(45, 95), 0)
        creature(art, card.picture, WIDE / 2, 180, 55, 55, [hsv(art) for _ in range(4)], BLACK)
        if art.random() < 0.5:
            ink, _ = self.typeface.set("".join(art.choices(NOT_DIGITS, k=art.randint(1, 2))))
            Lettering((art.choice([WHITE, hsv(art)]),), art.choice([None, BLACK])).print(card.picture, ink, *pose[:3])
        else:
            creature(art, card.picture, pose.x, pose.y, pose.height / 3, pose.height / 2, [WHITE, hsv(art)], BLACK)
        card.decoys.append(pose)
        return _framed(card, art, BLACK)

    def _colour(self, name: str) -> Colour:
        darkest = 0.68 if name == "yellow" else 0.42
        return hsv(Random(f"{self.seed} {name}"), HUES_DEG[name], (0.62, 1), (darkest, darkest + 0.32))

    def _bid(self, face: Face, style: Random, art: Random) -> Print:
        colour = self._colour(face.suit)
        dark, bright = mix(colour, BLACK, 0.45), tuple(channel * 250 / max(colour) for channel in colour)
        pale = hsv(style, saturation=(0, 0.08), value=(0.68, 0.97))
        layout = style.choices(["band", "solid", "disc", "pale"], [5, 2, 1, 1.5])[0]
        height, y = HIGH * style.uniform(0.3, 0.44), HIGH * style.uniform(0.47, 0.53)
        ground = wash(SIZE, colour, mix(colour, dark, style.uniform(0, 0.4)))
        streaks(art, ground, mix(colour, dark, style.uniform(0.2, 1)), style.randint(0, 50), 0.1, 2)
        card = Print(ground if layout in ("solid", "disc") else wash(SIZE, pale), face)
        index = style.choice([colour, bright if face.colour == "yellow" else colour])
        if layout == "band":
            stamp(card.picture, _band(style, y, height), ground)
            lettering = Lettering((WHITE,), style.choice([None, index, index, dark]), style.uniform(0.01, 0.03))
        elif layout == "pale":
            lettering = Lettering((colour,), style.choice([dark, BLACK]), style.uniform(0.01, 0.04))
        elif layout == "disc":
            cv2.ellipse(
                card.picture, (WIDE // 2, round(y)), (66, round(height * 0.8)), 0, 0, 360, pale, -1, cv2.LINE_AA
            )
            lettering, index, height = Lettering((style.choice([dark, BLACK]),)), WHITE, 0.85 * height
        else:
            lettering, index = Lettering((WHITE,), style.choice([None, dark, BLACK]), shadow=(0.02, 0.02)), WHITE
        for _ in range(art.randint(1, 2)):
            x, far = art.choice(
                [(art.uniform(55, 105), 0.85), (art.uniform(55, 105), 0.85), (art.choice([25, 135]), 0.4)]
            )
            spot = Pose(x, y + art.choice([-1, 1]) * far * height, art.uniform(25, 60), 0)
            coats = [WHITE, WHITE, WHITE, bright]
            creature(art, card.picture, spot.x, spot.y, spot.height * 0.6, spot.height * 0.45, coats, dark)
        underlined = face.value in (6, 9)
        if style.random() < 0.9:
            self._indices(card, style, str(face.value), underlined, Lettering((index,)))
        self._numeral(card, str(face.value), underlined, lettering, y, height)
        return _framed(card, style, colour)

    def _prize(self, face: Face, style: Random, art: Random) -> Print:
        tone = Random(f"{self.seed} {face.suit}")
        published = style.random() < 0.55
        if not published:
            light = tone.random() < 0.65
            top = hsv(tone, saturation=(0, 0.7), value=(0.75, 1)) if light else hsv(tone, value=(0.2, 0.6))
            bottom = mix(top, hsv(tone), 0.5)
            fill = (
                hsv(tone, saturation=(0.5, 1), value=(0.1, 0.6)) if light else hsv(tone, (0, 360), (0, 0.6), (0.9, 1))
            )
            fills = fill, mix(fill, hsv(tone), 0.2)
        elif face.value > 0:
            top, bottom = hsv(tone, (185, 212), (0.2, 0.8), (0.8, 1)), hsv(tone, (190, 212), (0.7, 1), (0.65, 0.95))
            fills = hsv(tone, (34, 54), (0.6, 1), (0.85, 1)), hsv(tone, (14, 38), (0.8, 1), (0.75, 1))
        else:
            top, bottom = hsv(tone, (14, 34), (0.3, 0.7), (0.85, 1)), hsv(tone, (6, 26), (0.8, 1), (0.65, 0.9))
            fills = hsv(tone, (260, 330), (0.4, 0.9), (0.15, 0.45)), hsv(tone, (270, 345), (0.5, 0.9), (0.2, 0.55))
        card = Print(wash(SIZE, top, mix(top, bottom, 0.6), bottom), face)
        for shade in mix(top, WHITE, 0.25), mix(top, bottom, 0.6):
            streaks(art, card.picture, shade, style.randint(0, 22), 0.02, 7)
        large = not published and style.random() < 0.35
        height = HIGH * (style.uniform(0.26, 0.34) if large else style.uniform(0.19, 0.26))
        y = HIGH * style.uniform(0.3, 0.5) if large else height / 2 + style.uniform(16, 30)
        coats = [hsv(art, saturation=(0.2, 1)) for _ in range(3)] + [WHITE, hsv(art, (15, 40), (0.4, 0.9), (0.4, 0.9))]
        spot = Pose(WIDE / 2, (y + height / 2 + HIGH) / 2, HIGH - y - height / 2, 0)
        for _ in range(2):
            creature(art, card.picture, spot.x, spot.y, art.uniform(25, 55), spot.height * 0.42, coats, BLACK)
        card.decoys.append(spot._replace(height=art.uniform(40, 90)))
        lettering = Lettering(fills, style.choice([None, mix(fills[1], BLACK, 0.6), BLACK]), style.uniform(0.01, 0.03))
        text, underlined = f"{face.value:+}", face.value in (6, 9) and style.random() < 0.5
        if large and style.random() < 0.6:
            self._indices(card, style, text, underlined, Lettering(fills))
        self._numeral(card, text, underlined, lettering, y, height)
        return _framed(card, style, BLACK)

    def _fish(self, face: Face, style: Random, art: Random) -> Print:
        ice = hsv(style, (172, 218), (0.2, 0.75), (0.5, 0.92))
        card = Print(wash(SIZE, mix(ice, WHITE, 0.2), ice, mix(ice, BLACK, 0.25)), face)
        streaks(art, card.picture, mix(ice, WHITE, style.uniform(0.25, 0.7)), style.randint(20, 110), math.pi, 1)
        height, y = HIGH * style.uniform(0.19, 0.27), HIGH * style.uniform(0.19, 0.26)
        away = np.hypot(*np.ogrid[-y : HIGH - y - 0.5, -WIDE / 2 : WIDE / 2]) / style.uniform(55, 90)
        stamp(card.picture, np.clip(500 * (1 - away), 0, 245).astype(np.uint8), wash(SIZE, WHITE))
        plate, radius = (WIDE // 2, round(HIGH * style.uniform(0.61, 0.7))), style.randint(40, 54)
        cv2.circle(card.picture, (plate[0], plate[1] + 5), radius + 2, mix(ice, BLACK, 0.6), -1, cv2.LINE_AA)
        cv2.circle(card.picture, plate, radius, WHITE, -1, cv2.LINE_AA)
        hue = {1: (38, 54), 2: (85, 140), 3: (0, 28)}[face.value] if style.random() < 0.6 else (0, 360)
        fill = hsv(art, hue, (0.7, 1), (0.45, 0.95))
        for x in 22, WIDE - 22:
            cv2.line(card.picture, (x, plate[1] - 35), (x, plate[1]), (90, 90, 90), 4, cv2.LINE_AA)
            cv2.line(card.picture, (x, plate[1]), (x, plate[1] + 38), fill, 6, cv2.LINE_AA)
        for _ in range(face.value + 1):
            coats = [fill, hsv(art, saturation=(0, 0.5)), hsv(art)]
            creature(art, card.picture, plate[0], plate[1] + art.uniform(-22, 22), radius, 24, coats, BLACK)
        card.decoys.append(Pose(*plate, art.uniform(40, 100), 0))
        fills = fill, mix(fill, art.choice([BLACK, hsv(art, hue, (0.8, 1))]), art.uniform(0, 0.6))
        edge, bevel = mix(fill, BLACK, style.uniform(0.3, 0.9)), style.random() < 0.7
        lettering = Lettering(fills, edge, style.uniform(0.015, 0.045), (0.02, 0.02), bevel)
        self._numeral(card, str(face.value), False, lettering, y, height)
        return _framed(card, style, ice)

    def _numeral(self, card: Print, text: str, underlined: bool, lettering: Lettering, y: float, height: float) -> None:
        ink, columns = self.typeface.set(text, underlined)
        height = min(height, 0.76 * WIDE * HEIGHT / ink.shape[1])
        lettering.print(card.picture, ink, WIDE / 2, y, height)
        card.numeral = Pose(WIDE / 2, y, height, 0)
        rows, across = np.nonzero(ink[::4, ::4] > 128)
        points = np.column_stack([across, rows]) * 4.0
        on_card = (points - np.array(ink.shape[::-1]) / 2) * height / HEIGHT + (WIDE / 2, y)
        below = points[:, 1] >= MARGIN + HEIGHT
        parts = [~below & (points[:, 0] >= span.start) & (points[:, 0] < span.stop) for span in columns]
        card.glyphs = [on_card[part] for part in (*parts, below) if part.any()]

    def _indices(self, card: Print, style: Random, text: str, underlined: bool, lettering: Lettering) -> None:
        ink, _ = self.typeface.set(text, underlined)
        height, inset = HIGH * style.uniform(0.08, 0.125), style.uniform(14, 21)
        x, y = inset + ink.shape[1] * height / HEIGHT / 2, inset + 3 + height / 2
        for across in (x, WIDE - x)[: style.choice([1, 2, 2])]:
            lettering.print(card.picture, ink, across, y, height)
            lettering.print(card.picture, ink[::-1, ::-1].copy(), WIDE - across, HIGH - y, height)
            card.decoys += [Pose(across, y, height, 0), Pose(WIDE - across, HIGH - y, height, 0)]


def fingers(rng: Random) -> Print:
    """As much of a hand as covers a card, with its fingertips at the top."""
    skin, ink = hsv(rng, (8, 30), (0.2, 0.65), (0.3, 0.95)), np.zeros((HIGH, WIDE), np.uint8)
    hand = Print(wash(SIZE, skin, mix(skin, BLACK, 0.2)), outline=ink)
    for x in 24, 61, 98, 135:
        tip, knuckle = (x + rng.randint(-5, 5), rng.randint(20, 130)), (x, HIGH)
        cv2.line(ink, tip, knuckle, (255,), 35, cv2.LINE_AA)
        cv2.line(hand.picture, tip, knuckle, mix(skin, WHITE, 0.12), 18, cv2.LINE_AA)
        cv2.ellipse(hand.picture, tip, (10, 13), 0, 0, 360, mix(skin, WHITE, 0.4), -1, cv2.LINE_AA)
    return hand


def _band(style: Random, y: float, height: float) -> Ink:
    """Planks of uneven length across the card, longest behind the numeral."""
    ink, step = np.zeros((HIGH, WIDE), np.uint8), style.randint(10, 30)
    middle, sides = height * style.uniform(0.66, 0.82), style.uniform(0.65, 1)
    for x in range(0, WIDE, step):
        reach = middle * (1 if abs(x + step / 2 - WIDE / 2) < 42 else sides * style.uniform(0.9, 1.05))
        ink[round(y - reach + style.uniform(-2, 2)) : round(y + reach + 6), x : x + step] = 255
    return ink


def _framed(card: Print, style: Random, rule: Colour) -> Print:
    if style.random() < 0.9:
        border = style.randint(6, 11)
        stamp(card.picture, ~rounded(border + style.randint(0, 2)), wash(SIZE, rule))
        stamp(card.picture, ~rounded(border), wash(SIZE, mix(WHITE, (215, 235, 240), style.random())))
    return card
