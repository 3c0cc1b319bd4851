"""`tableref review`: past games."""

from typing import Annotated

from typer import Argument, Option

from referee.commands.options import (
    CsvOption,
    HighlightsOption,
    JsonOption,
    Language,
    LanguageOption,
    ReportOption,
    VideoOption,
)
from referee.errors import RefereeError


def review(
    game: Annotated[str | None, Argument(metavar="GAME", help="Its number in the list, or its video.")] = None,
    every: Annotated[bool, Option("--all", help="List every game, not only the newest.")] = False,
    report: ReportOption = None,
    video: VideoOption = None,
    highlights: HighlightsOption = False,
    csv: CsvOption = None,
    language: LanguageOption = Language.EN,
    as_json: JsonOption = False,
) -> None:
    """List past games with their scores, or reopen one.

    Live games are among them, and nothing is analysed again.
    With --report, --video or --csv it writes those, corrections included, and shows no page.
    """
    import json
    from pathlib import Path

    from referee import terminal
    from referee.review import listing, shelf
    from referee.review.exports import Exports

    exports = Exports(report, video, csv, highlights)
    if game is None:
        if exports.paths:
            raise RefereeError(
                "Say which game to export: `tableref review 1 …` is the newest.",
                "내보낼 게임을 고르세요. 가장 최근 게임은 `tableref review 1 …`입니다.",
            )
        if as_json:
            print(json.dumps({"games": listing.as_json()}))
        else:
            listing.print_games(language, every=every)
        return
    match = shelf.find_game(game)
    journal = match.journal.path or Path()
    exports = exports.named(journal.stem)
    exports.check([journal, *(Path(footage.path) for footage in match.footage)])
    if as_json:
        print(json.dumps({"view": match.view(language), "history": match.history(language)}))
    elif not exports.paths:
        from referee.web.review import show_review

        terminal.print_match(match, language)
        show_review([match], language)
    exports.write(match, language, quiet=as_json)
