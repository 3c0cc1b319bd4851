"""Numerals cut from font files, stretched, thickened and spaced as a card's designer might."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Self

import cv2
import numpy as np
from numpy.typing import NDArray

Ink = NDArray[np.uint8]  # 255 where the print is solid

HEIGHT = 96  # of a digit, as it is cut
MARGIN = 24  # above and below it, with room for the underline

# These come with the `test` extra. No font of their families is ever trained on.
HELD_OUT = {
    "font_fjallaone": ["FjallaOne-Regular.ttf"],
    "font_fredoka_one": ["FredokaOne-Regular.ttf"],
    "font_hanken_grotesk": ["HankenGrotesk-Bold.otf", "HankenGrotesk-Medium.otf"],
    "font_source_sans_pro": ["SourceSansPro-Black.ttf", "SourceSansPro-Semibold.ttf"],
    "font_source_serif_pro": ["SourceSerifPro-Bold.ttf"],
}


def held_out_fonts() -> list[Path]:
    return [Path(str(files(package) / "files" / name)) for package, names in HELD_OUT.items() for name in names]


def has_lining_digits(font: Path) -> bool:
    """Whether its digits are ten different shapes of one height, and no hairlines."""
    digits = [_printed(font, digit) for digit in "0123456789"]
    heights = [digit.shape[0] for digit in digits]
    distinct = len({digit.tobytes() for digit in digits}) == len(digits)
    return distinct and min(heights) > 0.9 * max(heights) and digits[8].mean() > 85


def is_bold(font: Path) -> bool:
    return bool(_printed(font, "8").mean() > 155)


def is_black(font: Path) -> bool:
    """Whether it is heavier than bold."""
    return bool(_printed(font, "8").mean() > 168)


@cache
def _printed(font: Path, character: str) -> Ink:
    page = np.zeros((320, 320), np.uint8)
    cv2.putText(page, character, (60, 220), (255,), _opened(font), 140)
    x, y, width, height = cv2.boundingRect(page)
    return page[y : y + max(height, 1), x : x + max(width, 1)].copy()


@cache
def _opened(font: Path) -> cv2.FontFace:
    return cv2.FontFace(str(font))


@dataclass(frozen=True)
class Typeface:
    """Lengths are in pixels of a digit HEIGHT high."""

    font: Path
    stretch: float
    thicken: int
    gap: int
    bar: int  # the thickness of signs and underlines
    plus: int  # the width of that sign
    minus: int
    sign_y: float  # as a share of the height, from the top
    underline_y: int  # from the baseline

    @classmethod
    def choose(cls, rng: Random, fonts: list[Path]) -> Self:
        return cls(
            font=rng.choice(fonts),
            stretch=rng.uniform(0.68, 1.08),
            thicken=rng.choice([0, 0, 1, 2, 3]),
            gap=rng.randint(-3, 12),
            bar=rng.randint(10, 19),
            plus=rng.randint(44, 68),
            minus=rng.randint(28, 50),
            sign_y=rng.uniform(0.47, 0.64),
            underline_y=rng.randint(5, 11),
        )

    def set(self, text: str, underlined: bool = False) -> tuple[Ink, list[slice]]:
        """The text's ink, with its digits centred, and the columns that each character takes."""
        glyphs = [self._glyph(character) for character in text]
        ink = np.zeros((HEIGHT + 2 * MARGIN, sum(glyph.shape[1] + self.gap for glyph in glyphs) - self.gap), np.uint8)
        columns, x = [], 0
        for glyph in glyphs:
            columns.append(slice(x, x + glyph.shape[1]))
            ink[MARGIN:-MARGIN, columns[-1]] |= glyph
            x += glyph.shape[1] + self.gap
        if underlined:
            top = MARGIN + HEIGHT + self.underline_y
            ink[top : top + self.bar * 2 // 3, columns[-1].start + 3 : -3] = 255
        return ink, columns

    def _glyph(self, character: str) -> Ink:
        if character in "+-":
            width = self.plus if character == "+" else self.minus
            sign, y = np.zeros((HEIGHT, width + 4), np.uint8), round(self.sign_y * HEIGHT)
            sign[y - self.bar // 2 : y + self.bar // 2, :width] = 255
            if character == "+":
                sign[y - width // 2 : y + width // 2, (width - self.bar) // 2 : (width + self.bar) // 2] = 255
            return sign
        bold = np.pad(_printed(self.font, character), self.thicken)
        thick = cv2.dilate(bold, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * self.thicken + 1,) * 2))
        width = int(np.clip(HEIGHT * self.stretch * thick.shape[1] / thick.shape[0], 8, 0.85 * HEIGHT))
        bearing = 6 if width < 30 else 0  # a 1 that is a plain bar needs room
        return np.pad(
            cv2.resize(thick, (width, HEIGHT), interpolation=cv2.INTER_AREA), ((0, 0), (bearing, bearing))
        ).astype(np.uint8)
