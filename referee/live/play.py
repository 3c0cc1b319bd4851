"""Puts live play together: the session, the camera's eye, the pages and the terminal."""

import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from calibration.table import Table
from referee import terminal
from referee.geier.match import GeierMatch
from referee.icecool.match import IcecoolMatch
from referee.live.desk import Desk
from referee.live.eye import Eye
from referee.live.geier import GeierLookout
from referee.live.icecool import IcecoolLookout
from referee.live.lookout import Lookout
from referee.live.session import News, Session
from referee.match import Json, Match
from referee.web.live import live_app
from referee.web.server import Server
from rules.wording import Sayable
from vision.sources import Source
from vision.sources.webcam import Webcam


def lookout_for(match: Match, source: Source, table: Table | None) -> Lookout:
    if isinstance(match, GeierMatch):
        return GeierLookout(match)
    assert isinstance(match, IcecoolMatch)
    return IcecoolLookout(match, source, table)


@contextmanager
def serving(
    session: Session,
    source: Source | None,
    table: Table | None = None,
    *,
    cameras: list[Webcam] | None = None,
    record: bool = False,
) -> Iterator[tuple[Eye, Server]]:
    """The pages answer within this block, in which the caller runs the eye."""
    with TemporaryDirectory(prefix="tableref-", ignore_cleanup_errors=True) as folder:
        eye = Eye(session, source, partial(lookout_for, table=table), Path(folder), record=record)
        try:
            with live_app(Desk(eye, cameras or [])) as app, Server(app) as server, _stopping_gently(eye):
                yield eye, server
        finally:
            session.close()


@contextmanager
def _stopping_gently(eye: Eye) -> Iterator[None]:
    """Ctrl-C is the way to end, so it is no error, and it waits for the frame in hand. A second does not wait."""

    def stop(*_: object) -> None:
        if eye.stopped:
            raise KeyboardInterrupt
        eye.stopped = True

    before = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def run_until_stopped(eye: Eye) -> None:
    """After a video the page stays, for overruling and counting cards."""
    while not eye.stopped:
        eye.run()
        eye.wait_for_another_source()


def print_json(message: Json) -> None:
    print(json.dumps(message), flush=True)


class Terminal:
    """A listener that prints the play-by-play, or the events as JSON, and each trouble once."""

    def __init__(self, eye: Eye, language: str, *, as_json: bool = False) -> None:
        self._eye, self._language, self._as_json = eye, language, as_json
        self._troubles: list[Sayable] = []

    def __call__(self, news: News) -> None:
        match = self._eye.session.match
        try:
            if self._as_json:
                for event in news.events:
                    print_json(event)
            else:
                for line in news.lines:
                    print(match.printed(line, self._language), flush=True)
        except BrokenPipeError:  # the program that was reading has gone
            self._eye.stopped = True
        troubles = [
            trouble for trouble in (self._eye.status["camera"].get("message"), match.journal.trouble) if trouble
        ]
        terminal.warn((trouble for trouble in troubles if trouble not in self._troubles), self._language)
        self._troubles = troubles
