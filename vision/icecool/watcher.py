"""Frames in, calls out: finds the board, watches it, and finds it again if it is lost."""

import math
from typing import Literal

import cv2

from calibration.camera import XY
from calibration.detect import find_table, recognise
from calibration.errors import NoBoardError
from calibration.standard import ROOMS_MM
from calibration.table import Table
from rules.icecool.events import Event
from vision.frame import Frame
from vision.icecool.school import place
from vision.icecool.watch import Watch

SEARCH_S = 0.25  # between tries at finding the board
LOST_S = 0.4  # without a frame that could be held steady
AIMING_S = 2.0  # a camera that will not hold still is tried even so
REPEAT_S = 0.12  # editors and messengers raise a video's rate by showing pictures again
SAME_LEVELS = 9  # compression changes such a picture by less
SPARSE = 6  # every so many rows are compared: even at 540p a pawn covers two of them


class Watcher:
    """Give it every frame in order. Without a table it measures one from the frames.

    It sets OpenCV to use one thread.
    """

    def __init__(self, table: Table | None = None) -> None:
        cv2.setNumThreads(1)  # on pictures as small as the plan, its threads only take the decoder's core
        self._known = table
        self._watch: Watch | None = None
        self._trouble = NoBoardError(
            "No board was found, as there was no picture to look at. Try a longer video.",
            "살펴볼 화면이 없어 보드를 찾지 못했습니다. 더 긴 영상으로 해 보세요.",
        )
        self._now, self._began_at, self._searched_at = 0.0, math.inf, -math.inf
        self._playing = False
        self._last: Frame | None = None
        self._searched: Frame | None = None

    @property
    def table(self) -> Table | None:
        """A new object whenever the camera or a box has moved."""
        return self._watch.stage.table if self._watch else self._known

    @property
    def sight(self) -> Literal["searching", "watching", "lost"]:
        if self._watch is None:
            return "searching"
        return "lost" if self._now - self._watch.stage.scene.t > LOST_S else "watching"

    @property
    def pawns(self) -> dict[str, XY]:
        """Where each pawn on the board was last seen."""
        pawns = self._watch.play.pawns if self._watch else []
        return {p.colour: place(p.last.place_mm) for p in pawns if p.home and p.last}

    @property
    def moving(self) -> bool:
        """Whether a flick is under way."""
        return self._watch is not None and self._watch.play.flick is not None

    def see(self, frame: Frame) -> list[Event]:
        """The calls that this frame settles."""
        self._began_at = min(self._began_at, frame.t)
        if self._repeats(frame):
            return []
        self._now, last, self._last = frame.t, self._last, frame
        fits = self._watch is not None and frame.size == self._watch.stage.table.camera.size
        events = self._watch.see(frame) if self._watch and fits else []
        self._playing |= self.moving
        if frame.t - self._searched_at >= SEARCH_S and (self.sight != "watching" or self._being_built(frame)):
            steady = last is not None and _changed(frame, last) < 0.25
            if steady or frame.t - max(self._searched_at, self._began_at) > AIMING_S:
                events += self._search(frame)
        return events

    def finish(self) -> list[Event]:
        """The calls still owed when the frames end."""
        if self._watch is None:
            raise self._trouble
        return self._watch.finish(self._now)

    def _search(self, frame: Frame) -> list[Event]:
        self._searched_at, self._searched, picture = frame.t, frame, frame.bgr()
        try:
            table = find_table([picture]) if self.sight == "watching" else recognise(self.table, [picture])
        except NoBoardError as trouble:
            self._trouble = trouble
            return []
        if self.sight == "watching" and self.table and len(table.doors) <= len(self.table.doors):
            return []
        old, self._watch = self._watch, Watch(table, frame, picture)
        return (old.finish(frame.t, sure=False) if old else []) + self._watch.begin(old)

    def _being_built(self, frame: Frame) -> bool:
        """Before play starts on a small school, a change anywhere in the picture may be another box."""
        if self._playing or self._known or not self.table or len(self.table.rooms) >= len(ROOMS_MM):
            return False
        return self._searched is not None and _changed(frame, self._searched) > 0.03

    def _repeats(self, frame: Frame) -> bool:
        """Whether a pawn in full run seems to stand still, as it does when a picture is shown again."""
        last, pawns = self._last, self._watch.play.pawns if self._watch else []
        if not last or frame.t - last.t > REPEAT_S or not any(pawn.speed_mm_s > 100 for pawn in pawns):
            return False
        return frame.size == last.size and cv2.norm(frame.y[::SPARSE], last.y[::SPARSE], cv2.NORM_INF) < SAME_LEVELS


def _changed(frame: Frame, other: Frame) -> float:
    """The share of the picture that differs, seen from afar."""
    now, then = (cv2.resize(each.y, (80, 45), interpolation=cv2.INTER_AREA) for each in (frame, other))
    return float((cv2.absdiff(now, then) > 6).mean())
