"""Telling the cards that have just been turned up from those already played.

No card is played twice, so a card's face says whether it is a discard or a prize already won, wherever it lies.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from rules.geier.events import PRIZE, Reveal
from vision.cards.card import FACES, SURE, Face
from vision.geier.tabletop import Lying, Tabletop

# How likely a face is to be lying where a card was read, against one that has not been played yet.
BURIED = 0.1  # played before the last round, so that it is probably under other cards
ELSEWHERE = 0.01  # plainly lying somewhere else
NOT_IN_PLAY = 0.05  # a fish, or nobody's colour
WORTH_ASKING = 0.5  # the least chance that a card is an unplayed one


class Fresh(NamedTuple):
    """A card that has not been played before."""

    face: Face
    sure: bool
    lying: Lying

    @property
    def slot(self) -> str:
        return slot_of(self.face)

    @property
    def since(self) -> float:
        return self.lying.since


def slot_of(face: Face) -> str:
    """What it stands for in a round: a colour's bid, or the prize."""
    return face.colour or face.kind


def faces_of(rounds: Sequence[Reveal]) -> set[Face]:
    bids = {Face("bid", value, colour) for played in rounds for colour, value in played.bids.items() if value}
    return bids | {Face("prize", played.prize) for played in rounds if played.prize}


def unplayed(slots: Collection[str], rounds: Sequence[Reveal]) -> list[Face]:
    played = faces_of(rounds)
    return [face for face in FACES if slot_of(face) in slots and face not in played]


def fresh_cards(table: Tabletop, colours: Collection[str], rounds: Sequence[Reveal]) -> list[Fresh]:
    """In the order in which they were turned up."""
    left, on_top, played = set(unplayed({*colours, PRIZE}, rounds)), faces_of(rounds[-1:]), faces_of(rounds)
    is_left = np.array([face in left for face in FACES])
    prior = np.array(
        [1 if face in left or face in on_top else BURIED if face in played else NOT_IN_PLAY for face in FACES]
    )
    cards = [lying for lying in table.lying if not lying.remnant]
    plain = {int(lying.chances.argmax()): lying for lying in cards if table.shows(lying) and lying.sure}
    fresh = []
    for lying in cards:
        odds = lying.chances * prior
        if table.shows(lying):
            odds[[index for index, other in plain.items() if other is not lying]] *= ELSEWHERE
        no_card = max(1 - lying.chances.sum(), 0)
        chances = odds * is_left / (odds.sum() + no_card)
        if chances.sum() >= WORTH_ASKING:
            card = Fresh(FACES[chances.argmax()], bool(chances.max() >= SURE), lying)
            # After an undo the same prize is played for again.
            if not lying.spent or (card.slot == PRIZE and table.shows(lying)):
                fresh.append(card._replace(sure=card.sure and not lying.spent))
    return sorted(fresh, key=lambda card: card.since)
