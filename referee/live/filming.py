"""Keeping pictures: the whole game if asked, and always the last few flicks, for replays."""

import secrets
from collections import deque
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

import av

from referee.live.heap import release_freed_memory
from vision.frame import Frame
from vision.mp4 import Mp4Writer

BACKLOG_BYTES = 300_000_000
RUN_UP_S = 0.6  # every frame of this, since a flick is called a little after it begins
LEAD_IN_S, LEAD_IN_STEP_S = 2.0, 0.2  # and a few before, from which `replay` learns the still board
RUN_OUT_S = 0.4
LONGEST_TAKE_S = 12.0
TAKES_KEPT = 20
ENCODER_THREADS = 2  # each holds pictures of its own, and a large processor would get dozens


class Film:
    """A video being written on a thread of its own, so that a slow or full disk never holds up a call."""

    def __init__(self, path: Path, first: Frame, fps: float, *, growing: bool = False) -> None:
        self.path = path
        self.start_s = self.end_s = first.t
        self.failed = self.whole = False
        self._room = BACKLOG_BYTES // (first.y.size * 3 // 2)
        self._waiting: SimpleQueue[Frame | None] = SimpleQueue()
        self._writer = Thread(target=self._write, args=(first.size, fps or 30.0, growing), name="film", daemon=True)
        self._writer.start()

    def add(self, frame: Frame) -> None:
        self.end_s = frame.t
        if not self.failed and self._waiting.qsize() < self._room:
            self._waiting.put(replace(frame, t=frame.t - self.start_s))

    def end(self, *, wait: bool = False) -> None:
        self._waiting.put(None)
        if wait:
            self._writer.join()

    def _write(self, size: tuple[int, int], fps: float, growing: bool) -> None:
        try:
            self._encode(size, fps, growing)
            self.whole = True
        except (OSError, av.FFmpegError):
            self.failed, self._waiting = True, SimpleQueue()
        release_freed_memory()

    def _encode(self, size: tuple[int, int], fps: float, growing: bool) -> None:
        crf = 24 if growing else 18
        with Mp4Writer(
            self.path, size, fps, crf=crf, preset="ultrafast", growing=growing, threads=ENCODER_THREADS
        ) as video:
            for frame in iter(self._waiting.get, None):
                video.write(frame)


class Takes:
    """A short film of each flick. Between flicks nothing is encoded."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._run_up: deque[Frame] = deque()
        self._lead_in: deque[Frame] = deque(maxlen=round(LEAD_IN_S / LEAD_IN_STEP_S))
        self._rolling: Film | None = None
        self._action_s = 0.0
        self.films: deque[Film] = deque()

    def see(self, frame: Frame, action: bool, fps: float) -> None:
        self._run_up.append(frame)
        while self._run_up[0].t < frame.t - RUN_UP_S:
            older = self._run_up.popleft()
            if not self._lead_in or older.t >= self._lead_in[-1].t + LEAD_IN_STEP_S:
                self._lead_in.append(older)
        if action:
            self._action_s = frame.t
        if self._rolling:
            self._rolling.add(frame)
            if frame.t > min(self._action_s + RUN_OUT_S, self._rolling.start_s + LONGEST_TAKE_S):
                self.cut()
        elif action:
            self._roll(fps)

    def cut(self, *, wait: bool = False) -> None:
        if self._rolling:
            self._rolling.end()
            self._rolling = None
        for film in self.films if wait else ():
            film.end(wait=True)

    def clear(self) -> None:
        self._run_up.clear()
        self._lead_in.clear()
        while self.films:
            self._discard_oldest()

    def _roll(self, fps: float) -> None:
        since_s = self._run_up[0].t - 2 * LEAD_IN_S  # not from before a camera was lost
        frames = [frame for frame in (*self._lead_in, *self._run_up) if frame.t >= since_s]
        self._rolling = Film(self._folder / f"{secrets.token_hex(8)}.mp4", frames[0], fps)
        for frame in frames:
            self._rolling.add(frame)
        self.films.append(self._rolling)
        if len(self.films) > TAKES_KEPT:
            self._discard_oldest()

    def _discard_oldest(self) -> None:
        with suppress(OSError):  # Windows refuses while a page is reading it
            self.films.popleft().path.unlink()
