"""What the calibration page works on: one still picture, the table as it now stands, and the practice lap."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

from calibration.camera import XY
from calibration.detect import find_table
from calibration.errors import CalibrationError, NoBoardError
from calibration.guided import from_corners
from calibration.light import relit, white_for
from calibration.marks import Marks, from_marks
from calibration.pawns import teach_colour
from calibration.table import Corners, Table
from calibration.view import still
from referee.setting_up import GLANCE_FRAMES, GLANCE_STEP_S, Look
from rules.icecool.events import Kind
from vision.frame import Frame
from vision.icecool.watcher import Watcher
from vision.sources import Photo, Source
from vision.sources.feed import TICK_S, Feed

Keep = Callable[[Table], Path | None]  # saves a table, and names its file if the user will need that


@dataclass
class Lap:
    """The rulebook's practice lap, watched just as a game would be."""

    watcher: Watcher
    passed: list[int] = field(default_factory=list)  # doors, in order
    pawns: dict[str, XY] = field(default_factory=dict)
    ended: bool = False


class Workbench:
    """`watch` belongs on the main thread; the rest is called from the page, under `lock`."""

    def __init__(self, source: Source, look: Look, keep: Keep) -> None:
        self.source, self.picture, self.table = source, look.picture, look.table
        self.lock, self.feed = Lock(), Feed(source)
        self.recent: deque[Frame] = deque(maxlen=GLANCE_FRAMES)
        self.frame: Frame | None = None
        self.lap: Lap | None = None
        self.finished = False
        self._keep, self._taught = keep, look.table

    @property
    def can_lap(self) -> bool:
        return not isinstance(self.source, Photo)

    def needed(self) -> Table:
        if self.table is None:
            raise CalibrationError(
                "There is no table yet. Mark the school first.", "아직 테이블이 없습니다. 학교부터 표시하세요."
            )
        return self.table

    def look_again(self) -> None:
        """Finds the table afresh; from a camera, in a new picture."""
        frames = list(self.recent)
        if frames:
            self.picture = still([frame.bgr() for frame in frames if frame.size == frames[-1].size])
        try:
            self._take(find_table([self.picture]))
        except NoBoardError:
            self.table = None

    def guide(self, corners_px: Corners) -> None:
        self._take(from_corners(corners_px, self.picture))

    def mark(self, marks: Marks, snap: bool) -> None:
        self._take(from_marks(marks, self.picture, snap))

    def teach(self, name: str, px: XY) -> None:
        self.table = self._taught = teach_colour(self.needed(), self.picture, name, px)

    def practise(self, on: bool) -> None:
        self.lap = Lap(Watcher(self.needed())) if on and self.can_lap else None

    def accept(self) -> Path | None:
        path = self._keep(self.needed())
        self.finished = True
        return path

    def _take(self, table: Table) -> None:
        """Pawn colours outlast any change to the rooms."""
        colours = relit(self._taught or table, white_for(table, self.picture)).colours
        self.table = table.model_copy(update={"colours": colours})

    def watch(self) -> None:
        """Until `finished`: reads a camera all the time, and plays a video from its start for each lap."""
        while not self.finished:
            lap = self.lap
            if self.source.live or (lap and not lap.ended):
                self._follow(lap)
            else:
                time.sleep(TICK_S)

    def _follow(self, played_for: Lap | None) -> None:
        self.feed = Feed(self.source)
        with closing(iter(self.feed)) as frames:
            for frame in frames:
                lap = self.lap
                if self.finished or not (self.source.live or lap is played_for):
                    return
                if frame is None:
                    continue
                self.frame = frame
                if self.source.live and (not self.recent or frame.t >= self.recent[-1].t + GLANCE_STEP_S):
                    self.recent.append(frame)
                if lap:
                    passes = (event for event in lap.watcher.see(frame) if event.kind is Kind.PASS)
                    lap.passed += [event.door for event in passes if event.door is not None]
                    lap.pawns = lap.watcher.pawns  # the page must not ask it in mid-frame
        if played_for:
            played_for.ended = True
