"""Hol's der Geier in live play."""

from collections.abc import Sequence
from dataclasses import asdict

from referee.geier.match import GeierMatch
from referee.match import Json, Line
from rules.geier.events import PRIZE, Reveal
from vision.frame import Frame
from vision.geier.watcher import Watcher


class GeierLookout:
    least_fps = 0  # cards lie still
    action = False  # nothing in this game is worth a replay

    def __init__(self, match: GeierMatch) -> None:
        self._match = match
        self._players = match.players
        self._watcher = Watcher(self._players or None)
        self._followed = -1  # the length of the journal when the watcher was last told the rounds

    def see(self, frame: Frame) -> list[Reveal]:
        return self._watcher.see(frame)

    def finish(self) -> list[Reveal]:
        return self._watcher.finish()

    def tell(self, events: Sequence[Reveal]) -> list[Line]:
        match = self._match
        lines = match.see(events)
        if self._followed != len(match.journal.entries):
            self._followed = len(match.journal.entries)
            if match.setup.players and set(match.players) != set(self._players):
                self._watcher = Watcher(match.players)
            self._players = match.players
            self._watcher.follow(match.reveals)
        return lines

    def as_json(self, event: Reveal) -> Json:
        return {"kind": "round", **asdict(event), "sure": event.sure}

    def scene(self) -> Json:
        """The cards of the round in hand that lie face up."""
        showing = self._watcher.showing
        return {"showing": {PRIZE: showing.prize, **showing.bids}}
