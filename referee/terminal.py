"""What the commands show in the terminal. `--help` loads this, so it imports nothing heavy."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from calibration.wording import Text, cause_of
from rules.wording import Sayable

if TYPE_CHECKING:
    from referee.match import Match
    from vision.frame import Frame


def with_progress(
    frames: Iterable["Frame"], label: str, start_s: float, end_s: float | None, *, quiet: bool = False
) -> Iterator["Frame"]:
    """The same frames, with a progress bar if a person is watching."""
    if quiet or not sys.stderr.isatty():
        yield from frames
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as progress:
        task = progress.add_task(label, total=end_s and end_s - start_s)
        for frame in frames:
            progress.update(task, completed=frame.t - start_s)
            yield frame


def tell(message: Sayable, language: str) -> None:
    """Beside a command's output, so that a program which reads that is not disturbed."""
    print(message.say(language), file=sys.stderr, flush=True)


def warn(warnings: Iterable[Sayable], language: str) -> None:
    for warning in warnings:
        print(f"tableref: {warning.say(language)}", file=sys.stderr)


def message_of(error: Sayable | OSError) -> Sayable:
    if not isinstance(error, OSError):
        return error
    where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
    return Text(*(f"{where}{cause}." for cause in cause_of(error)))


def print_match(match: "Match", language: str) -> None:
    """The play-by-play, then the score."""
    for line in match.lines():
        print(match.printed(line, language))
    print()
    for sentence in match.summary():
        print(sentence.say(language, match.names))


def score_line(match: "Match", language: str) -> str:
    heading, *rows = (sentence.say(language, match.names).strip() for sentence in match.summary())
    return f"{heading} {', '.join(rows)}".strip()
