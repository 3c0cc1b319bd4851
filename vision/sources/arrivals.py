"""Times for frames that carry none, from when they arrived."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

PULL = 0.2  # how much of a frame's earliness or lateness is believed
MEMORY = 20  # frames over which the rate is averaged
LONGEST_BURST = 120


def evened(arrivals: Iterable[tuple[float, T]]) -> Iterator[tuple[float, T]]:
    """A camera takes pictures evenly, but Wi-Fi and a busy computer deliver them in bursts.

    A late frame is held until the next shows whether others were stuck behind it, or were lost.
    """
    late: list[T] = []
    t = last_s = 0.0
    step_s = 1 / 30
    for count, (arrived_s, item) in enumerate(arrivals):
        if late and (arrived_s - last_s > step_s / 2 or len(late) == LONGEST_BURST):
            spacing_s = min(step_s, max(step_s / 4, (last_s - t) / len(late)))
            t = max(t, last_s - len(late) * spacing_s)
            yield from ((t + (index + 1) * spacing_s, held) for index, held in enumerate(late))
            t += len(late) * spacing_s
            late = []
        if count:
            # A stall must not pass for a new rate, so one interval counts for only so much.
            step_s += (min(arrived_s - last_s, 4 * step_s) - step_s) / min(count + 2, MEMORY) * (not late)
        if not count:
            t = arrived_s
            yield t, item
        elif late or arrived_s - t > 1.6 * step_s:
            late.append(item)
        else:
            t += max(step_s / 4, step_s + PULL * (arrived_s - t - step_s))
            yield t, item
        last_s = arrived_s
    yield from ((t + (index + 1) * step_s, held) for index, held in enumerate(late))
