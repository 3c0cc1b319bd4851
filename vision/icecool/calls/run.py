"""One pawn's way through one flick, and how it ends: at rest, stuck in a door, or out."""

import math
from dataclasses import replace

import numpy as np
from shapely import Point

from rules.icecool.events import Event, Kind, Step
from vision.icecool.calls.launch import FREE_MM, departure
from vision.icecool.calls.passes import NEAR_MM, SURE_MM, Passes
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM, School, place
from vision.icecool.tracking.pawn import SLOW_MM_S, STILL_S, Pawn
from vision.icecool.tracking.sighting import Sighting, places_mm, times

GONE_S = 0.7  # a pawn that jumps out of sight and bounces back in does so sooner
LONGEST_S = 8.0


class Run:
    def __init__(self, pawn: Pawn, school: School) -> None:
        self.pawn, self._school, self._passes = pawn, school, Passes(pawn, school)
        self.path = departure(pawn.path)
        self.over = False
        self._end: Sighting | None = None  # None if it is out
        self._sure_of_end = True

    @property
    def jumped(self) -> bool:
        return bool(self._passes.jumps)

    def update(self) -> None:
        if self.pawn.trail and not self.over:
            self.path = departure(self.pawn.path)

    def follow(self, scene: Scene) -> list[Event]:
        """The passes that are due. Notices the end of the run."""
        path, unseen_s = self.path, scene.t - self.path[-1].t
        if stopped := self.pawn.stopped():
            return self._stop(stopped)
        if self._lingers() and (path[-1].covered or unseen_s > STILL_S):  # a finger has stopped its rocking
            return self.stop()
        if len(path) > 2 and path[-1].t - path[-2].t > GONE_S:  # it stopped under a hand, and shows again
            return self.stop()
        if unseen_s > GONE_S and self._left():
            return self._stop(None)
        if unseen_s > (3 if scene.hands.in_sight else 1) * GONE_S or scene.t - path[0].t > LONGEST_S:
            self._sure_of_end = not scene.hands.in_sight and self.pawn.speed_mm_s < SLOW_MM_S
            return self.stop()
        return self._passes.calls(path, scene.t)

    def stop(self) -> list[Event]:
        """Ends it where the pawn has lately been."""
        if self.over:
            return []
        late = [s for s in self.path[1:] if s.t > self.path[-1].t - STILL_S] if self._lingers() else []
        free = [s for s in late if not s.covered] or late or self.path[-1:]
        return self._stop(replace(self.path[-1], place_mm=places_mm(free).mean(0)))

    def final_calls(self) -> list[Event]:
        last = self._end or self.path[-1]
        ending = Event(Kind.REST, last.t, (self.pawn.colour,), at_mm=place(last.place_mm))
        if self._end is None:
            return [replace(ending, kind=Kind.OUT, sure=self._sure_of_end, path=self._steps())]
        events = self._passes.jumps + self._passes.near_misses(self.path)
        gaps = self._school.doorway_gaps_mm(last.place_mm) - RADIUS_MM
        if gaps.min(initial=math.inf) < NEAR_MM:
            door, gap = int(gaps.argmin()), float(gaps.min())
            call = replace(
                ending, door=door, margin_mm=round(abs(gap), 1), sure=abs(gap) > SURE_MM and self._sure_of_end
            )
            if gap < 0:
                events.append(replace(call, kind=Kind.STUCK, sides=self._sides(door, last)))
            else:
                events.append(replace(call, kind=Kind.NEAR_MISS, of=Kind.STUCK))
        return [*events, replace(ending, path=self._steps())]

    def _steps(self) -> tuple[Step, ...]:
        """Its way, with the height taken out of each flight."""
        school, t = self._school, times(self.path)
        lift = np.array([self._passes.lifts_mm.get(sighting.t, 0.0) for sighting in self.path])
        steps = np.column_stack([t.round(3), school.beneath(places_mm(self.path), lift).round(1), lift.round(1)])
        return tuple((t, x, y, height) for t, x, y, height in steps.tolist())

    def _sides(self, door: int, end: Sighting) -> tuple[int, ...]:
        table, outline = self._school.table, Point(end.place_mm).buffer(RADIUS_MM)
        shows = {
            room.number
            for room, floor in zip(table.rooms, self._school.floors, strict=True)
            if floor.intersects(outline)
        }
        return tuple(sorted(shows & set(table.doors[door].rooms)))

    def _stop(self, end: Sighting | None) -> list[Event]:
        if end and end.size > 0.8 and self._school.wall_gaps_mm(end.place_mm) < RADIUS_MM / 3:  # on top of a wall
            end, self._sure_of_end = None, False
        elif end and 0 < self._school.grounds.distance(Point(end.place_mm)) < 2 * RADIUS_MM:  # or a box is mismeasured
            self._sure_of_end = False
        self.over, self._end = True, end if end and self._school.holds(end.place_mm) else None
        self.pawn.stand(self._end)
        self.pawn.learn_bulk(self.path)
        return self._passes.calls(self.path, math.inf)

    def _lingers(self) -> bool:
        """Whether it has gone nowhere of late, though it may still rock."""
        now = self.path[-1].t
        late = places_mm([s for s in self.path if s.t > now - STILL_S / 2])
        return len(late) > 2 and now > self.path[0].t + STILL_S and bool(np.ptp(late, axis=0).max() < 0.7 * RADIUS_MM)

    def _left(self) -> bool:
        """Whether it was last seen outside the boxes, or about to be."""
        before, last = self.path[max(len(self.path) - 2, 0)], self.path[-1]
        heading = (last.place_mm - before.place_mm) / max(last.t - before.t, 0.01)
        leaving = np.linalg.norm(heading) > SLOW_MM_S and not self._school.holds(last.place_mm + heading * 0.05)
        return not self._school.holds(last.place_mm) or bool(leaving and last.hand_mm > FREE_MM)
