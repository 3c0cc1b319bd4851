"""A source read in real time: frames wait in line while the referee is busy, and a lost camera is found again."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from queue import Empty, SimpleQueue
from threading import Event, Thread

import cv2
import numpy as np

from vision.frame import Frame, Plane
from vision.sources.source import Source
from vision.sources.trouble import Fault, Trouble

BACKLOG_BYTES = 400_000_000  # two seconds of 1080p60, ten of 720p30
BEHIND_S = 0.5  # a camera's frames in which nothing moves are thinned out once this much is waiting
THINNED_STEP_S = 0.1
MOVED = 16  # grey levels, in a patch smaller than a pawn
SILENT_S = 2.0
REPEATING_S = 10.0  # long, since an encoder repeats a still picture exactly until its next key frame
RETRY_S = 1.0
TICK_S = 0.1


class Feed:
    """Iterate on the main thread, where macOS needs a camera to be opened. None stands for a moment with no frame.

    Times run on through a loss. A file is played at its own pace, and then the feed ends.
    """

    def __init__(self, source: Source, on_start: Callable[[], None] = lambda: None) -> None:
        self.source, self._on_start = source, on_start
        self.trouble: Trouble | None = None
        self.skipped = 0  # still frames left out in order to catch up
        self._times = deque([0.0], maxlen=60)  # of the newest frames to arrive
        self._taken_s = 0.0
        self._arrived_at: float | None = None
        self._stale: bytes | None = None

    @property
    def fps(self) -> float:
        """What really arrives."""
        times = list(self._times)
        return (len(times) - 1) / (times[-1] - times[0]) if times[-1] > times[0] else 0.0

    @property
    def behind_s(self) -> float:
        return self._times[-1] - self._taken_s

    def __iter__(self) -> Generator[Frame | None, None, None]:
        while True:
            try:
                yield from self._connection()
                return
            except Trouble as trouble:
                self.trouble = trouble
            for _ in range(round(RETRY_S / TICK_S)):
                yield None
                time.sleep(TICK_S)

    def _connection(self) -> Iterator[Frame | None]:
        frames = iter(self.source)
        first = next(frames)
        waiting: SimpleQueue[Frame | Exception | None] = SimpleQueue()
        unwanted = Event()
        if self._arrived_at is None:
            self._on_start()
        reader = Thread(target=self._read, args=(first, frames, waiting, unwanted), name="feed", daemon=True)
        reader.start()
        try:
            while True:
                try:
                    item = waiting.get(timeout=TICK_S)
                except Empty:
                    if self.source.live and self._arrived_at and time.monotonic() - self._arrived_at > SILENT_S:
                        self.trouble = Trouble(Fault.FROZEN, self.source.name)
                    yield None
                    continue
                if item is None:
                    return
                if isinstance(item, Exception):
                    raise item
                self._taken_s = item.t
                yield item
        finally:
            unwanted.set()
            reader.join(1.0)

    def _read(
        self,
        first: Frame,
        frames: Generator[Frame, None, None],
        waiting: SimpleQueue[Frame | Exception | None],
        unwanted: Event,
    ) -> None:
        began_at = time.monotonic()
        zero_s = self._times[-1] + (began_at - self._arrived_at if self._arrived_at else 0.0)
        self._times = deque([zero_s], maxlen=self._times.maxlen)
        self._taken_s = zero_s
        room = BACKLOG_BYTES // (first.y.size * 3 // 2)
        arriving = (replace(frame, t=zero_s + frame.t) for frame in chain([first], frames))
        try:
            with closing(frames):
                for frame in self._thinned(self._unfrozen(arriving)) if self.source.live else arriving:
                    if not self.source.live:
                        unwanted.wait(began_at + frame.t - zero_s - time.monotonic())
                    while waiting.qsize() >= room and not unwanted.wait(0.005):
                        pass
                    if unwanted.is_set():
                        return
                    self._times.append(frame.t)
                    self._arrived_at = time.monotonic()
                    waiting.put(frame)
            waiting.put(None)
        except Exception as error:
            waiting.put(error)

    def _unfrozen(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        """An unplugged camera may repeat its last picture for ever; a real one is never twice the same."""
        changed_s = None
        for frame in frames:
            sample = frame.y[::16, ::16].tobytes()
            if sample != self._stale:
                self.trouble, self._stale, changed_s = None, sample, frame.t
            elif changed_s is None:
                changed_s = frame.t
            elif frame.t - changed_s > REPEATING_S:
                raise Trouble(Fault.FROZEN, self.source.name)
            yield frame

    def _thinned(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        kept: tuple[float, Plane] | None = None
        for frame in frames:
            if self.behind_s < BEHIND_S:
                kept = None
            else:
                small = _small(frame)
                if kept and frame.t - kept[0] < THINNED_STEP_S and cv2.norm(small, kept[1], cv2.NORM_INF) < MOVED:
                    self.skipped += 1
                    self._times.append(frame.t)  # it did arrive: the camera is not slow
                    continue
                kept = frame.t, small
            yield frame


def _small(frame: Frame) -> Plane:
    """Brightness and both colour planes, in patches of 8 pixels: blue on ice may differ in colour alone."""
    rows, columns = (side // 8 for side in frame.y.shape)
    cut = [plane[: rows * n, : columns * n] for plane, n in ((frame.y, 8), (frame.u, 4), (frame.v, 4))]
    small = [cv2.resize(plane, (columns, rows), interpolation=cv2.INTER_AREA) for plane in cut]
    return np.asarray(np.vstack(small), np.uint8)
