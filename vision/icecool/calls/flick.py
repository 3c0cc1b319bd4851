"""One flick, from the launch until all is still: which pawns it set moving, and which touched."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from rules.icecool.events import Event, Kind
from vision.icecool.calls.contact import closest, detour_mm, place_at, swerve_mm_s
from vision.icecool.calls.hidden import PALM_MM
from vision.icecool.calls.launch import FREE_MM, departure
from vision.icecool.calls.passes import NEAR_MM
from vision.icecool.calls.run import Run
from vision.icecool.calls.striker import CLOSE_MM, FINGERTIP_MM
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM, School, place
from vision.icecool.tracking.pawn import STILL_S, Pawn
from vision.icecool.tracking.sighting import PLAIN, Path, Sighting, places_mm
from vision.icecool.tracking.trail import Trail

KNOCK_MM = 2.5  # a standing pawn that moves so far as another goes by was hit
REACH_MM = 25.0  # how far a path may be out
TOUCHING_MM = 0.7
LEAN_MM = 3.0  # a rocking pawn's head reaches about so far past its base
TREMBLE_S = 0.5  # how long the lightest touch leaves a pawn rocking
SWERVE_MM_S = 40.0  # a smaller change in velocity is the noise of the sightings
PLAIN_SWERVE_MM_S = 100.0
WAIT_S = 0.1


class Flick:
    def __init__(self, pawn: Pawn, t: float, pawns: list[Pawn], school: School) -> None:
        self.t, self._pawns, self._school = t, pawns, school
        self._runs = [Run(pawn, school)]
        self._touched: set[frozenset[str]] = set()

    def moves(self, pawn: Pawn) -> bool:
        return any(run.pawn is pawn and not run.over for run in self._runs)

    @property
    def over(self) -> bool:
        return all(run.over for run in self._runs)

    def follow(self, scene: Scene) -> list[Event]:
        for run in self._runs:
            run.update()
        # Nearest first, as one that is struck may strike the next before the same frame.
        waiting = [(pawn, pawn.home) for pawn in self._pawns if pawn.home and pawn.trail and not self.moves(pawn)]
        waiting.sort(key=lambda pair: pair[1].mm_to(self._runs[0].path[0]))
        events = [event for pawn, _ in waiting for event in self.knock(pawn, scene.t)]
        events += self._meetings(scene.t)
        return events + [event for run in self._runs if not run.over for event in run.follow(scene)]

    def finish(self) -> list[Event]:
        events = [event for run in self._runs for event in run.stop()]
        standing = [pawn for pawn in self._pawns if all(run.pawn is not pawn for run in self._runs)]
        events += [event for pawn in standing for event in self._near_misses(pawn)]
        last = {run.pawn: run for run in self._runs}
        return events + [event for run in last.values() for event in run.final_calls()]

    def knock(self, pawn: Pawn, now: float, reach_mm: float = REACH_MM) -> list[Event]:
        """The best sign of a touch is that the pawn that stood there has moved."""
        path = pawn.path if pawn.home else []
        if len(path) < 3 or (len(path) < 4 and now - path[1].t < WAIT_S):
            return []
        home, moved = path[0], _moved_mm(path)
        rocking = [mm for mm, sighting in zip(moved, path, strict=True) if sighting.t < self.t - 0.25]
        moved -= max(rocking, default=0)  # from the flick before
        if moved[-2] < KNOCK_MM or max(rocking, default=0) > FREE_MM:
            return []
        first = int(np.argmax(moved > KNOCK_MM / 1.5))
        since, until = min(path[max(first - 2, 0)].t, pawn.seen_at if first == 1 else now) - 0.03, path[first].t + 0.02
        start = self._runs[0].path[0]
        rolled_out = home.covered and path[-1].hand_mm > FREE_MM and moved[-1] > 2 * FREE_MM  # as from under a head
        hidden_mm = PALM_MM if rolled_out else CLOSE_MM
        at_the_finger = abs(until - self.t) < 0.2 and home.mm_to(start) < hidden_mm  # where the hand hides the blow
        if at_the_finger:
            until = max(until, start.t + 0.05)
        elif moved[-1] < FREE_MM and all(s.covered for s in path[1:]):
            return []
        runs = [r for r in self._runs if r.pawn is not pawn and len(r.path) > 1 and r.path[-1].t > since - 0.2]
        detours = [detour_mm(run.path, home.place_mm, since, until) for run in runs]
        if not runs or (min(detours) > reach_mm and not (at_the_finger and moved[-1] > 2 * KNOCK_MM)):
            return []
        gaps = [closest(run.path, [home], since, until) for run in runs]
        best = int(np.argmin([max(detour, 0) + gap / 3 for detour, (gap, _) in zip(detours, gaps, strict=True)]))
        gap_mm, t = gaps[best]
        if moved[-1] > FREE_MM and not home.covered:
            t = departure(path)[0].t
        seen = until - max(since, runs[best].path[0].t) < 0.4 and min(detours) < REACH_MM
        if at_the_finger and len(self._runs) == 1 and home.palm_mm < start.palm_mm - FINGERTIP_MM / 2:
            seen = False  # the finger may have met this one first
        if sum(detour < NEAR_MM for detour in detours) > 1:
            seen = False  # either of two may have struck it
        if moved[-1] < 1.5 * KNOCK_MM and now - path[first].t < 1.5 * WAIT_S:
            return []
        self._runs.append(Run(pawn, self._school))
        return self._touch(runs[best], self._runs[-1], t, -gap_mm, sure=bool(seen and moved[-1] > 1.5 * KNOCK_MM))

    def _meetings(self, now: float) -> list[Event]:
        """Two pawns that are both moving touched if they met and were turned by it."""
        events = []
        for one, other in combinations([run for run in self._runs if not run.over], 2):
            since = max(one.path[0].t, other.path[0].t, now - 3 * WAIT_S)
            if frozenset((one.pawn.colour, other.pawn.colour)) in self._touched or since >= now - WAIT_S:
                continue
            gap_mm, t = closest(one.path, other.path, since, min(one.path[-1].t, other.path[-1].t))
            swerve = min(swerve_mm_s(run.path, t) for run in (one, other))
            before_mm = math.dist(*(place_at(run.path, t - WAIT_S) for run in (one, other))) - 2 * RADIUS_MM
            met = gap_mm < min(np.clip(swerve / 60, LEAN_MM, NEAR_MM), before_mm - LEAN_MM)
            if t < now - WAIT_S and met and swerve > SWERVE_MM_S:
                events += self._touch(one, other, t, -gap_mm, sure=swerve > PLAIN_SWERVE_MM_S and gap_mm < 0)
        return events

    def _touch(self, one: Run, other: Run, t: float, overlap_mm: float, *, sure: bool) -> list[Event]:
        colours = one.pawn.colour, other.pawn.colour
        if frozenset(colours) in self._touched:
            return []
        self._touched.add(frozenset(colours))
        at, other_at = (place(place_at(run.path, t)) for run in (one, other))
        margin = round(max(overlap_mm, 0), 1)
        return [Event(Kind.COLLISION, float(t), colours, sure=sure, margin_mm=margin, at_mm=at, other_mm=other_at)]

    def _near_misses(self, pawn: Pawn) -> list[Event]:
        """Runs that went close by a pawn that stayed. If it trembled, or they began in touch, the players are asked."""
        home, events = pawn.home, []
        if home is None:
            return []
        stirred_at = next((s.t for s in pawn.path[1:2] if s.hand_mm > 2 * FREE_MM), pawn.stirred_at)
        for run in self._runs:
            gap_mm, t = closest(run.path, [home], run.path[0].t, run.path[-1].t)
            flew_over = run.jumped and gap_mm < 0
            touching = run.path[0].mm_to(home) - 2 * RADIUS_MM < TOUCHING_MM
            trembled = not run.jumped and -TREMBLE_S / 2 < stirred_at - t < TREMBLE_S
            if trembled and gap_mm < LEAN_MM:
                pawn.trail = pawn.trail or Trail.along([replace(home, t=t - WAIT_S), replace(home, t=max(home.t, t))])
                self._runs.append(touched := Run(pawn, self._school))
                return self._touch(run, touched, t, 0, sure=False) + touched.stop()
            if not pawn.trail and (touching or (gap_mm < NEAR_MM and t > run.path[0].t and not flew_over)):
                events.append(
                    Event(
                        Kind.NEAR_MISS,
                        t,
                        (run.pawn.colour, pawn.colour),
                        sure=not (touching or trembled) and gap_mm > LEAN_MM / 2,
                        margin_mm=round(max(gap_mm, 0), 1),
                        of=Kind.COLLISION,
                        at_mm=place(place_at(run.path, t)),
                        other_mm=place(home.place_mm),
                    )
                )
        return events


def _tells(sighting: Sighting, home: Sighting, lasting: bool) -> bool:
    """A finger or a pawn that hides part of a standing one shifts its outline, until it has gone by."""
    shift_mm = FREE_MM if sighting.hand_mm < FREE_MM else 0.7 * RADIUS_MM
    in_view = sighting.sharp and (sighting.size > 0.8 * home.size or lasting)
    return sighting.odds > PLAIN - 1 and (in_view or sighting.mm_to(home) > shift_mm)


def _moved_mm(path: Path) -> np.typing.NDArray[np.float64]:
    """How widely a pawn has ranged by each sighting. A grazed one only rocks, to both sides of its place."""
    home, first, last = path[0], path[1], path[-1]
    unhanded = all(sighting.hand_mm > 2 * FREE_MM for sighting in path)
    lasting = unhanded and last.t - first.t > STILL_S and last.mm_to(home) > 2 * KNOCK_MM
    plain = [[_tells(sighting, home, lasting)] for sighting in path]
    places = np.where(plain, places_mm(path), home.place_mm)
    return np.asarray(np.linalg.norm(np.maximum.accumulate(places) - np.minimum.accumulate(places), axis=1))
