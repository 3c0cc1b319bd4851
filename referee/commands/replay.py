"""`tableref replay`: referee a recorded game."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from referee.commands.options import (
    JsonOption,
    Language,
    LanguageOption,
    PlayersOption,
    TableOption,
    TournamentOption,
)


def replay(
    video: Annotated[Path, Argument(metavar="VIDEO", help="A game filmed from above.")],
    table: TableOption = None,
    players: PlayersOption = None,
    tournament: TournamentOption = False,
    language: LanguageOption = Language.EN,
    as_json: JsonOption = False,
) -> None:
    """Referee a recorded game: print the play-by-play and the score."""
    import json

    from calibration.store import load_table
    from referee import terminal
    from referee.icecool.contract import event_json
    from referee.icecool.replay import referee_frames, seated_match
    from referee.journal import Journal
    from vision.video import Video

    known = load_table(table) if table else None
    match = seated_match(Journal("icecool", str(video)), players, known, tournament)
    recording = Video(video)
    events = referee_frames(terminal.with_progress(recording, quiet=as_json), match, known)
    terminal.warn(recording.warnings)
    if as_json:
        print(json.dumps({"events": [event_json(event) for event in events], "cards": match.cards}))
    else:
        terminal.print_match(match, language)
