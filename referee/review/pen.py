"""Draws straight onto a frame's planes, which spares converting every frame to colour and back."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from calibration.camera import Floats
from referee.review.drawing import paint
from vision.frame import BGR_TO_YUV, Frame

OWN_FONT = cv2.FontFace("sans")
KOREAN_FONTS = [
    Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts/malgunbd.ttf"),
    Path("/System/Library/Fonts/AppleSDGothicNeo.ttc"),
    Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc"),
    Path("/usr/share/fonts/noto-cjk/NotoSansCJK-Bold.ttc"),
    Path("/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Bold.ttc"),
    Path("/usr/share/fonts/truetype/nanum/NanumGothicBold.ttf"),
]
DARK, WHITE, WEIGHT = "#0a1626", (235,), 600
SHIFT = 3  # bits after the binary point, so that lines are drawn between pixels


def font_for(text: str) -> cv2.FontFace | None:
    """OpenCV's own font has no Korean."""
    if all(letter < "\u1100" for letter in text):
        return OWN_FONT
    return next((cv2.FontFace(str(path)) for path in KOREAN_FONTS if path.exists()), None)


@cache
def _yuv(colour: str) -> list[float]:
    return list(BGR_TO_YUV @ (*bytes.fromhex(colour[1:])[::-1], 1))


class Pen:
    def __init__(self, frame: Frame, font: cv2.FontFace) -> None:
        self._frame, self._font = frame, font
        self._text_px = max(8, min(frame.size) // 36)

    def trail(self, colour: str, px: Floats) -> None:
        self._line(DARK, px, self._text_px / 4)
        self._line(paint(colour), px, self._text_px / 7)

    def score(self, labels: Mapping[str, str]) -> None:
        """A column at the top left, where a wide picture has only the table."""
        em = self._text_px
        for row, (colour, label) in enumerate(labels.items()):
            top = em // 2 + row * em * 3 // 2
            self._write(label, em // 2, top, indent_px=em * 5 // 4)
            self._line(paint(colour), np.array([[1.3 * em, top + 0.75 * em]] * 2), 0.75 * em)

    def captions(self, texts: Sequence[str]) -> None:
        (width, height), em = self._frame.size, self._text_px
        for row, text in enumerate(reversed(texts), 1):
            self._write(text, em // 2, height - em // 2 - row * (em * 3 // 2), room_px=width - 2 * em)

    def _write(self, text: str, left: int, top: int, indent_px: int = 0, room_px: int = 10_000) -> None:
        em = self._text_px
        wide_px = cv2.getTextSize((0, 0), text, (0, 0), self._font, em, WEIGHT)[2]
        size_px = min(em, em * room_px // max(wide_px, 1))
        right, bottom = left + indent_px + wide_px * size_px // em + em * 3 // 4, top + em * 3 // 2
        for plane, step, rest in (self._frame.y, 1, 20), (self._frame.u, 2, 128), (self._frame.v, 2, 128):
            band = plane[max(top, 0) // step : bottom // step, left // step : right // step]
            band[:] = band // 4 + rest * 3 // 4
        origin = left + indent_px + em // 3, top + em * 11 // 10
        cv2.putText(self._frame.y, text, origin, WHITE, self._font, size_px, WEIGHT)

    def _line(self, colour: str, px: Floats, width_px: float) -> None:
        for plane, step, value in zip(
            (self._frame.y, self._frame.u, self._frame.v), (1, 2, 2), _yuv(colour), strict=True
        ):
            points = np.rint(((px + 0.5) / step - 0.5) * 2**SHIFT).astype(np.int32)
            cv2.polylines(plane, [points], False, (value,), max(1, round(width_px / step)), cv2.LINE_AA, SHIFT)
