"""`tableref replay`: referee a recorded game."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from referee.commands.options import (
    CsvOption,
    Game,
    GameOption,
    HighlightsOption,
    JsonOption,
    Language,
    LanguageOption,
    PlayersOption,
    ReportOption,
    TableOption,
    TournamentOption,
    VideoOption,
    check_game_options,
)
from referee.errors import RefereeError

SLOWEST_FPS, FASTEST_FPS = 1, 2000


def _seconds(text: str) -> float:
    if not re.fullmatch(r"(\d{1,6}:){0,2}\d{1,6}(\.\d+)?s?", text.strip()):
        raise BadParameter(f"{text!r} is no time. Write it as 95, 1:35 or 1:02:35.5.")
    parts = text.strip().removesuffix("s").split(":")
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))


def replay(
    videos: Annotated[list[Path], Argument(metavar="VIDEO", help="Games filmed from above, or folders of them.")],
    game: GameOption = Game.ICECOOL,
    table: TableOption = None,
    players: PlayersOption = None,
    tournament: TournamentOption = False,
    from_s: Annotated[
        float | None, Option("--from", parser=_seconds, metavar="TIME", help="Start at, say, 1:30.")
    ] = None,
    to_s: Annotated[float | None, Option("--to", parser=_seconds, metavar="TIME", help="Stop at that time.")] = None,
    capture_fps: Annotated[
        float | None, Option(metavar="RATE", help="Slow motion: the rate it was filmed at, if the file does not say.")
    ] = None,
    open_page: Annotated[bool, Option("--open", help="Show the review page.")] = False,
    report: ReportOption = None,
    video: VideoOption = None,
    highlights: HighlightsOption = False,
    csv: CsvOption = None,
    language: LanguageOption = Language.EN,
    as_json: JsonOption = False,
) -> None:
    """Referee a recorded game: print the play-by-play and the score.

    With several videos, --report, --video and --csv each name a folder.
    """
    if to_s is not None and to_s <= (from_s or 0):
        raise RefereeError(
            "--to must be later than --from, or than the start.", "--to는 --from이나 영상의 처음보다 뒤여야 합니다."
        )
    if capture_fps is not None and not SLOWEST_FPS <= capture_fps <= FASTEST_FPS:
        raise RefereeError(
            f"--capture-fps takes a rate from {SLOWEST_FPS} to {FASTEST_FPS}, such as 120 or 240.",
            f"--capture-fps에는 120이나 240처럼 {SLOWEST_FPS}부터 {FASTEST_FPS}까지의 수를 주세요.",
        )
    check_game_options(game, table, tournament)

    from calibration.store import load_table
    from referee.replay import Replay
    from referee.review.exports import Exports

    job = Replay(
        game=game,
        table=load_table(table) if table else None,
        players=players,
        tournament=tournament,
        from_s=from_s or 0.0,
        to_s=to_s,
        capture_fps=capture_fps,
        language=language,
        as_json=as_json,
    )
    matches, complaint = job.run(videos, Exports(report, video, csv, highlights), [table] if table else [])
    if open_page and matches:
        from referee.web.review import show_review

        show_review(matches, language)
    if complaint:
        raise complaint
