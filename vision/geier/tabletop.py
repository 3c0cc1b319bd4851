"""Following cards from one look at the table to the next."""

import math
from dataclasses import dataclass

import numpy as np

from calibration.camera import Floats
from vision.cards.card import FACES, Card, Face

STILL = 0.2  # how far a numeral may seem to move between two looks, as a share of its height
CARRY_S = 3.0  # a card that turns up elsewhere within this time is the same card
BREAK_S = 3.0
MEMORY_S = 120.0
LOOKS_AVERAGED = 8
POSSIBLE = 0.1  # a face with this chance may be the card's


@dataclass(eq=False)
class Lying:
    """A card that has lain still on the table."""

    card: Card  # as it was last read
    chances: Floats  # of each of FACES, over its recent looks
    since: float
    last_seen: float
    looks: int = 1
    spent: bool = False  # it was there when a round was called, so it belongs to no later one

    @property
    def face(self) -> Face:
        return FACES[self.chances.argmax()]

    def is_still(self, card: Card) -> bool:
        """Judged by all its looks: one poor look at a new card must not make it a card that lies buried there."""
        alike = card.chances.get(self.face, 0.0) > POSSIBLE or self.chances[FACES.index(card.face)] > 2 / LOOKS_AVERAGED
        return bool(alike) and _same_place(card, self.card)

    def read_again(self, t: float, card: Card) -> None:
        self.looks = min(self.looks + 1, LOOKS_AVERAGED)
        self.chances += (_chances(card) - self.chances) / self.looks
        self.card, self.last_seen = card, t


class Tabletop:
    def __init__(self) -> None:
        self.lying: list[Lying] = []  # also those that have gone, for a while
        self.t = -math.inf  # of the last look
        self.watched_since = -math.inf  # without a break
        self._before: list[Card] = []

    def look(self, t: float, cards: list[Card]) -> None:
        if t - self.t > BREAK_S:
            self.watched_since = t
        still = [card for card in cards if any(_unmoved(card, before) for before in self._before)]
        unseen = [lying for lying in self.lying if t - lying.last_seen < MEMORY_S]
        seen, arrived = [], []
        for card in still:
            if same := next((lying for lying in unseen if lying.is_still(card)), None):
                same.read_again(t, card)
                unseen.remove(same)
                seen.append(same)
            else:
                arrived.append(card)
        for card in arrived:
            carried = (lying for lying in unseen if lying.face == card.face and t - lying.last_seen < CARRY_S)
            if same := next(carried, None):
                same.read_again(t, card)
                unseen.remove(same)
            seen.append(same or Lying(card, _chances(card), since=self.t, last_seen=t))
        self.lying, self.t, self._before = seen + unseen, t, cards

    def shows(self, lying: Lying) -> bool:
        return lying.last_seen == self.t


def _chances(card: Card) -> Floats:
    return np.array([card.chances.get(face, 0.0) for face in FACES])


def _unmoved(card: Card, before: Card) -> bool:
    """In the same place, and not plainly another card laid on top."""
    alike = card.chances.get(before.face, 0.0) > POSSIBLE or before.chances.get(card.face, 0.0) > POSSIBLE
    return alike and _same_place(card, before)


def _same_place(card: Card, before: Card) -> bool:
    return math.dist(card.px, before.px) < STILL * card.height_px
