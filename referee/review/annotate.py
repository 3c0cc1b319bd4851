"""The footage again as an MP4, with the pawns' trails, the calls and the score drawn on."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

import numpy as np

from calibration.pawns import BASE_RADIUS_MM
from referee.errors import RefereeError
from referee.icecool.match import IcecoolMatch
from referee.match import Json, Match
from referee.review.film import open_footage, shrunk
from referee.review.pen import OWN_FONT, Pen, font_for
from referee.review.statistics import tally
from referee.terminal import warn, with_progress
from rules.wording import Names, Phrase, name_of
from vision.frame import Frame
from vision.mp4 import Mp4Writer

LONGEST_SIDE_PX, MOST_FPS = 1920, 60  # what every phone plays
HIGHLIGHTS = 10
RUN_UP_S, RUN_OUT_S = 1.0, 1.5
CAPTION_S, CAPTIONS = 2.5, 3
ROUTINE = {"bonus", "bonuses", "new_catcher"}  # these would crowd out the call that ended the round
TIME = itemgetter("t")

Span = tuple[float, float]


class Told(Phrase):
    WRITING = "Writing the video", "영상을 만드는 중"
    NO_FONT = (
        "No Korean font was found, so the video's captions are in English. Install Noto Sans CJK.",
        "한글 글꼴이 없어 영상의 자막을 영어로 씁니다. Noto Sans CJK를 설치하세요.",
    )


def write_video(match: Match, language: str, path: Path, *, comment: str, highlights: bool, quiet: bool) -> None:
    if not match.footage:
        raise RefereeError(
            "This game was not recorded, so it has no video. Next time, use `tableref live --record`.",
            "녹화하지 않은 게임이라 영상이 없습니다. 다음에는 `tableref live --record`로 실행하세요.",
        )
    spans = _highlights(match) if highlights else [(0.0, math.inf)]
    notes = Notes(match, language)
    with ExitStack() as stack:
        writer = size = None
        for t, frame, fps in _cut(match, spans, language, quiet):
            picture = shrunk(frame, LONGEST_SIDE_PX, size)
            size = picture.size
            writer = writer or stack.enter_context(Mp4Writer(path, size, min(fps, MOST_FPS), comment=comment))
            notes.draw(picture)
            writer.write(replace(picture, t=t))
    if writer is None:
        raise RefereeError(
            "The recording does not reach these flicks, so there is no video to write.",
            "녹화에 이 장면들이 들어 있지 않아 만들 영상이 없습니다.",
        )


def _highlights(match: Match) -> list[Span]:
    best = tally(match.history()).best[:HIGHLIGHTS] if isinstance(match, IcecoolMatch) else []
    if not best:
        raise RefereeError(
            "This game has no pass, catch or jump to make highlights of. Leave out --highlights.",
            "통과, 잡기, 점프가 없어 하이라이트를 만들 수 없습니다. --highlights를 빼세요.",
        )
    spans: list[Span] = []
    for flick in sorted(best, key=lambda flick: flick["t"]):
        start_s = spans.pop()[0] if spans and spans[-1][1] > flick["t"] - RUN_UP_S else flick["t"] - RUN_UP_S
        spans.append((start_s, _end_s(flick) + RUN_OUT_S))
    return spans


def _end_s(flick: Json) -> float:
    return float(max([line["t"] for line in flick["lines"]] + [path[-1][0] for path in flick["paths"].values()]))


def _cut(match: Match, spans: list[Span], language: str, quiet: bool) -> Iterator[tuple[float, Frame, float]]:
    """The frames in these spans of the game's clock, each with its time in the cut and its footage's rate."""
    next_s = 0.0
    for footage in match.footage:
        video = open_footage(footage)
        for start_s, end_s in spans:
            start_s, end_s = max(start_s - footage.offset_s, video.start_s), min(end_s - footage.offset_s, video.end_s)
            frames = video.between(start_s, end_s) if start_s < min(end_s, video.duration_s or math.inf) else ()
            shift_s, last_s = None, -math.inf
            until_s = video.duration_s and min(end_s, video.duration_s)
            for frame in with_progress(frames, Told.WRITING().say(language), start_s, until_s, quiet=quiet):
                if frame.t - last_s > 0.8 / MOST_FPS:
                    shift_s, last_s = next_s - frame.t if shift_s is None else shift_s, frame.t
                    next_s = frame.t + shift_s + 1 / min(video.fps, MOST_FPS)
                    yield frame.t + shift_s, replace(frame, t=frame.t + footage.offset_s), video.fps


class Notes:
    """What is drawn at each moment of a game."""

    def __init__(self, match: Match, language: str) -> None:
        self._names: Names = match.names
        font = font_for("".join([*self._names.values(), name_of("red", language)]))
        self._font = font or OWN_FONT
        if font is None:
            warn([Told.NO_FONT()], language)
            self._names, language = {}, "en"
        self._match, self._language = match, language
        self._flicks = match.history(language) if isinstance(match, IcecoolMatch) else []
        lines = (line.show(language, self._names) for line in match.lines())
        self._lines = sorted((line for line in lines if not ROUTINE & set(line.get("rulings", ()))), key=TIME)
        self._flick: Json | None = None
        self._trails: dict[str, tuple[list[float], np.ndarray]] = {}

    def draw(self, frame: Frame) -> None:
        pen, t = Pen(frame, self._font), frame.t
        if begun := bisect_right(self._flicks, t, key=TIME):
            flick = self._flicks[begun - 1]
            self._draw_trails(pen, flick, frame)
            called = t >= max(line["t"] for line in flick["lines"]) if flick["lines"] else True
            stood = flick if called or begun == 1 else self._flicks[begun - 2]
            cards = {colour: count * (called or begun > 1) for colour, count in (stood["cards"] or {}).items()}
            pen.score({c: f"{name_of(c, self._language, self._names)} {count}" for c, count in cards.items()})
        told = bisect_right(self._lines, t, key=TIME)
        recent = self._lines[max(0, told - CAPTIONS) : told]
        since_s = max(t - CAPTION_S, self._flicks[begun - 1]["t"] if begun else 0)
        pen.captions([line["text"] for line in recent if line["t"] >= since_s])

    def _draw_trails(self, pen: Pen, flick: Json, frame: Frame) -> None:
        if flick is not self._flick and isinstance(self._match, IcecoolMatch):
            table, self._flick, self._trails = self._match.table_at(flick["t"]), flick, {}
            for colour, path in flick["paths"].items():
                if table:
                    steps = np.array(path)
                    px = table.camera.to_px(steps[:, 1:3], steps[:, 3] + BASE_RADIUS_MM)
                    self._trails[colour] = steps[:, 0].tolist(), (px + 0.5) * frame.size[0] / table.camera.size[0] - 0.5
        for colour, (times, px) in self._trails.items():
            if times[0] <= frame.t < times[-1] + CAPTION_S:
                pen.trail(colour, px[: bisect_right(times, frame.t + 1e-3)])
