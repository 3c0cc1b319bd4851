"""The calls that one pawn's crossings lead to: pass, jump, or a pass nearly made."""

import math

import numpy as np

from rules.icecool.events import Event, Kind
from vision.icecool.calls.crossing import Crossing, crossings
from vision.icecool.calls.under import Verdict, weigh
from vision.icecool.school import RADIUS_MM, School, place
from vision.icecool.tracking.pawn import Pawn
from vision.icecool.tracking.sighting import Path, places_mm, times

SURE_MM = 0.8  # a call closer than this is put to the players
ROCKING_MM = 3.0  # or this, for a pawn that leans as it moves
NEAR_MM = 8.0  # a miss by less is worth a mention
SURE_ODDS = 3.0  # log odds: a crossing that is less than 20 to 1 is put to the players
PLAIN_ODDS = 9.0  # and one that is this plain needs no more frames
WAIT_S = 0.1  # after a crossing, for the frames that tell under from over
CAREFUL_S = 0.17  # if it is sure but not plain
PATIENCE_S = 0.36  # and if those leave it in doubt


class Passes:
    def __init__(self, pawn: Pawn, school: School) -> None:
        self._colour, self._bulk, self._school = pawn.colour, pawn.bulk, school
        self._called: list[Crossing] = []
        self._called_to = -math.inf
        self.jumps: list[Event] = []  # held back, as a pawn that ends outside is only out
        self.lifts_mm: dict[float, float] = {}  # by the time of each sighting in a jump

    def calls(self, path: Path, now: float) -> list[Event]:
        """For the crossings that are new and ripe."""
        events = []
        for crossing in crossings(self._school, path, self._called_to):
            if any(crossing.repeats(called) for called in self._called):
                continue
            if now - crossing.t < WAIT_S:
                break
            verdict = weigh(self._school, path, crossing, self._bulk)
            if now - crossing.t < _wait_s(crossing, verdict.odds):
                break
            self._called.append(crossing)
            events += (
                self._under(path, crossing, verdict.odds) if verdict.odds > 0 else self._over(path, crossing, verdict)
            )
        else:
            self._called_to = max((called.t - 0.05 for called in self._called), default=-math.inf)
        return events

    def near_misses(self, path: Path) -> list[Event]:
        """Crossings that would have been passes had the pawn gone a little farther."""
        clear = [self._school.doorway_gap_mm(s.place_mm) > RADIUS_MM for s in path]
        return [
            self._event(Kind.NEAR_MISS, crossing, crossing.clear_mm < -SURE_MM, -crossing.clear_mm)
            for crossing in crossings(self._school, path, slack_mm=NEAR_MM)
            if crossing.door is not None and crossing.clear_mm < 0 and any(clear[: crossing.steps[0] + 1])
        ]

    def _under(self, path: Path, crossing: Crossing, odds: float) -> list[Event]:
        # A pawn that swings out of a doorway and back leads with its head, and seems to get farther than it does.
        after = places_mm([s for s in path if s.t > crossing.t + WAIT_S] or path[-1:])
        back_mm = RADIUS_MM - self._school.doorway_gap_mm(after.mean(0))
        if crossing.clear_mm < min(back_mm, NEAR_MM):
            return [self._event(Kind.NEAR_MISS, crossing, False, None)]
        clear = crossing.clear_mm > (NEAR_MM if back_mm > 0 else ROCKING_MM)
        sure = odds > SURE_ODDS and clear and _seen(path, crossing)
        return [self._event(Kind.PASS, crossing, sure, crossing.clear_mm)]

    def _over(self, path: Path, crossing: Crossing, verdict: Verdict) -> list[Event]:
        self.lifts_mm |= verdict.lifts_mm
        sure = crossing.door is None or (verdict.odds < -SURE_ODDS and _seen(path, crossing))
        self.jumps.append(self._event(Kind.JUMP, crossing, True, None))
        return [] if sure else [self._event(Kind.NEAR_MISS, crossing, False, None)]

    def _event(self, kind: Kind, crossing: Crossing, sure: bool, margin_mm: float | None) -> Event:
        return Event(
            kind,
            float(crossing.t),
            (self._colour,),
            sure=bool(sure),
            margin_mm=None if margin_mm is None else round(margin_mm, 1),
            of=Kind.PASS if kind is Kind.NEAR_MISS else None,
            door=crossing.door,
            at_mm=place(crossing.at_mm),
        )


def _wait_s(crossing: Crossing, odds: float) -> float:
    if odds > PLAIN_ODDS and crossing.clear_mm > NEAR_MM:
        return WAIT_S
    return CAREFUL_S if odds > SURE_ODDS and crossing.clear_mm > 2 * ROCKING_MM else PATIENCE_S


def _seen(path: Path, crossing: Crossing) -> bool:
    left, came = crossing.steps
    return bool(np.diff(times(path[left : came + 1])).max() < PATIENCE_S)
