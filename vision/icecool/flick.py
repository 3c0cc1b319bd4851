"""One flick, from the launch until all is still: which pawns it set moving, and which touched."""

from itertools import combinations

import numpy as np

from rules.icecool.events import Event, Kind
from vision.icecool.contact import closest, detour_mm, place_at, swerve_mm_s
from vision.icecool.launch import FREE_MM, departure
from vision.icecool.pawn import Pawn
from vision.icecool.run import NEAR_MM, Run, place
from vision.icecool.scene import Scene
from vision.icecool.school import School
from vision.icecool.sighting import PLAIN
from vision.icecool.trail import places_mm

KNOCK_MM = 2.5  # a standing pawn that moves so far as another goes by was hit
REACH_MM = 25.0  # how far a path may be out
WAIT_S = 0.1


class Flick:
    def __init__(self, pawn: Pawn, school: School) -> None:
        self.school, self.runs = school, [Run(pawn, school)]
        self._touched: set[frozenset[str]] = set()

    def moves(self, pawn: Pawn) -> bool:
        return any(run.pawn is pawn and not run.over for run in self.runs)

    @property
    def over(self) -> bool:
        return all(run.over for run in self.runs)

    def follow(self, scene: Scene, pawns: list[Pawn]) -> list[Event]:
        for run in self.runs:
            run.update()
        events = [event for pawn in pawns if not self.moves(pawn) for event in self.knock(pawn, scene.t)]
        events += self._meetings(scene.t)
        for run in self.runs:
            if not run.over:
                run.watch_for_end(scene)
                events += run.crossing_calls(scene.t)
        return events

    def finish(self, pawns: list[Pawn], now: float) -> list[Event]:
        events = []
        for run in self.runs:
            run.stop()
            events += run.crossing_calls(now)
        last = {run.pawn: run for run in self.runs}
        events += [event for pawn in pawns if pawn not in last for event in self._near_misses(pawn)]
        return events + [event for run in last.values() for event in run.final_calls()]

    def knock(self, pawn: Pawn, now: float, reach_mm: float = REACH_MM) -> list[Event]:
        """The best sign of a touch is that the pawn that stood there has moved."""
        path = pawn.trail.path() if pawn.trail and pawn.home else []
        if len(path) < 3 or (len(path) < 4 and now - path[1].t < WAIT_S):
            return []
        home, moved = path[0], np.linalg.norm(places_mm(path) - path[0].place_mm, axis=1)
        moved[[s.odds < PLAIN - 1 for s in path]] = 0
        if np.sort(moved)[-2] < KNOCK_MM or (moved.max() < FREE_MM and all(s.hand_mm == 0 for s in path[1:])):
            return []
        first = int(np.argmax(moved > KNOCK_MM))
        since, until = min(path[max(first - 2, 0)].t, pawn.seen_at if first == 1 else now) - 0.03, path[first].t + 0.02
        until = max(until, self.runs[0].path[0].t + 0.05) if until > self.runs[0].path[0].t - 0.15 else until
        runs = [run for run in self.runs if run.pawn is not pawn and run.path[-1].t > since - 0.2 and len(run.path) > 1]
        detours = [detour_mm(run.path, home.place_mm, since, until) for run in runs]
        gaps = [closest(run.path, [home], since, until) for run in runs]
        if not runs or min(detours) > reach_mm:
            return []
        best = int(np.argmin([max(detour, 0) + gap / 3 for detour, (gap, _) in zip(detours, gaps, strict=True)]))
        self.runs.append(Run(pawn, self.school))
        t = departure(path)[0].t if moved.max() > FREE_MM and home.hand_mm else gaps[best][1]
        seen = until - max(since, runs[best].path[0].t) < 0.4 and min(detours) < REACH_MM
        return self._touch(runs[best], self.runs[-1], t, bool(seen and moved.max() > 1.5 * KNOCK_MM), -gaps[best][0])

    def _meetings(self, now: float) -> list[Event]:
        """Two pawns that are both moving touched if they met and were turned by it."""
        events = []
        for one, other in combinations(self.runs, 2):
            pair = frozenset((one.pawn.colour, other.pawn.colour))
            since = max(one.path[0].t, other.path[0].t, now - 3 * WAIT_S)
            if len(pair) < 2 or pair in self._touched or one.over or other.over or since >= now - WAIT_S:
                continue
            gap, t = closest(one.path, other.path, since, min(one.path[-1].t, other.path[-1].t, now))
            swerve = min(swerve_mm_s(run.path, t) for run in (one, other))
            if t < now - WAIT_S and gap < min(swerve / 60, NEAR_MM) and swerve > 40:
                events += self._touch(one, other, t, swerve > 100 and gap < NEAR_MM / 2, -gap)
        return events

    def _touch(self, one: Run, other: Run, t: float, sure: bool, overlap_mm: float) -> list[Event]:
        colours = one.pawn.colour, other.pawn.colour
        if frozenset(colours) in self._touched:
            return []
        self._touched.add(frozenset(colours))
        at, other_at = (place(place_at(run.path, t)) for run in (one, other))
        margin = round(max(overlap_mm, 0), 1)
        return [Event(Kind.COLLISION, float(t), colours, sure=sure, margin_mm=margin, at_mm=at, other_mm=other_at)]

    def _near_misses(self, pawn: Pawn) -> list[Event]:
        events = []
        for run in self.runs if pawn.home and not pawn.trail else []:
            assert pawn.home
            gap, t = closest(run.path, [pawn.home], run.path[0].t, run.path[-1].t)
            if 0 < gap < NEAR_MM and t > run.path[0].t:
                at, colours = place(place_at(run.path, t)), (run.pawn.colour, pawn.colour)
                fields = {"margin_mm": round(gap, 1), "at_mm": at, "other_mm": place(pawn.home.place_mm)}
                events.append(Event(Kind.NEAR_MISS, t, colours, of=Kind.COLLISION, **fields))  # type: ignore[arg-type]
        return events
