"""Referees recordings one after another; keeps, prints and exports each game."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from calibration.errors import NoBoardError
from calibration.table import Table
from calibration.wording import WordedError
from referee import terminal
from referee.errors import RefereeError
from referee.journal import Journal
from referee.match import Footage, Json, Match
from referee.review.exports import ENDINGS, Exports
from referee.review.shelf import keep
from rules.wording import Phrase
from vision.errors import SourceError
from vision.frame import Frame
from vision.timing import clock
from vision.video import SUFFIXES, Video

LEAD_IN_S = 3.0  # watched before --from, so that the board is known by then


class Told(Phrase):
    SUMMARY = "== Summary ==", "== 요약 =="
    FAILED = "FAILED. {why}", "실패. {why}"
    CORRECTED = (
        "This includes the corrections that were made on the review page.",
        "다시 보기 페이지에서 고친 판정이 반영되어 있습니다.",
    )
    NOT_KEPT = (
        "The game could not be saved for `tableref review` in {path}.",
        "`tableref review`에서 볼 수 있도록 게임을 {path}에 저장하지 못했습니다.",
    )


@dataclass(frozen=True, kw_only=True)
class Replay:
    game: str
    table: Table | None
    players: str | None
    tournament: bool
    from_s: float
    to_s: float | None
    capture_fps: float | None
    language: str
    as_json: bool

    def run(
        self, paths: list[Path], exports: Exports, other_inputs: list[Path]
    ) -> tuple[list[Match], RefereeError | None]:
        """The games, and the error to end with if only some of several could be refereed."""
        videos = list({video.resolve(): video for path in paths for video in _videos_in(path)}.values())
        several = len(paths) > 1 or paths[0].is_dir()
        wanted = [exports.named(stem, in_folders=several) for stem in _stems(videos)]
        for each in wanted:
            each.check(videos + other_inputs)
        if several:
            return self._run_several(videos, wanted)
        match, result = self._referee(videos[0])
        if self.as_json:
            print(json.dumps(result), flush=True)
        wanted[0].write(match, self.language, quiet=self.as_json)
        return [match], None

    def _run_several(self, videos: list[Path], wanted: list[Exports]) -> tuple[list[Match], RefereeError | None]:
        matches, results, outcomes = [], [], []
        for video, exports in zip(videos, wanted, strict=True):
            result: Json = {"video": str(video)}
            if not self.as_json:
                print(f"\n== {video} ==", flush=True)
            try:
                match, found = self._referee(video)
                matches.append(match)
                result |= found
                exports.write(match, self.language, quiet=self.as_json)
                outcomes.append(terminal.score_line(match, self.language))
            except (WordedError, OSError) as error:
                terminal.warn([why := terminal.message_of(error)], self.language)
                result["error"] = why.say()
                outcomes.append(Told.FAILED(why=why).say(self.language))
            results.append(result)
        if self.as_json:
            print(json.dumps({"videos": results}), flush=True)
        else:
            summary = (f"{video}  {outcome}" for video, outcome in zip(videos, outcomes, strict=True))
            print("", Told.SUMMARY().say(self.language), *summary, sep="\n", flush=True)
        failures = sum("error" in result for result in results)
        complaint = RefereeError(
            f"{failures} of {len(videos)} videos failed.", f"영상 {len(videos)}개 중 {failures}개가 실패했습니다."
        )
        return matches, complaint if failures else None

    def _referee(self, path: Path) -> tuple[Match, Json]:
        """The game as it is kept, with any corrections made to it earlier, and what the camera alone made of it."""
        source, video = str(path.resolve()), Video(path, capture_fps=self.capture_fps)
        fresh, result = self._analyse(video, Journal(self.game, source))
        footage = Footage(
            path=source, capture_fps=self.capture_fps, from_s=self.from_s, to_s=self.to_s, warnings=(*video.warnings,)
        )
        match = keep(fresh, footage)
        if not self.as_json:
            terminal.print_match(match, self.language)
            if any(entry.by_players for number, entry in match.entries.items() if number not in fresh.entries):
                terminal.warn([Told.CORRECTED()], self.language)
        if match.journal.trouble:
            terminal.warn([Told.NOT_KEPT(path=match.journal.path)], self.language)
        return match, result

    def _analyse(self, video: Video, journal: Journal) -> tuple[Match, Json]:
        if self.game == "geier":
            from referee.geier.replay import analyse

            return analyse(self._frames(video, 0.0), journal, self.players)
        from referee.icecool import replay as icecool
        from referee.icecool.contract import event_json

        match = icecool.seated_match(journal, self.players, self.table, self.tournament)
        try:
            events = icecool.referee_frames(self._frames(video, LEAD_IN_S), match, self.table, self.from_s)
        except NoBoardError as error:
            hint = "For Hol's der Geier, give --game geier.", "독수리 눈치 싸움이라면 --game geier를 주세요."
            raise NoBoardError(*error.followed_by(*hint)) from None
        return match, {"events": [event_json(event) for event in events], "cards": match.cards}

    def _frames(self, video: Video, lead_in_s: float) -> Iterator[Frame]:
        start_s = max(0.0, self.from_s - lead_in_s)
        end_s = min((t for t in (self.to_s, video.duration_s) if t), default=None)
        frames = video.between(start_s, self.to_s or float("inf"))
        last_s = None
        for frame in terminal.with_progress(frames, video.path.name, start_s, end_s, quiet=self.as_json):
            last_s = frame.t
            yield frame
        terminal.warn(video.warnings, self.language)
        if last_s is None or last_s < self.from_s:
            start, length = clock(self.from_s), f" ({clock(video.duration_s)})" if video.duration_s else ""
            raise SourceError(
                f"--from {start} is past the end of {video.path}{length}.",
                f"--from {start}: {video.path} 영상의 끝{length}보다 뒤입니다.",
            )


def _videos_in(path: Path) -> list[Path]:
    """A folder's videos by name, without hidden files and our own exports."""
    if not path.is_dir():
        return [path]
    files = (file for file in sorted(path.iterdir()) if file.suffix.lower() in SUFFIXES and file.is_file())
    videos = [file for file in files if not file.name.startswith(".") and not file.name.endswith(ENDINGS["video"])]
    if not videos:
        raise SourceError(
            f"There is no video in the folder {path}. Name the folder that holds them.",
            f"{path} 폴더에 영상이 없습니다. 영상이 든 폴더를 주세요.",
        )
    return videos


def _stems(videos: list[Path]) -> list[str]:
    """A name for each one's exports, different even where the file system ignores case."""
    stems: dict[str, str] = {}
    for video in videos:
        names = chain([video.stem], (f"{video.stem} ({count})" for count in range(2, len(videos) + 1)))
        stem = next(name for name in names if name.casefold() not in stems)
        stems[stem.casefold()] = stem
    return list(stems.values())
