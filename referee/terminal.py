"""What a replay shows in the terminal."""

import sys
from collections.abc import Iterable, Iterator

from referee.match import Match
from vision.frame import Frame
from vision.video import Video


def with_progress(video: Video, quiet: bool = False) -> Iterator[Frame]:
    """The video's frames, with a progress bar if a person is watching."""
    if quiet or not sys.stderr.isatty():
        yield from video
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=5) as progress:
        task = progress.add_task(video.path.name, total=video.duration_s)
        for frame in video:
            progress.update(task, completed=frame.t)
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
