"""What the reader says of a place in a picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.cards.card import FACES
from vision.cards.networks import CROP_PX, NO_SUIT, NUDGE, NUMBER, NUMERAL_PX, READER, SUIT, SUITS, for_reader
from vision.cards.pyramid import Pose, Pyramid
from vision.network import Singles, run

_SUIT_OF = [SUITS.index(face.suit) for face in FACES]
_NUMBER_OF = [abs(face.value) - 1 for face in FACES]


class Look(NamedTuple):
    numeral: float  # the chance that a card's numeral is there, however askew
    chances: Singles  # of each of FACES; none is likely unless the numeral was centred and level
    better: Pose  # where to look next


def look(pyramid: Pyramid, poses: Sequence[Pose]) -> list[Look]:
    if not poses:
        return []
    said = run(READER, for_reader(np.stack([pyramid.crop(pose, NUMERAL_PX, CROP_PX) for pose in poses])))
    suits, numbers = _softmax(said[:, SUIT]), _softmax(said[:, NUMBER])
    # What goes to a face that does not exist, such as a prize of 14, counts as no card.
    chances = suits[:, _SUIT_OF] * numbers[:, _NUMBER_OF]
    return [
        Look(1 - float(suit[NO_SUIT]), chance, _nudged(pose, *nudge))
        for pose, suit, chance, nudge in zip(poses, suits, chances, said[:, NUDGE].tolist(), strict=True)
    ]


def _nudged(pose: Pose, along: float, down: float, log_ratio: float, cos: float, sin: float) -> Pose:
    return Pose(*pose.beside(along, down), pose.height * math.exp(log_ratio), pose.angle + math.atan2(sin, cos) / 2)


def _softmax(log_odds: Singles) -> Singles:
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)
