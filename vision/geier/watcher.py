"""Frames in, each round's cards out."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from rules.geier.events import Reveal
from vision.cards.card import Card
from vision.cards.reader import read_cards
from vision.frame import Frame, Plane
from vision.geier.rounds import Rounds
from vision.geier.tabletop import Tabletop

LOOK_S = 0.19  # a card must lie still for two looks
REREAD_S = 2.0  # even if nothing seems to have changed
THUMBNAIL_PX = 480
CHANGE = 14  # in grey levels; more than the noise of a dim room
REACH = 1.5  # how far round a numeral nothing may move, in its heights


class Watcher:
    """Watches a game between the given colours, or with None, between those that bid in the first round."""

    def __init__(self, colours: Sequence[str] | None) -> None:
        self.cards: list[Card] = []  # as last read
        self._table = Tabletop()
        self._rounds = Rounds(self._table, colours)
        self._looked_t = self._read_t = -math.inf
        self._read_thumbnail: Plane = np.zeros((0, 0), np.uint8)

    @property
    def showing(self) -> Reveal:
        """The round in hand so far."""
        return self._rounds.reveal(self._rounds.gather())

    def follow(self, rounds: Sequence[Reveal]) -> None:
        """Takes the rounds as the players have them, after a resumed game, a tap, a correction or an undo."""
        self._rounds.follow(rounds)

    def see(self, frame: Frame) -> list[Reveal]:
        if frame.t - self._looked_t < LOOK_S:
            return []
        self._looked_t, shrink = frame.t, THUMBNAIL_PX / max(frame.size)
        thumbnail = np.asarray(cv2.resize(frame.y, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.uint8)
        same_size = thumbnail.shape == self._read_thumbnail.shape
        changed = cv2.absdiff(thumbnail, self._read_thumbnail if same_size else ~thumbnail) > CHANGE
        places = np.argwhere(changed)[:, ::-1] / shrink
        if len(places) > 3 or frame.t - self._read_t >= REREAD_S:
            self.cards, self._read_t, self._read_thumbnail = read_cards(frame.bgr()), frame.t, thumbnail
        self._table.look(frame.t, self.cards)
        near = (
            np.hypot(*(places - bid.lying.card.px).T) < REACH * bid.lying.card.height_px
            for bid in self._rounds.gather().bids
        )
        reveal = self._rounds.call(hands_away=not any(np.count_nonzero(moved) > 3 for moved in near))
        return [reveal] if reveal else []

    def finish(self) -> list[Reveal]:
        """Whatever had not yet been called when the video ended."""
        return list(iter(lambda: self._rounds.call(hands_away=True, last_look=True), None))
