"""The `tableref` command: its subcommands, and the one place where an error becomes a message."""

import io
import os
import signal
import sys
from typing import Annotated, NoReturn

import typer

from calibration.errors import CalibrationError
from referee.commands.calibrate import calibrate
from referee.commands.cards import cards
from referee.commands.check import check
from referee.commands.demo import demo
from referee.commands.live import live
from referee.commands.replay import replay
from referee.commands.review import review
from referee.errors import RefereeError
from rules.errors import RuleError
from vision.errors import SourceError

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


def _fail(message: object, status: int = 1) -> NoReturn:
    print(f"tableref: {message}", file=sys.stderr)
    sys.exit(status)


def main(words: list[str] | None = None) -> None:
    """Runs a command line, by default this process's, and always ends by raising SystemExit."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # on matrices as small as ours its threads only spin
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe would otherwise refuse Korean
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(words, prog_name="tableref")
    except (RefereeError, RuleError, SourceError, CalibrationError) as error:
        _fail(error)
    except OSError as error:
        _fail(f"{os.fsdecode(error.filename)}: {error.strerror}." if error.filename else error)
    except SystemExit as ending:
        if ending.code == 128 + signal.SIGINT:  # how typer passes on Ctrl-C
            _fail("stopped.", 128 + signal.SIGINT)
        raise
