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
A_CARD = 0.5
NUMERAL_SHARE = {"bid": 0.36, "prize": 0.24, "fish": 0.23}  # of a card's length, roughly
SMALLEST = 0.4  # against the usual size of a card in the picture
# The last looks: both ways up and at two sizes, so that a reading is sure only if they all agree.
VIEWS = ((1.05, 0.0), (1.05, math.pi), (0.93, 0.0), (0.93, math.pi))

_SUIT_OF = [SUITS.index(face.suit) for face in FACES]
_NUMBER_OF = [abs(face.value) - 1 for face in FACES]


def read_cards(picture: Picture) -> list[Card]:
    """Every face-up card whose large numeral shows, from the top of the picture down."""
    pyramid = Pyramid(picture)
    poses = find_numerals(pyramid)
    for _ in range(2):
        poses = _settle(pyramid, poses)
    views = [
        pose._replace(height=pose.height * zoom, angle=pose.angle + turn) for pose in poses for zoom, turn in VIEWS
    ]
    chances = _chances(_look(pyramid, views)).reshape(len(poses), len(VIEWS), len(FACES)).mean(axis=1)
    cards = [
        Card(FACES[chance.argmax()], (pose.x, pose.y), pose.height, dict(zip(FACES, chance.tolist(), strict=True)))
        for pose, chance in zip(poses, chances, strict=True)
        if chance.sum() >= A_CARD
    ]
    return sorted(_full_sized(cards), key=lambda card: card.px[::-1])


def _full_sized(cards: list[Card]) -> list[Card]:
    """Cards on one table look about as large as each other, so a much smaller numeral is an index or a bit of art."""
    sizes = [card.height_px / NUMERAL_SHARE[card.kind] for card in cards]
    usual = median_high([size for size, card in zip(sizes, cards, strict=True) if card.sure] or [0])
    return [card for card, size in zip(cards, sizes, strict=True) if size > SMALLEST * usual]


def _settle(pyramid: Pyramid, poses: list[Pose]) -> list[Pose]:
    """Centres, scales and levels each pose on its numeral; drops those with none, and all but one on each."""
    said = _look(pyramid, poses)
    card_chances = 1 - _softmax(said[:, SUIT])[:, 0]
    settled: list[Pose] = []
    for index in np.argsort(-card_chances):
        pose, (along, down, log_ratio, cos, sin) = poses[index], said[index, NUDGE].tolist()
        x, y = pose.beside(along, down)
        pose = Pose(x, y, pose.height * math.exp(log_ratio), pose.angle + math.atan2(sin, cos) / 2)
        if card_chances[index] > WORTH_A_LOOK and all(pose.apart(other) > 0.55 * other.height for other in settled):
            settled.append(pose)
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
