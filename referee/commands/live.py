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
from referee.terminal import tell
from rules.wording import Phrase

SOURCE_HELP = "A camera's name or number, a stream's address, a video, or none. Default: the likeliest camera."


class Told(Phrase):
    UNFINISHED = (
        "The last game is unfinished. The page offers to resume it; so does --resume.",
        "지난 게임이 끝나지 않았습니다. 페이지에서, 또는 --resume으로 이어서 할 수 있습니다.",
    )
    SAVED = (
        "\nThe game is saved. `tableref review` lists past games.",
        "\n게임을 저장했습니다. 지난 게임은 `tableref review`로 봅니다.",
    )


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
        raise RefereeError(
            f"{camera.name} is a photo. Live play needs a camera, a stream or a video.",
            f"{camera.name}: 사진입니다. 실시간 판정에는 카메라, 스트림 또는 영상이 필요합니다.",
        )
    measured = load_table(table) if table else None

    earlier = unfinished(game.value)
    if resume and earlier is None:
        raise RefereeError(
            "There is no unfinished game to resume. Leave out --resume to start one.",
            "이어서 할 게임이 없습니다. 새로 시작하려면 --resume을 빼세요.",
        )
    journal = Journal(game.value, camera.name if camera else "")
    if game == Game.GEIER:
        session = Session(geier.seated_match(journal, players), earlier)
    else:
        session = Session(icecool.seated_match(journal, players, measured, tournament), earlier)
    journal.save_as()
    if resume:
        session.act({"type": "resume"})
    elif earlier:
        tell(Told.UNFINISHED(), language)

    cameras = webcams() if source is None else []
    with serving(session, camera, measured, cameras=cameras, record=record) as (eye, server):
        session.listeners.append(Terminal(eye, language, as_json=as_json))
        if as_json:
            print(f"The page is at {server.url}", file=sys.stderr, flush=True)
            eye.run(on_start=lambda: print_json({"kind": "start", "t": 0}))
        else:
            show(server.url, language)
            run_until_stopped(eye)
    if (saved := session.match.journal.path) and saved.exists() and not as_json:
        tell(Told.SAVED(), language)
