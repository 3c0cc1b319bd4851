"""`tableref live`: referee a game as it is played."""

import sys
from typing import Annotated

from typer import Option

from referee.commands.options import (
    Game,
    GameOption,
    JsonOption,
    Language,
    LanguageOption,
    PlayersOption,
    TableOption,
    TournamentOption,
    check_game_options,
)
from referee.errors import RefereeError

SOURCE_HELP = "A camera's name or number, a stream's address, a video, or none. Default: the likeliest camera."


def live(
    source: Annotated[str | None, Option("--source", metavar="SOURCE", help=SOURCE_HELP)] = None,
    game: GameOption = Game.ICECOOL,
    table: TableOption = None,
    players: PlayersOption = None,
    tournament: TournamentOption = False,
    resume: Annotated[bool, Option("--resume", help="Go on with the unfinished game, without asking.")] = False,
    record: Annotated[bool, Option("--record", help="Keep the video beside the saved game, for review.")] = False,
    language: LanguageOption = Language.EN,
    as_json: JsonOption = False,
) -> None:
    """Referee a game as it is played."""
    from calibration.store import load_table
    from referee.geier import replay as geier
    from referee.icecool import replay as icecool
    from referee.journal import Journal
    from referee.live.play import Terminal, print_json, run_until_stopped, serving
    from referee.live.session import Session, unfinished
    from referee.web.server import show
    from vision.sources import Photo, open_source
    from vision.sources.webcam import Webcam, webcams

    check_game_options(game, table, tournament)
    # With no camera plugged in yet, the page says so and the buttons work.
    camera = None if source == "none" else Webcam() if source is None else open_source(source)
    if isinstance(camera, Photo):
        raise RefereeError(f"{camera.name} is a photo. Live play needs a camera, a stream or a video.")
    measured = load_table(table) if table else None

    earlier = unfinished(game.value)
    if resume and earlier is None:
        raise RefereeError("There is no unfinished game to resume. Leave out --resume to start one.")
    journal = Journal(game.value, camera.name if camera else "")
    if game == Game.GEIER:
        session = Session(geier.seated_match(journal, players), earlier)
    else:
        session = Session(icecool.seated_match(journal, players, measured, tournament), earlier)
    journal.save_as()
    if resume:
        session.act({"type": "resume"})
    elif earlier:
        print("The last game is unfinished. The page offers to resume it; so does --resume.", file=sys.stderr)

    with serving(session, camera, measured, cameras=webcams() if source is None else [], record=record) as (
        eye,
        server,
    ):
        session.listeners.append(Terminal(eye, language.value, as_json=as_json))
        if as_json:
            print(f"The page is at {server.url}", file=sys.stderr, flush=True)
            eye.run(on_start=lambda: print_json({"kind": "start", "t": 0}))
        else:
            show(server.url)
            run_until_stopped(eye)
    if (saved := session.match.journal.path) and saved.exists() and not as_json:
        print("\nThe game is saved. `tableref review` lists past games.", file=sys.stderr)
