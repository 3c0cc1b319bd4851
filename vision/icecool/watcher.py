"""Frames in, calls out: finds the board, watches it, and finds it again if it is lost."""

from typing import Literal

from calibration.camera import XY
from calibration.detect import find_table, refit
from calibration.errors import NoBoardError
from calibration.table import Table
from rules.icecool.events import Event
from vision.frame import Frame
from vision.icecool.run import place
from vision.icecool.watch import Watch


class Watcher:
    def __init__(self, table: Table | None = None) -> None:
        self.table = table
        self.sight: Literal["searching", "watching", "lost"] = "searching"
        self._watch: Watch | None = None
        self._now = 0.0

    @property
    def pawns(self) -> dict[str, XY]:
        """Where each pawn on the board was last seen."""
        pawns = self._watch.play.pawns if self._watch else []
        seen = {pawn.colour: pawn.trail.tip.sighting if pawn.trail else pawn.home for pawn in pawns if pawn.home}
        return {colour: place(sighting.place_mm) for colour, sighting in seen.items()}

    @property
    def moving(self) -> bool:
        return self._watch is not None and self._watch.play.flick is not None

    def see(self, frame: Frame) -> list[Event]:
        self._now = frame.t
        if self._watch is None:
            try:
                self.table = refit(self.table, [frame.bgr()]) if self.table else find_table([frame.bgr()])
            except NoBoardError:
                return []
            self._watch, self.sight = Watch(self.table, frame), "watching"
        return self._watch.see(frame)

    def finish(self) -> list[Event]:
        if self._watch is None:
            raise NoBoardError("No board was found.")
        return self._watch.stamped(self._watch.play.finish(self._now), self._now)
