"""Reading the face-up cards in a picture."""

import math
from statistics import median_high

from calibration.camera import Picture
from vision.cards.card import FACES, SURE, Card
from vision.cards.deliberation import deliberated
from vision.cards.finder import find_numerals
from vision.cards.pyramid import Pyramid
from vision.cards.settling import Place, settle
from vision.cards.survey import Survey

NUMERAL_SHARE = {"bid": 0.36, "prize": 0.24, "fish": 0.23}  # of a card's length, roughly
# Against the usual size of a card in the picture. Cards on one table look about as large as each other, so a much
# smaller numeral is an index or a bit of art.
SMALLEST = 0.4
# What is left of a half-covered numeral reads as several faces at once, or as of another size than the other cards,
# and seldom as a prize. The weights, in log odds, are from a logistic fit on drawn photos that are not the benchmark's.
DISCORD_WEIGHT, SMALLNESS_WEIGHT, LARGENESS_WEIGHT, FINDER_WEIGHT, PRIZE_WEIGHT = 2.5, 4.6, 0.9, 0.15, 0.6
FINDER_CERTAIN = 8.0  # the finder's log odds, beyond which more says nothing
READER_CERTAIN = 0.995  # likewise, the reader's chance of some face
LEAST_EVIDENCE = -0.7  # low, since a doubtful card is asked about and a missed one is not
LEAST_EVIDENCE_ALONE = 2.0  # for a picture with no sure card: it may well hold none
# Drilled on its hardest cards, the reader doubts more between faces than it errs. Fitted on the same photos.
SHARPNESS = 1.2


def read_cards(picture: Picture) -> list[Card]:
    """Every face-up card whose large numeral shows, from the top of the picture down."""
    pyramid = Pyramid(picture)
    survey = Survey(pyramid)
    clear, unclear = settle(survey, find_numerals(pyramid))
    places = sorted(deliberated(survey, clear, unclear), key=lambda place: -place.chances.max())
    sure_px = [_card_px(place) for place in places if place.chances.max() >= SURE]
    least = LEAST_EVIDENCE if sure_px else LEAST_EVIDENCE_ALONE
    kept: list[Place] = []
    for place in places:
        size = _card_px(place) / median_high(sure_px) if sure_px else 1
        believed = size > SMALLEST and (place.chances.max() >= SURE or _evidence(place, size) > least)
        if believed and not any(place.pose.overlaps(other.pose) for other in kept):
            kept.append(place)
    return sorted(map(_card, kept), key=lambda card: card.px[::-1])


def _evidence(place: Place, size: float) -> float:
    """That a doubtful reading is of a legible card, which is `size` times as large as the usual one."""
    any_face = float(place.chances.sum())
    chance = min(max(any_face, 1 - READER_CERTAIN), READER_CERTAIN)
    return (
        math.log(chance / (1 - chance))
        - DISCORD_WEIGHT * (1 - float(place.chances.max()) / max(any_face, chance))
        + SMALLNESS_WEIGHT * math.log(min(size, 1))
        - LARGENESS_WEIGHT * math.log(max(size, 1))
        + PRIZE_WEIGHT * (FACES[place.chances.argmax()].kind == "prize")
        + FINDER_WEIGHT * min(place.log_odds, FINDER_CERTAIN)
    )


def _card_px(place: Place) -> float:
    return place.pose.height / NUMERAL_SHARE[FACES[place.chances.argmax()].kind]


def _card(place: Place) -> Card:
    sharp = place.chances**SHARPNESS
    chances = dict(zip(FACES, (sharp * place.chances.sum() / sharp.sum()).tolist(), strict=True))
    return Card(FACES[place.chances.argmax()], place.pose[:2], place.pose.height, chances)
