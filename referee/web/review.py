"""The review page's routes."""

from collections.abc import Sequence
from contextlib import closing
from itertools import groupby
from threading import Lock
from typing import Annotated, Any

from fastapi import APIRouter, Body, HTTPException, Path
from fastapi.responses import FileResponse, JSONResponse, Response

from referee.commands.options import Language
from referee.geier.match import GeierMatch
from referee.icecool.match import IcecoolMatch
from referee.icecool.timeline import Shot
from referee.match import Footage, Json, Match
from referee.review.film import Film, open_footage
from referee.review.report import charts, damage_of, html, report, title_of
from referee.review.spreadsheet import spreadsheet
from referee.web.app import make_app, page
from referee.web.server import serve
from rules.errors import RuleError
from vision.errors import SourceError

Index = Annotated[int, Path(ge=0, le=10**7)]
RUN_OUT_S = 2.0


class Review:
    """The games on show. The first is at /games/0."""

    def __init__(self, matches: Sequence[Match]) -> None:
        self._matches = matches
        self._films: dict[Footage, Film] = {}
        self._lock = Lock()  # a match is not thread-safe

    def router(self) -> APIRouter:
        router = APIRouter()
        router.get("/")(lambda: page("review/index.html"))
        router.get("/games/{game}")(self.opening)
        router.post("/games/{game}")(self.act)
        router.get("/games/{game}/charts")(self.charts)
        router.get("/games/{game}/report.html")(self.report)
        router.get("/games/{game}/events.csv")(self.spreadsheet)
        router.get("/games/{game}/reels/{reel}")(self.original)
        router.get("/games/{game}/reels/{reel}/{stretch}")(self.frames)
        return router

    def close(self) -> None:
        for film in self._films.values():
            film.close()

    def opening(self, game: Index, language: Language = Language.EN) -> Response:
        with self._lock:
            match = self._match(game)
            titles = [title_of(each) for each in self._matches]
            return JSONResponse({"titles": titles, **self._footage(game, language), **_state(match, language)})

    def act(self, game: Index, request: Annotated[Any, Body()], language: Language = Language.EN) -> Response:
        with self._lock:
            match = self._match(game)
            try:
                match.act(request)
            except RuleError as error:
                raise HTTPException(409, error.say(language, match.names)) from error
            return JSONResponse(_state(match, language))

    def charts(self, game: Index, language: Language = Language.EN) -> str:
        with self._lock:
            return html(charts(self._match(game), language))

    def report(self, game: Index, language: Language = Language.EN) -> Response:
        with self._lock:
            return _download(report(self._match(game), language), "text/html")

    def spreadsheet(self, game: Index, language: Language = Language.EN) -> Response:
        with self._lock:
            return _download(spreadsheet(self._match(game), language), "text/csv")

    def original(self, game: Index, reel: Index) -> Response:
        return FileResponse(self._reel(game, reel).video.path, media_type="video/mp4")

    def frames(self, game: Index, reel: Index, stretch: Index) -> Response:
        try:
            return JSONResponse(self._reel(game, reel).stretch(stretch))
        except SourceError as error:
            raise HTTPException(404, error.text._asdict()) from error

    def _match(self, game: int) -> Match:
        if game >= len(self._matches):
            raise HTTPException(404, {"en": "There is no such game.", "ko": "그런 게임이 없습니다."})
        return self._matches[game]

    def _reel(self, game: int, reel: int) -> Film:
        with self._lock:
            footage = self._match(game).footage
            if reel >= len(footage) or footage[reel] not in self._films:
                en, ko = "There is no such video. Load the page again.", "그런 영상이 없습니다. 페이지를 새로 고치세요."
                raise HTTPException(404, {"en": en, "ko": ko})
            return self._films[footage[reel]]

    def _footage(self, game: int, language: str) -> Json:
        match, reels, missing = self._matches[game], [], []
        start_s, end_s = min((each.offset_s + each.from_s for each in match.footage), default=0), match.t + RUN_OUT_S
        for number, footage in enumerate(match.footage):
            try:
                film = self._films[footage] = self._films.get(footage) or Film(open_footage(footage))
            except SourceError:
                missing.append(footage.path.encode(errors="replace").decode())
                continue
            url, video = f"/games/{game}/reels/{number}", film.video
            facts = {"offset_s": footage.offset_s, "stretch_s": film.stretch_s, "slowed": video.slowed}
            reels.append({"frames": url, "original": url if video.plain else None, "size": video.size, **facts})
            if video.duration_s and footage is match.footage[-1]:
                end_s = max(match.t, footage.offset_s + min(video.duration_s, video.end_s))
        damage = damage_of(match, language)
        return {"reels": reels, "missing": missing, "damage": damage, "start_s": start_s, "end_s": end_s}


def _state(match: Match, language: str) -> Json:
    state = {"view": match.view(language), "summary": [line.say(language, match.names) for line in match.summary()]}
    if isinstance(match, GeierMatch):
        return {**state, "flicks": [], "tables": [], "rounds": match.rounds(language)}
    assert isinstance(match, IcecoolMatch)
    shots = (step for step in match.timeline.steps if isinstance(step, Shot))
    firsts = [next(same) for _, same in groupby(shots, lambda shot: shot.table)]
    tables = [(shot.t, shot.table) for shot in firsts] or [(0.0, match.table)]
    measured = [{"t": t, "table": table.model_dump()} for t, table in tables if table]
    return {**state, "flicks": match.history(language), "tables": measured}


def _download(text: str, kind: str) -> Response:
    return Response(text, media_type=kind, headers={"content-disposition": "attachment"})


def show_review(matches: Sequence[Match], language: str) -> None:
    """Serves the page until Ctrl-C."""
    with closing(Review(matches)) as review:
        serve(make_app(review.router()), language)
