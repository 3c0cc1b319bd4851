"""The camera's side of live play: every frame goes to the game's lookout, and what it sees to the session."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from referee.live.filming import Film, Takes
from referee.live.lookout import Lookout
from referee.live.session import Session
from referee.match import Footage, Json, Match
from vision.frame import Frame
from vision.sources import Source
from vision.sources.feed import Feed

STATUS_EVERY_S = 0.1
PAUSE_S = 10.0  # on a match's clock, between what it has seen and a new start
OUTAGE_S = 1.0  # after this long unseen the table is looked at afresh, so that a change is no flick
BEHIND_S = 1.0


@dataclass
class Watch:
    """One match watched through one camera."""

    match: Match
    lookout: Lookout
    size: tuple[int, int]
    shift_s: float  # from the feed's clock to the match's
    recording: Film | None


class Eye:
    """`run` belongs on the main thread. Other threads may read the attributes, and set `source`."""

    def __init__(
        self,
        session: Session,
        source: Source | None,
        make_lookout: Callable[[Match, Source], Lookout],
        folder: Path,
        *,
        record: bool = False,
    ) -> None:
        self.session, self.source, self.folder = session, source, folder
        self.frame: Frame | None = None
        self.feed: Feed | None = None
        self.status: Json = {"camera": {"name": source and source.name, "state": "starting"}, "scene": {}, "takes": []}
        self.stopped = False
        self._make_lookout, self._record = make_lookout, record
        self._watch: Watch | None = None
        self._takes = Takes(folder)
        self._status_at = 0.0

    def run(self, on_start: Callable[[], None] = lambda: None) -> None:
        """Until a video ends, or `stopped` is set."""
        try:
            while not self.stopped:
                if self.source is None:
                    self._report({"name": None, "state": "off"})
                    time.sleep(STATUS_EVERY_S)
                elif self._follow(Feed(self.source, on_start)):
                    return
        finally:
            self._end_watch()

    def status_in(self, language: str) -> Json:
        """The status with the camera's trouble, if any, in that language."""
        status = self.status
        if message := status["camera"].get("message"):
            return status | {"camera": status["camera"] | {"message": message.say(language)}}
        return status

    def wait_for_another_source(self) -> None:
        ended = self.source
        while self.source is ended and not self.stopped:
            time.sleep(STATUS_EVERY_S)

    def _follow(self, feed: Feed) -> bool:
        """Whether the source came to its end, as opposed to being given up."""
        self.feed = feed
        with closing(iter(feed)) as frames:
            for frame in frames:
                if self.stopped or self.source is not feed.source:
                    self._end_watch()
                    self.frame = self._watch = None
                    return False
                if frame:
                    self._see(frame, feed)
                if time.monotonic() > self._status_at + STATUS_EVERY_S:
                    self._report(self._camera(feed))
        if self._watch:
            self._tell(self._watch, self._watch.lookout.finish())
        self._end_watch()
        self._report({"name": feed.source.name, "state": "ended"})
        self._watch = None
        return True

    def _see(self, frame: Frame, feed: Feed) -> None:
        watch = self._watch
        if watch is None or watch.match is not self.session.match or watch.size != frame.size:
            watch = self._begin_watch(frame, feed)
        elif feed.source.live and self.frame and frame.t + watch.shift_s > self.frame.t + OUTAGE_S:
            with self.session.lock:
                watch.lookout = self._make_lookout(watch.match, feed.source)
        self.frame = frame = replace(frame, t=frame.t + watch.shift_s)
        self._tell(watch, watch.lookout.see(frame))
        self._takes.see(frame, watch.lookout.action, feed.fps)
        if watch.recording:
            watch.recording.add(frame)

    def _tell(self, watch: Watch, events: Sequence[Any]) -> None:
        with self.session.lock:
            if watch.match is self.session.match and ((lines := watch.lookout.tell(events)) or events):
                self.session.announce([watch.lookout.as_json(event) for event in events], lines)

    def _begin_watch(self, frame: Frame, feed: Feed) -> Watch:
        self._end_watch()
        with self.session.lock:
            match, recording = self.session.match, None
            start_s = match.t + PAUSE_S if match.t else 0.0
            if self._record and match.journal.path:
                made = sum(isinstance(entry, Footage) for entry in match.entries.values())  # replaced ones too
                path = match.journal.path.with_suffix(f".{made + 1}.mp4")
                match.add(Footage(path=str(path), offset_s=start_s))
                recording = Film(path, replace(frame, t=start_s), feed.fps, growing=True)
            lookout = self._make_lookout(match, feed.source)
        self._takes.clear()
        self._watch = Watch(match, lookout, frame.size, start_s - frame.t, recording)
        return self._watch

    def _end_watch(self) -> None:
        if self._watch:
            self._takes.cut(wait=True)
            if self._watch.recording:
                self._watch.recording.end(wait=True)

    def _camera(self, feed: Feed) -> Json:
        camera: Json = {"name": feed.source.name, "state": "on" if self.frame else "starting"}
        if feed.trouble:
            return camera | {"state": "trouble", "fault": feed.trouble.fault, "message": feed.trouble.text}
        fps = self.status["camera"].get("fps", 0)
        recording = self._watch and self._watch.recording
        warnings = {
            "slow": self._watch and 0 < feed.fps < self._watch.lookout.least_fps,
            "behind": feed.behind_s > BEHIND_S,
            "not_recording": recording and recording.failed,
        }
        return camera | {
            "size": self.frame and self.frame.size,
            "fps": fps if abs(feed.fps - fps) < 2 else round(feed.fps),  # or it would be sent at every flicker
            "warnings": [warning for warning, applies in warnings.items() if applies],
        }

    def _report(self, camera: Json) -> None:
        self._status_at, watch = time.monotonic(), self._watch
        films = [film for film in self._takes.films if film.whole]
        status = {
            "camera": camera,
            "scene": watch.lookout.scene() if watch else {},
            "takes": [{"name": film.path.name, "from": film.start_s, "to": film.end_s} for film in films],
        }
        if status != self.status:
            self.status = status
            self.session.announce()
