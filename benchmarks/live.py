"""Whether live play keeps up with a 1080p60 camera and five screens on two cores, and whether its memory grows."""

import json
import os
import sys
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Annotated

import cv2
import numpy as np
import psutil
import typer
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.footage import ROOT, rendered
from benchmarks.tables import print_table
from referee.games import match_of
from referee.journal import Journal
from referee.live.eye import Eye
from referee.live.play import serving
from referee.live.session import Session
from referee.web.server import LOOPBACK
from sample_videos.simulator.clip import Recipe
from vision.frame import Frame
from vision.mp4 import Mp4Writer
from vision.video import Video

CLIENTS, PICTURES_PER_S = 5, 20
MOST_DELAY_S, MOST_GROWTH = 0.3, 0.1

Row = dict[str, object]
Heard = dict[tuple[str, float, str], list[float]]  # when each client had each call, by its kind, time and content


class Camera:
    """A video that passes for a camera, so that frames are thinned out if the referee falls behind."""

    name, live = "benchmark", True

    def __init__(self, frames: Callable[[], Iterator[Frame]]) -> None:
        self._frames = frames

    def __iter__(self) -> Generator[Frame, None, None]:
        yield from self._frames()


def _row(what: str, figure: str, goal: str = "", met: bool = True) -> Row:
    return {"what": what, "measured": figure, "goal": goal, "": "" if met else "MISSED"}


def _full_hd_60() -> Path:
    """A rendered drill at 60 fps, scaled up from 720p."""
    [clip] = rendered((Recipe("60fps", 500, flicks=12),), "live")
    if not (path := clip.video.with_name("1080p60.mp4")).exists():
        with Mp4Writer(draft := path.with_suffix(".draft"), (1920, 1080), 60, crf=23) as writer:
            for frame in Video(clip.video):
                planes = (cv2.resize(plane, None, fx=1.5, fy=1.5) for plane in (frame.y, frame.u, frame.v))
                writer.write(Frame(frame.t, *(np.asarray(plane, np.uint8) for plane in planes)))
        draft.replace(path)
    return path


def _listen(port: int, heard: Heard) -> None:
    with suppress(ConnectionClosed), connect(f"ws://{LOOPBACK}:{port}/api/live", proxy=None) as socket:
        for text in socket:
            if event := json.loads(text).get("event"):
                heard.setdefault((event["kind"], event["t"], str(text)), []).append(time.monotonic())


def _fetch_pictures(port: int, eye: Eye) -> None:
    connection = HTTPConnection(LOOPBACK, port)
    while not eye.stopped:
        due = time.monotonic() + 1 / PICTURES_PER_S
        connection.request("GET", "/api/picture")
        connection.getresponse().read()
        time.sleep(max(0.0, due - time.monotonic()))


@contextmanager
def _watched(camera: Camera, heard: Heard) -> Iterator[Eye]:
    """The clients run in this process too, so their work counts against the referee."""
    with serving(Session(match_of(Journal.create("icecool"))), camera) as (eye, server):
        for _ in range(CLIENTS):
            Thread(target=_listen, args=(server.port, heard), daemon=True).start()
        (screen := Thread(target=_fetch_pictures, args=(server.port, eye), daemon=True)).start()
        try:
            yield eye
            if eye.stopped:
                sys.exit("Stopped before the end, so there are no figures.")
        finally:
            eye.stopped = True
            screen.join()


def _pace(video: Video) -> list[Row]:
    heard: Heard = {}
    lateness_s: list[float] = []
    began = 0.0

    def on_time() -> Iterator[Frame]:
        nonlocal began
        for frame in video:
            began = began or time.monotonic()
            time.sleep(max(0.0, began + frame.t - time.monotonic()))
            lateness_s.append(time.monotonic() - began - frame.t + (eye.feed.behind_s if eye.feed else 0))
            yield frame

    with _watched(Camera(on_time), heard) as eye:
        cpu_s = time.process_time()
        eye.run()
        cores = (time.process_time() - cpu_s) / (video.duration_s or 1)
    assert eye.feed
    calls = {t: times for (kind, t, _), times in heard.items() if kind in ("pass", "collision")}
    delays_s = [at - began - t for t, times in calls.items() for at in times]
    p95_s, skipped = float(np.percentile(delays_s, 95)), eye.feed.skipped
    all_heard = all(len(times) == CLIENTS for times in heard.values())
    return [
        _row("frames dropped", f"{skipped} of {len(lateness_s)}", "none", not skipped),
        _row("behind the camera, median and most", f"{np.median(lateness_s):.3f} s, {max(lateness_s):.3f} s"),
        _row("cores used, clients included", f"{cores:.2f}", "under 2", cores < 2),
        _row(f"events heard by all {CLIENTS} clients", "all" if all_heard else "not all", "all", all_heard),
        _row(f"delay of {len(calls)} calls, p95", f"{p95_s:.3f} s", f"{MOST_DELAY_S} s", p95_s <= MOST_DELAY_S),
    ]


def _memory(video: Video, minutes: float) -> list[Row]:
    """The video over and over, as fast as the referee takes it."""
    megabytes: list[float] = []
    seconds = video.duration_s or 1.0
    laps = max(3, round(60 * minutes / seconds))

    def hurried() -> Iterator[Frame]:
        for lap in range(laps):
            for frame in video:
                while eye.feed and eye.feed.behind_s > 0.2:
                    time.sleep(0.002)
                yield replace(frame, t=lap * seconds + frame.t)
            megabytes.append(psutil.Process().memory_info().rss / 2**20)

    with _watched(Camera(hurried), {}) as eye:
        eye.run()
    third = laps // 3
    early, late = np.median(megabytes[third : 2 * third]), np.median(megabytes[-third:])
    what = f"memory in {laps * seconds / 60:.0f} minutes of {video.size[1]}p{video.fps:.0f}: middle and last third"
    flat = bool(late < early * (1 + MOST_GROWTH))
    return [_row(what, f"{early:.0f} MB, {late:.0f} MB", f"within {MOST_GROWTH:.0%}", flat)]


def main(minutes: Annotated[float, typer.Option(help="Of frames, for memory: 60 is the full test.")] = 5) -> None:
    """Measures on rendered footage. Fails if a goal is missed."""
    clip, process = _full_hd_60(), psutil.Process()
    if hasattr(process, "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[:2])
    with TemporaryDirectory() as name:
        os.environ["TABLEREF_DATA"] = name
        memory = _memory(Video(ROOT / "sample_videos" / "round.mp4"), minutes)
        rows = _pace(Video(clip)) + memory
    print_table("Live play at 1080p60", rows)
    if any(row[""] for row in rows):
        sys.exit("A goal was missed.")


if __name__ == "__main__":
    typer.run(main)
