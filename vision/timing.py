"""Times of frames: mending the stamps that recorders write, and showing them to people."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

LONGEST_RUN = 8  # frames held back while their stamp repeats
RESTART_S = 1.0  # a stamp further back than this begins another recording, joined on


def clock(t: float) -> str:
    """As a video player shows it: 1:05, or 1:02:05."""
    minutes, seconds = divmod(int(t), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"


def steady(stamped: Iterable[tuple[float | None, T]], step_s: float) -> Iterator[tuple[float, T]]:
    """Gives every item an increasing time. Those that share a stamp, or lack one, are spread up to the next."""
    run: list[T] = []
    start_s = shift_s = old_shift_s = 0.0
    for stamp, item in stamped:
        if not run:
            start_s = stamp or 0.0
        else:
            due_s = start_s + len(run) * step_s
            if stamp is not None and abs(stamp + old_shift_s - due_s) < RESTART_S < abs(stamp + shift_s - due_s):
                shift_s = old_shift_s  # no restart after all: after damage a decoder gives up a stale picture
            elif stamp is not None and stamp + shift_s < start_s - RESTART_S:
                shift_s, old_shift_s = due_s - stamp, shift_s
            next_s = start_s if stamp is None else stamp + shift_s
            fresh = next_s > start_s + step_s / 10
            if fresh or len(run) == LONGEST_RUN:
                next_s = next_s if fresh else due_s
                yield from _spread(run, start_s, min(step_s, (next_s - start_s) / len(run)))
                run, start_s = [], next_s
        run.append(item)
    yield from _spread(run, start_s, step_s)


def _spread(run: list[T], start_s: float, step_s: float) -> Iterator[tuple[float, T]]:
    return ((start_s + index * step_s, item) for index, item in enumerate(run))
