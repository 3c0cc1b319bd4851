"""Following cards from one look at the table to the next."""

import math
from dataclasses import dataclass

import numpy as np

from calibration.camera import Floats
from vision.cards.card import FACES, SURE, Card, Face

# In heights of a numeral, which on a bid is about 30 mm:
STILL = 0.2  # how far it may seem to move between two looks
DIGIT = 0.4  # from its middle to that of either digit
COVER = 1.25  # to that of a card that hides it: half a card's width and half its own
OVERLAP = 2.5  # to that of a card whose edge can reach it

CARRY_S = 3.0  # a card that turns up elsewhere within this time is the same card
TOGETHER_S = 1.0  # cards that turn up closer together than this are in no known order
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
    placed: float  # when it came to lie where it now does
    last_seen: float
    looks: int = 1
    spent: bool = False  # it was there when a round was called, so it belongs to no later one
    buried: bool = False  # another was laid on it, so whatever shows there later is not this card
    remnant: bool = False  # it is only what still shows of a card, such as the 2 of a 12 in a fanned pile

    @property
    def face(self) -> Face:
        return FACES[self.chances.argmax()]

    @property
    def sure(self) -> bool:
        return bool(self.chances.max() >= SURE)

    def is_still(self, card: Card) -> bool:
        """Judged by all its looks: one poor look at a new card must not make it a card that lies buried there."""
        alike = card.chances.get(self.face, 0.0) > POSSIBLE or self.chances[FACES.index(card.face)] > 2 / LOOKS_AVERAGED
        return bool(alike) and not self.buried and _within(STILL, card, self.card)

    def has_become(self, card: Card, since: float) -> bool:
        """Whether it was carried there. Print on the cloth may pass for a card, but never becomes a plain one."""
        no_card = self.remnant or (self.spent and not self.sure and card.sure)
        return self.face == card.face and 0 < since - self.last_seen < CARRY_S and not no_card

    def read_again(self, t: float, card: Card) -> None:
        self.looks = min(self.looks + 1, LOOKS_AVERAGED)
        self.chances += (_chances(card) - self.chances) / self.looks
        self.placed = self.placed if _within(COVER, card, self.card) else t
        self.card, self.last_seen, self.buried = card, t, False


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
            if same := next((lying for lying in unseen if lying.has_become(card, self.t)), None):
                same.read_again(t, card)
                unseen.remove(same)
            seen.append(same or Lying(card, _chances(card), since=self.t, placed=t, last_seen=t))
            for lying in unseen:
                lying.buried |= card.sure and _within(COVER, card, lying.card)
        self.lying, self.t, self._before = seen + unseen, t, cards
        for lying in seen:
            lying.remnant |= t - lying.since < TOGETHER_S and any(self._is_left_of(lying, old) for old in unseen)

    def shows(self, lying: Lying) -> bool:
        return lying.last_seen == self.t

    def _is_left_of(self, new: Lying, old: Lying) -> bool:
        """Whether one turned up where the other had just been, as a third card was laid across that place."""
        replaces = 0 <= new.since - old.last_seen < CARRY_S and _within(DIGIT, new.card, old.card)
        part_of = not new.sure or (new.face.suit == old.face.suit and str(new.face.value) in str(old.face.value))
        laid = (other for other in self.lying if other is not new and other.sure and other.placed > old.last_seen)
        return replaces and part_of and any(_within(OVERLAP, other.card, old.card) for other in laid)


def _chances(card: Card) -> Floats:
    return np.array([card.chances.get(face, 0.0) for face in FACES])


def _unmoved(card: Card, before: Card) -> bool:
    """In the same place, and not plainly another card laid on top."""
    alike = card.chances.get(before.face, 0.0) > POSSIBLE or before.chances.get(card.face, 0.0) > POSSIBLE
    return alike and _within(STILL, card, before)


def _within(heights: float, card: Card, other: Card) -> bool:
    return math.dist(card.px, other.px) < heights * card.height_px
