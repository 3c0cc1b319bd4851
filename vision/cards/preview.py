"""A picture with its cards marked."""

import cv2
import numpy as np

from calibration.camera import Picture
from vision.cards.card import Card

SURE_BGR, UNSURE_BGR, TEXT_BGR = (70, 130, 20), (0, 110, 220), (255, 255, 255)


def mark(picture: Picture, cards: list[Card]) -> Picture:
    """Rings each numeral and names it: in green if it is sure, in orange with a question mark if not."""
    marked, font = picture.copy(), cv2.FontFace("sans")
    size = max(13, round(max(picture.shape) / 70))
    for card in reversed(cards):  # a name hangs below its ring, and must not be crossed by a lower one
        centre, radius = (round(card.px[0]), round(card.px[1])), round(0.8 * card.height_px)
        colour, text = (SURE_BGR, card.name) if card.sure else (UNSURE_BGR, f"{card.name}?")
        cv2.circle(marked, centre, radius, TEXT_BGR, size // 6 + 2, cv2.LINE_AA)
        cv2.circle(marked, centre, radius, colour, size // 6, cv2.LINE_AA)
        width, height = cv2.getTextSize((0, 0), text, (0, 0), font, size, 600)[2] + size // 2, size * 3 // 2
        left = int(np.clip(centre[0] - width // 2, 0, picture.shape[1] - width))
        top = min(centre[1] + radius, picture.shape[0] - height)
        cv2.rectangle(marked, (left, top, width, height), colour, cv2.FILLED)
        cv2.putText(marked, text, (left + size // 4, top + size * 11 // 10), TEXT_BGR, font, size, 600)
    return marked
