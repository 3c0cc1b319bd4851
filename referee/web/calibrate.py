"""The calibration page's routes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Annotated

import cv2
from fastapi import APIRouter, Body, HTTPException, Response
from fastapi.responses import FileResponse
from pydantic import Field

from calibration.advice import advise
from calibration.camera import XY, Model, Picture
from calibration.errors import CalibrationError
from calibration.guided import room_under
from calibration.marks import Marks, RoomMarks, to_marks
from calibration.pawns import find_pawns
from calibration.preview import top_view, top_view_bounds
from calibration.quality import Quality, measure
from calibration.table import Corners
from referee.match import Json
from referee.setting_up import Look
from referee.web.app import make_app, page
from referee.web.server import Server, show
from referee.workbench import Keep, Workbench
from vision.sources import Clip, Source

Switch = Annotated[bool, Body(embed=True)]
TOP_VIEW_PX = 900


class Rim(Model):
    rim: Corners
    number: Annotated[int, Field(ge=1, le=99)] = 1


class Lesson(Model):
    name: Annotated[str, Field(pattern="^[a-z]{1,20}$")]
    px: XY


def _jpeg(picture: Picture) -> Response:
    return Response(cv2.imencode(".jpg", picture)[1].tobytes(), media_type="image/jpeg")


class CalibrationPage:
    def __init__(self, bench: Workbench) -> None:
        self.bench, self.router = bench, APIRouter()
        self._quality: Quality = measure(bench.picture, bench.table, None)
        self.router.get("/")(self.index)
        for name in "state", "status", "picture", "top", "frame", "lap":
            self.router.get(f"/calibration/{name}")(getattr(self, name))
        for name in "look", "corners", "marks", "room", "teach", "practise", "accept":
            self.router.post(f"/calibration/{name}")(getattr(self, name))

    @contextmanager
    def _working(self) -> Iterator[Workbench]:
        try:
            with self.bench.lock:
                yield self.bench
        except CalibrationError as error:
            raise HTTPException(400, error.text._asdict()) from error

    def _changed(self) -> Json:
        with self._working() as bench:
            self._quality = measure(bench.picture, bench.table, None)
        return self.state()

    def index(self) -> FileResponse:
        return page("calibrate/index.html")

    def state(self) -> Json:
        with self._working() as bench:
            source, table, picture = bench.source, bench.table, bench.picture
        return {
            "source": {"name": source.name, "live": source.live, "can_lap": bench.can_lap},
            "size": picture.shape[1::-1],
            "table": table,
            "marks": table and to_marks(table),
            "pawns": find_pawns(table, picture) if table else {},
            "top_mm": table and top_view_bounds(table).tolist(),
            "status": self.status(),
        }

    def status(self) -> Json:
        source, feed = self.bench.source, self.bench.feed
        quality = replace(self._quality, fps=source.fps if isinstance(source, Clip) else feed.fps or None)
        advice = [{"topic": topic, **text._asdict()} for topic, text in advise(quality).items()]
        return {"quality": asdict(quality), "advice": advice, "trouble": feed.trouble and feed.trouble.text._asdict()}

    def picture(self) -> Response:
        return _jpeg(self.bench.picture)

    def top(self) -> Response:
        with self._working() as bench:
            low, high = top_view_bounds(table := bench.needed())
            return _jpeg(top_view(table, bench.picture, TOP_VIEW_PX / max(high - low)))

    def frame(self) -> Response:
        frame = self.bench.frame
        return _jpeg(frame.bgr() if frame else self.bench.picture)

    def lap(self) -> Json | None:
        if (lap := self.bench.lap) is None:
            return None
        watcher = lap.watcher
        return {
            "passed": lap.passed,
            "ended": lap.ended,
            "sight": watcher.sight,
            "table": watcher.table,
            "pawns": lap.pawns,
        }

    def look(self) -> Json:
        with self._working() as bench:
            bench.look_again()
        return self._changed()

    def corners(self, school: Rim) -> Json:
        with self._working() as bench:
            bench.guide(school.rim)
        return self._changed()

    def marks(self, marks: Marks, snap: Switch) -> Json:
        with self._working() as bench:
            bench.mark(marks, snap)
        return self._changed()

    def room(self, room: Rim) -> RoomMarks:
        with self._working() as bench:
            return room_under(bench.needed(), room.number, room.rim)

    def teach(self, lesson: Lesson) -> Json:
        with self._working() as bench:
            bench.teach(lesson.name, lesson.px)
        return self._changed()

    def practise(self, on: Switch) -> None:
        with self._working() as bench:
            bench.practise(on)

    def accept(self) -> Json:
        with self._working() as bench:
            return {"file": bench.accept()}


def edit(source: Source, look: Look, keep: Keep, language: str) -> Look:
    """Shows the page until a table has been accepted and kept."""
    bench = Workbench(source, look, keep)
    with Server(make_app(CalibrationPage(bench).router)) as server:
        show(server.url, language)
        bench.watch()
    return Look(bench.picture, bench.table)
