"""Compares what a referee said with a clip's true calls, flick by flick."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Call = tuple[str, str, int | None]  # kind, pawns, door

JUDGED = "flick", "pass", "collision", "stuck", "out"
TIMED = "flick", "pass", "collision"
EARLY_S = 0.25  # calls belong to a flick from this long before it
MISDATED_S = 0.5
DOOR_MM = 30  # further than this from every door is no door
NO_DOOR = -1


@dataclass(frozen=True)
class Verdict:
    """On one flick."""

    t: float
    style: str
    missed: list[Call]
    false: list[Call]
    asked: bool
    delays_s: list[float]  # of its passes and collisions
    rest_error_mm: float | None  # None if it went out, or the camera has moved

    @property
    def right(self) -> bool:
        return not (self.missed or self.false)


@dataclass(frozen=True)
class Result:
    """On one clip."""

    flicks: list[Verdict]
    layout_right: bool
    cards_right: bool | None  # None if no game was played


def _door_at(px: Sequence[float], truth: Json) -> int:
    away, door = min((math.dist(px, door["px"]), k) for k, door in enumerate(truth["doors"]))
    return door if away < DOOR_MM * truth["px_per_mm"] else NO_DOOR


def _grouped(events: list[Json], truth: Json) -> dict[Call, list[Json]]:
    groups: dict[Call, list[Json]] = {}
    for event in events:
        if event["kind"] in JUDGED:
            door = _door_at(event["door_px"], truth) if "door_px" in event else event.get("door")
            pawns = "+".join(sorted(event.get("pawns") or [event["pawn"]]))
            groups.setdefault((event["kind"], pawns, door if event["kind"] in ("pass", "stuck") else None), []).append(
                event
            )
    return groups


def _judge(shot: Json, events: list[Json], truth: Json) -> Verdict:
    true, called = _grouped([shot | {"kind": "flick"}, *shot["events"]], truth), _grouped(events, truth)
    missed, false, delays_s = [], [], []
    for call in true | called:
        happened, said = true.get(call, []), called.get(call, [])
        timely = [e for e in said if call[0] not in TIMED or any(abs(e["t"] - h["t"]) <= MISDATED_S for h in happened)]
        hits = min(len(timely), len(happened))
        missed += [call] * (len(happened) - hits)
        false += [call] * (len(said) - hits)
        if hits and call[0] in ("pass", "collision"):
            delays_s.append(max(timely[0]["called_at"], timely[0]["t"]) - happened[0]["t"])
    error_mm = None
    if ("out", shot["pawn"], None) not in true and shot["t"] < (truth["camera_moved_at"] or math.inf):
        rests = (e["px"] for e in events if e["kind"] == "rest" and e["pawn"] == shot["pawn"] and e["t"] > shot["t"])
        error_mm = math.dist(next(rests, (math.inf, 0)), shot["rest_px"][shot["pawn"]]) / truth["px_per_mm"]
    return Verdict(shot["t"], shot["style"], missed, false, any(not e["sure"] for e in events), delays_s, error_mm)


def compare(truth: Json, layout: Json, said: Json) -> Result:
    """`layout` and `said` are what `calibrate --json` and `replay --json` printed."""
    edges = [-math.inf, *(shot["t"] - EARLY_S for shot in truth["shots"][1:]), math.inf]
    flicks = [
        _judge(shot, [event for event in said["events"] if edges[k] <= event["t"] < edges[k + 1]], truth)
        for k, shot in enumerate(truth["shots"])
    ]
    found = Counter((_door_at(door["px"], truth), door["fish"]) for door in layout["doors"])
    doors = Counter((k, door["fish"]) for k, door in enumerate(truth["doors"]))
    return Result(flicks, found == doors, said["cards"] == truth["cards"] if truth["cards"] else None)


def percent(cases: Sequence[bool]) -> float:
    return 100 * sum(cases) / len(cases) if cases else math.nan


def p95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1] if values else math.nan


@dataclass(frozen=True)
class Figures:
    """Percentages of flicks, and 95th percentiles."""

    right: float
    silently_wrong: float
    asked: float
    delay_p95_s: float
    rest_p95_mm: float


def figures(flicks: Sequence[Verdict]) -> Figures:
    return Figures(
        percent([flick.right for flick in flicks]),
        percent([not (flick.right or flick.asked) for flick in flicks]),
        percent([flick.asked for flick in flicks]),
        p95([delay for flick in flicks for delay in flick.delays_s]),
        p95([flick.rest_error_mm for flick in flicks if flick.rest_error_mm is not None]),
    )
