"""The `tableref` command: its subcommands, and the one place where an error becomes a message."""

import atexit
import gc
import io
import os
import signal
import sys
from typing import Annotated, NoReturn

import typer

from calibration.wording import WordedError
from referee import terminal
from referee.commands.calibrate import calibrate
from referee.commands.cards import cards
from referee.commands.check import check
from referee.commands.demo import demo
from referee.commands.live import live
from referee.commands.replay import replay
from referee.commands.review import review
from rules.errors import RuleError
from rules.wording import Phrase, Sayable


class Told(Phrase):
    STOPPED = "stopped.", "중단했습니다."


app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(demo)
app.command()(live)
app.command()(replay)
app.command()(review)
app.command()(calibrate)
app.command()(check)
app.command()(cards)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tableref {version('tableref')}")
        raise typer.Exit


@app.callback()
def _tableref(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """A camera referee for the table games ICECOOL and Hol's der Geier."""


def main(words: list[str] | None = None) -> None:
    """Runs a command line, by default this process's, and always ends by raising SystemExit."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on matrices as small as ours its threads only spin
    # Searching the libraries' objects for cycles, as they load and at exit, is a quarter of a short command.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would otherwise refuse Korean
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    chosen = {"language": "en"}  # --language fills it in

    def fail(message: Sayable, status: int = 1) -> NoReturn:
        terminal.warn([message], chosen["language"])
        sys.exit(status)

    try:
        app(words, prog_name="tableref", obj=chosen)
    except (WordedError, RuleError, OSError) as error:
        fail(terminal.message_of(error))
    except SystemExit as ending:
        if ending.code == 128 + signal.SIGINT:  # how typer passes on Ctrl-C
            fail(Told.STOPPED(), 128 + signal.SIGINT)
        raise
