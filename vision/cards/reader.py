"""Reading the face-up cards in a picture."""

import math
from collections.abc import Sequence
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
CLEAR = 0.995  # a reading this likely needs no second opinion
NUMERAL_SHARE = {"bid": 0.36, "prize": 0.24, "fish": 0.23}  # of a card's length, roughly
SMALLEST = 0.4  # against the usual size of a card in the picture
# The last looks: both ways up and at two sizes, so that a reading is sure only if they all agree.
VIEWS = ((1.05, 0.0), (1.05, math.pi), (0.93, 0.0), (0.93, math.pi))

_SUIT_OF = [SUITS.index(face.suit) for face in FACES]
_NUMBER_OF = [abs(face.value) - 1 for face in FACES]


def read_cards(picture: Picture) -> list[Card]:
    """Every face-up card whose large numeral shows, from the top of the picture down."""
    pyramid = Pyramid(picture)
    proposed = find_numerals(pyramid)
    found, clear = _settle(pyramid, proposed)
    for pose, odds in proposed.items():
        # Among overlapping cards the finder may take a numeral's side for its foot.
        if odds > LIKELY and not any(_overlap(pose, other) for other in clear):
            found[pose._replace(angle=pose.angle + math.pi / 2)] = odds
    for _ in range(2):
        unclear = {pose: odds for pose, odds in found.items() if pose not in clear}
        settled, clear = _settle(pyramid, unclear, clear)
        found = {pose: found[pose] for pose in clear if pose in found} | settled
    views = [
        pose._replace(height=pose.height * zoom, angle=pose.angle + turn) for pose in found for zoom, turn in VIEWS
    ]
    chances = _chances(_look(pyramid, views)).reshape(len(found), len(VIEWS), len(FACES)).mean(axis=1)
    cards: dict[Pose, Card] = {}
    for (pose, odds), chance in sorted(zip(found.items(), chances, strict=True), key=lambda pair: -pair[1].max()):
        card = Card(FACES[chance.argmax()], pose[:2], pose.height, dict(zip(FACES, chance.tolist(), strict=True)))
        alone = not any(_overlap(pose, other) for other in cards)
        if alone and (card.sure or (odds > LIKELY and chance.sum() >= A_CARD and chance.max() >= A_GUESS)):
            cards[pose] = card
    return sorted(_full_sized(list(cards.values())), key=lambda card: card.px[::-1])


def _full_sized(cards: list[Card]) -> list[Card]:
    """Cards on one table look about as large as each other, so a much smaller numeral is an index or a bit of art."""
    sizes = [card.height_px / NUMERAL_SHARE[card.kind] for card in cards]
    usual = median_high([size for size, card in zip(sizes, cards, strict=True) if card.sure] or [0])
    return [card for card, size in zip(cards, sizes, strict=True) if size > SMALLEST * usual]


def _settle(
    pyramid: Pyramid, found: dict[Pose, float], clear: Sequence[Pose] = ()
) -> tuple[dict[Pose, float], list[Pose]]:
    """Centres, scales and levels each pose on its numeral; drops those with none, and merges those that agree.

    Also adds to the poses that read so clearly that nothing else near them needs a look.
    """
    said, places, clear = _look(pyramid, list(found)), list(found.items()), list(clear)
    card_chances, face_chances = 1 - _softmax(said[:, SUIT])[:, 0], _chances(said).max(axis=1)
    settled: dict[Pose, float] = {}
    for index in np.argsort(-face_chances):
        (pose, odds), (along, down, log_ratio, cos, sin) = places[index], said[index, NUDGE].tolist()
        x, y = pose.beside(along, down)
        pose = Pose(x, y, pose.height * math.exp(log_ratio), pose.angle + math.atan2(sin, cos) / 2)
        if card_chances[index] < WORTH_A_LOOK or any(_overlap(pose, other) for other in clear):
            continue
        if face_chances[index] > CLEAR:
            clear.append(pose)
        pose = next(
            (other for other in settled if pose.covers(other) and abs(math.sin(pose.angle - other.angle)) < 0.2), pose
        )
        settled[pose] = max(odds, settled.get(pose, odds))
    return settled, clear


def _overlap(first: Pose, second: Pose) -> bool:
    """Whether they are too close to be two numerals that both show."""
    return first.apart(second) < 0.75 * max(first.height, second.height)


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
