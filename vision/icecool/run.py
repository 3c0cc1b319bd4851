"""One pawn's way through one flick, and the calls that concern it alone: pass, jump, stuck, out and rest."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from shapely import Point

from calibration.camera import Floats
from rules.icecool.events import Event, Kind, Place
from vision.icecool.crossing import Crossing, crossings
from vision.icecool.launch import FREE_MM, departure
from vision.icecool.pawn import SLOW_MM_S, STILL_S, Pawn
from vision.icecool.scene import Scene
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.sighting import Sighting
from vision.icecool.trail import places_mm, speeds_mm_s, times
from vision.icecool.under import odds_under

SURE_MM = 0.8  # a call closer than this is put to the players
ROCKING_MM = 1.5  # or this, for a pawn that leans as it moves
NEAR_MM = 8.0  # a miss by less is worth a mention
SURE_ODDS = 2.0
WAIT_S = 0.17  # after a crossing, for the frames that tell under from over
PATIENCE_S = 0.36  # and if those leave it in doubt
GONE_S = 0.7
LONGEST_S = 8.0


def place(place_mm: Floats) -> Place:
    return round(float(place_mm[0]), 1), round(float(place_mm[1]), 1)


class Run:
    def __init__(self, pawn: Pawn, school: School) -> None:
        self.pawn, self.school = pawn, school
        self.path: list[Sighting] = []
        self.over = False  # it has stopped, or is gone
        self.end: Sighting | None = None
        self._called: list[Crossing] = []
        self._called_to = -math.inf
        self._sure_of_end = True
        self.update()

    def update(self) -> None:
        if self.pawn.trail and not self.over:
            self.path = departure(self.pawn.trail.path())

    def crossing_calls(self, now: float) -> list[Event]:
        events = []
        for crossing in crossings(self.school, self.path, self._called_to):
            waited = math.inf if self.over else now - crossing.t
            if any(self._same(crossing, called) for called in self._called):
                continue
            if waited < WAIT_S:
                break
            odds = odds_under(self.school, self.path, crossing)
            if waited < PATIENCE_S and (odds < SURE_ODDS or crossing.clear_mm < ROCKING_MM):
                break
            self._called.append(crossing)
            unseen_s = np.diff(times(self.path[crossing.steps[0] : crossing.steps[1] + 1])).max()
            sure, fields = (
                abs(odds) > SURE_ODDS and unseen_s < PATIENCE_S,
                {"door": crossing.door, "at_mm": place(crossing.at_mm)},
            )
            if odds > 0:
                sure &= crossing.clear_mm > ROCKING_MM
                events.append(self._event(Kind.PASS, crossing.t, sure, crossing.clear_mm, **fields))
            else:
                events.append(self._event(Kind.JUMP, crossing.t, True, None, **fields))
                if not sure:
                    events.append(self._event(Kind.NEAR_MISS, crossing.t, False, None, of=Kind.PASS, **fields))
        else:
            self._called_to = max((called.t - 0.05 for called in self._called), default=-math.inf)
        return events

    def watch_for_end(self, scene: Scene) -> None:
        last = self.path[-1]
        unseen_s = scene.t - last.t
        if stopped := self.pawn.stopped():
            self._stop(stopped)
        elif (self._lingers() and (last.hand_mm == 0 or unseen_s > STILL_S)) or (
            len(self.path) > 2 and last.t - self.path[-2].t > GONE_S
        ):
            self.stop()
        elif unseen_s > GONE_S and self._left():
            self._stop(None)
        elif unseen_s > GONE_S and scene.hand_gap_mm(last.place_mm) > 2 * FREE_MM and not scene.hands.any():
            self._sure_of_end = speeds_mm_s(self.path)[-1] < SLOW_MM_S
            self.stop()
        elif scene.t - self.path[0].t > LONGEST_S or unseen_s > 3 * GONE_S:
            self._sure_of_end = False
            self.stop()

    def stop(self) -> None:
        """Ends it where the pawn has lately been."""
        if not self.over:
            late = [s for s in self.path[1:] if s.t > self.path[-1].t - STILL_S] if self._lingers() else []
            free = [s for s in late if s.hand_mm > 0] or late or self.path[-1:]
            self._stop(replace(self.path[-1], place_mm=places_mm(free).mean(0)))

    def final_calls(self) -> list[Event]:
        t = self.path[-1].t
        steps = tuple((round(s.t, 3), *place(s.place_mm), 0.0) for s in self.path)
        if self.end is None:
            return [self._event(Kind.OUT, t, self._sure_of_end, None, at_mm=place(self.path[-1].place_mm), path=steps)]
        events, at = self._near_passes(), place(self.end.place_mm)
        gaps = self.school.doorway_gaps_mm(self.end.place_mm) - RADIUS_MM
        if gaps.min(initial=math.inf) < NEAR_MM:
            door, gap = int(gaps.argmin()), float(gaps.min())
            sure = abs(gap) > SURE_MM and self._sure_of_end
            if gap < 0:
                events.append(self._event(Kind.STUCK, t, sure, -gap, door=door, at_mm=at, sides=self._sides(door, at)))
            else:
                events.append(self._event(Kind.NEAR_MISS, t, sure, gap, of=Kind.STUCK, door=door, at_mm=at))
        return [*events, self._event(Kind.REST, t, True, None, at_mm=at, path=steps)]

    def _near_passes(self) -> list[Event]:
        """Crossings that would have been passes had the pawn gone a little farther."""
        return [
            self._event(
                Kind.NEAR_MISS, c.t, c.clear_mm < -SURE_MM, -c.clear_mm, of=Kind.PASS, door=c.door, at_mm=place(c.at_mm)
            )
            for c in crossings(self.school, self.path, slack_mm=NEAR_MM)
            if c.door is not None and c.clear_mm < 0 and c.steps[0] >= self._first_clear()
        ]

    def _first_clear(self) -> int:
        clear = (self.school.doorway_gaps_mm(s.place_mm).min() > RADIUS_MM for s in self.path)
        return next((k for k, is_clear in enumerate(clear) if is_clear), len(self.path))

    def _sides(self, door: int, at: Place) -> tuple[int, ...]:
        outline, table = Point(at).buffer(RADIUS_MM), self.school.table
        shown = shapely.intersects(self.school.floors, outline)
        return tuple(
            r.number
            for r, shows in zip(table.rooms, shown, strict=True)
            if shows and r.number in table.doors[door].rooms
        )

    def _stop(self, end: Sighting | None) -> None:
        self.over = True
        self.end = end if end and self.school.room_at(end.place_mm) is not None else None
        self.pawn.stand(self.end)

    def _lingers(self) -> bool:
        """Whether it has gone nowhere of late, though it may still rock."""
        late = places_mm([s for s in self.path if s.t > self.path[-1].t - STILL_S / 2])
        return (
            len(late) > 2
            and bool(np.ptp(late, axis=0).max() < 0.7 * RADIUS_MM)
            and self.path[-1].t > self.path[0].t + STILL_S
        )

    def _left(self) -> bool:
        """Whether it was last seen outside the boxes, or about to be."""
        before, last = self.path[max(len(self.path) - 2, 0)], self.path[-1]
        heading = (last.place_mm - before.place_mm) / max(last.t - before.t, 0.01)
        ahead = last.place_mm + heading * 0.05 * (np.linalg.norm(heading) > SLOW_MM_S)
        return self.school.room_at(last.place_mm) is None or (
            self.school.room_at(ahead) is None and last.hand_mm > FREE_MM
        )

    @staticmethod
    def _same(one: Crossing, other: Crossing) -> bool:
        return (one.door, one.into) == (other.door, other.into) and abs(one.t - other.t) < 0.25

    def _event(self, kind: Kind, t: float, sure: bool, margin_mm: float | None, **fields: Any) -> Event:
        margin = None if margin_mm is None else round(margin_mm, 1)
        return Event(kind, float(t), (self.pawn.colour,), sure=bool(sure), margin_mm=margin, **fields)
