"""Reading the face-up cards in a picture."""

import math
from statistics import median_high

import numpy as np

from calibration.camera import Picture
from vision.cards.card import FACES, Card
from vision.cards.finder import find_numerals
from vision.cards.networks import CROP_PX, NUDGE, NUMBER, NUMERAL_PX, SUIT, SUITS, Singles, for_reader, run
from vision.cards.pyramid import Pose, Pyramid

WORTH_A_LOOK = 0.03  # the least chance of being a card at which a place is looked at again
LIKELY = -2.0  # the finder's log odds, below which only a sure reading counts
A_CARD, A_GUESS = 0.6, 0.3  # the least chances, of any face and of the likeliest, at which a doubtful card is reported
APART = 0.75  # the least distance between two numerals that both show, in their heights
NUMERAL_SHARE = {"bid": 0.36, "prize": 0.24, "fish": 0.23}  # of a card's length, roughly
SMALLEST = 0.4  # against the usual size of a card in the picture
# The last looks: both ways up and at two sizes, so that a reading is sure only if they all agree.
VIEWS = ((1.05, 0.0), (1.05, math.pi), (0.93, 0.0), (0.93, math.pi))

_SUIT_OF = [SUITS.index(face.suit) for face in FACES]
_NUMBER_OF = [abs(face.value) - 1 for face in FACES]


def read_cards(picture: Picture) -> list[Card]:
    """Every face-up card whose large numeral shows, from the top of the picture down."""
    pyramid = Pyramid(picture)
    found = find_numerals(pyramid)
    # Among overlapping cards the finder may take a numeral's side for its foot.
    found |= {pose._replace(angle=pose.angle + math.pi / 2): odds for pose, odds in found.items() if odds > LIKELY}
    for _ in range(3):
        found = _settle(pyramid, found)
    views = [
        pose._replace(height=pose.height * zoom, angle=pose.angle + turn) for pose in found for zoom, turn in VIEWS
    ]
    chances = _chances(_look(pyramid, views)).reshape(len(found), len(VIEWS), len(FACES)).mean(axis=1)
    cards: list[Card] = []
    for (pose, odds), chance in sorted(zip(found.items(), chances, strict=True), key=lambda pair: -pair[1].max()):
        card = Card(FACES[chance.argmax()], pose[:2], pose.height, dict(zip(FACES, chance.tolist(), strict=True)))
        alone = all(math.dist(card.px, other.px) > APART * max(card.height_px, other.height_px) for other in cards)
        if alone and (card.sure or (odds > LIKELY and chance.sum() >= A_CARD and chance.max() >= A_GUESS)):
            cards.append(card)
    return sorted(_full_sized(cards), key=lambda card: card.px[::-1])


def _full_sized(cards: list[Card]) -> list[Card]:
    """Cards on one table look about as large as each other, so a much smaller numeral is an index or a bit of art."""
    sizes = [card.height_px / NUMERAL_SHARE[card.kind] for card in cards]
    usual = median_high([size for size, card in zip(sizes, cards, strict=True) if card.sure] or [0])
    return [card for card, size in zip(cards, sizes, strict=True) if size > SMALLEST * usual]


def _settle(pyramid: Pyramid, found: dict[Pose, float]) -> dict[Pose, float]:
    """Centres, scales and levels each pose on its numeral; drops those with none, and merges those that agree."""
    said = _look(pyramid, list(found))
    card_chances = 1 - _softmax(said[:, SUIT])[:, 0]
    settled: dict[Pose, float] = {}
    for index in np.argsort(-card_chances)[: np.count_nonzero(card_chances > WORTH_A_LOOK)]:
        (pose, odds), (along, down, log_ratio, cos, sin) = list(found.items())[index], said[index, NUDGE].tolist()
        x, y = pose.beside(along, down)
        pose = Pose(x, y, pose.height * math.exp(log_ratio), pose.angle + math.atan2(sin, cos) / 2)
        pose = next(
            (other for other in settled if pose.covers(other) and abs(math.sin(pose.angle - other.angle)) < 0.2), pose
        )
        settled[pose] = max(odds, settled.get(pose, odds))
    return settled


def _look(pyramid: Pyramid, poses: list[Pose]) -> Singles:
    if not poses:
        return np.zeros((0, NUDGE.stop), np.float32)
    return run("reader", for_reader(np.stack([pyramid.crop(pose, NUMERAL_PX, CROP_PX) for pose in poses])))


def _chances(said: Singles) -> Singles:
    """Of each face. What goes to one that does not exist, such as a prize of 14, counts as no card."""
    return _softmax(said[:, SUIT])[:, _SUIT_OF] * _softmax(said[:, NUMBER])[:, _NUMBER_OF]


def _softmax(log_odds: Singles) -> Singles:
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)
