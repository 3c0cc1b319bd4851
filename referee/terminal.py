"""What a replay shows in the terminal."""

import sys
from collections.abc import Iterable, Iterator

from referee.match import Match
from vision.frame import Frame


def with_progress(
    frames: Iterable[Frame], label: str, start_s: float, end_s: float | None, *, quiet: bool = False
) -> Iterator[Frame]:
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


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"tableref: {warning}", file=sys.stderr)


def print_match(match: Match, language: str) -> None:
    """The play-by-play, then the score."""
    for line in match.lines():
        print(match.printed(line, language))
    print()
    for sentence in match.summary():
        print(sentence.say(language, match.names))


def score_line(match: Match, language: str = "en") -> str:
    heading, *rows = (sentence.say(language, match.names).strip() for sentence in match.summary())
    return f"{heading} {', '.join(rows)}".strip()
