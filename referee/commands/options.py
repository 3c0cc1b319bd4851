"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from referee.errors import RefereeError


class Game(StrEnum):
    ICECOOL = "icecool"
    GEIER = "geier"


class Language(StrEnum):
    EN = "en"
    KO = "ko"


def _note_language(context: Context, language: Language) -> Language:
    context.ensure_object(dict)["language"] = language  # for `cli.main`, which words the errors
    return language


SourceArgument = Annotated[
    str | None,
    Argument(metavar="SOURCE", help="A camera, a stream's address, a video or a photo. Default: the camera."),
]
JsonOption = Annotated[bool, Option("--json", help="Print only JSON, for other programs.")]
GameOption = Annotated[Game, Option("--game", case_sensitive=False, help="ICECOOL or Hol's der Geier.")]
LanguageOption = Annotated[
    Language, Option("--language", case_sensitive=False, callback=_note_language, help="English or Korean (한국어).")
]
TableOption = Annotated[
    Path | None,
    Option("--table", metavar="TABLE.json", help="A table saved by `calibrate`. Default: find the board by itself."),
]
PlayersOption = Annotated[
    str | None,
    Option(
        "--players",
        metavar="COLOURS",
        help="The seats clockwise, the first Catcher first, such as red,green,blue. Default: see from the play.",
    ),
]
TournamentOption = Annotated[bool, Option("--tournament", help="Every fish card is worth 1, and there are no skates.")]
ReportOption = Annotated[
    Path | None,
    Option("--report", metavar="FILE.html", help="Write the score and statistics as one file to send round."),
]
VideoOption = Annotated[
    Path | None, Option("--video", metavar="FILE.mp4", help="Write the video with trails, calls and score drawn on.")
]
HighlightsOption = Annotated[bool, Option("--highlights", help="Put only the best shots in that video.")]
CsvOption = Annotated[Path | None, Option("--csv", metavar="FILE.csv", help="Write the events for a spreadsheet.")]


def check_game_options(game: Game, table: Path | None, tournament: bool) -> None:
    if game == Game.GEIER and (table or tournament):
        raise RefereeError(
            "--table and --tournament are for ICECOOL. Leave them out.",
            "--table과 --tournament는 ICECOOL에서만 씁니다. 빼고 실행하세요.",
        )
