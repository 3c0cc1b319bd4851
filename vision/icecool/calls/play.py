"""The pawns between flicks: which one a finger has launched, and which a hand has moved."""

from itertools import permutations

import numpy as np

from rules.icecool.events import Event, Kind
from vision.icecool.calls.flick import Flick
from vision.icecool.calls.launch import FREE_MM, departure, last_pause, launch_speed_mm_s
from vision.icecool.calls.striker import FINGERTIP_MM, HIDING_S, first_mover, may_be_struck, struck_first
from vision.icecool.picture.hands import FAR_MM
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM, School, place
from vision.icecool.tracking.pawn import ROLL_MM, STIR_MM, Pawn
from vision.icecool.tracking.sighting import PERFECT, Path, Sighting, places_mm

MOVED_MM = 4.0
PALM_MM = 120.0  # how much of a pawn's way a hand can hide
AGAIN_S = 0.4  # nobody flicks twice in less
GONE_S = 1.5  # a pawn unseen for so long, with no hand in sight, is off the board


class Play:
    def __init__(self, colours: list[str]) -> None:
        self.pawns = [Pawn(colour, paint) for paint, colour in enumerate(colours)]
        self.flick: Flick | None = None

    def moves(self, pawn: Pawn) -> bool:
        return self.flick is not None and self.flick.moves(pawn)

    def calls(self, scene: Scene) -> list[Event]:
        """What the pawns' latest sightings amount to."""
        for pawn, other in permutations(self.pawns, 2):
            if pawn.trail and other.trail and not self.moves(pawn) and _shadows(pawn.path[1:], other.path[1:]):
                pawn.stand(pawn.home)
                pawn.stay(scene.t)
        events = self.flick.follow(scene) if self.flick else []
        if self.flick and self.flick.over:
            events += self.finish()
        for pawn in self.pawns:
            if pawn.trail and not self.moves(pawn):
                events += self._launch(scene, pawn) or self._carry(scene, pawn)
        return events

    def finish(self) -> list[Event]:
        flick, self.flick = self.flick, None
        return flick.finish() if flick else []

    def put(self, pawn: Pawn, home: Sighting | None, t: float) -> list[Event]:
        was = pawn.home
        pawn.stand(home)
        if was is home or (was and home and was.mm_to(home) < MOVED_MM):
            return []
        return [Event(Kind.MOVED, t, (pawn.colour,), at_mm=place(home.place_mm) if home else None)]

    def _launch(self, scene: Scene, pawn: Pawn) -> list[Event]:
        trail, path = pawn.trail, pawn.path
        if trail is None or len(path) < 4:
            return []
        for start in dict.fromkeys((0, last_pause(path))):
            run = departure(path[start:])
            if speed := launch_speed_mm_s(run, vacated=not scene.hands.cover(run[0].place_mm)):
                break
        else:
            return []
        if self.flick and (run[0].t < self.flick.t + AGAIN_S or run[0].hand_mm > 2 * FREE_MM):
            return self.flick.knock(pawn, scene.t, PALM_MM)  # no finger sent it, so a pawn did
        in_doubt = may_be_struck(run, [p for p in self.pawns if p is not pawn and not self.moves(p)], scene.t)
        if in_doubt and scene.t - run[0].t < HIDING_S:
            return []
        events = self.finish() + self.put(pawn, path[start], path[start].t)
        pawn.trail = trail.since(start) if start else trail
        return events + self._begin(scene, pawn, speed, sure=not in_doubt)

    def _begin(self, scene: Scene, runner: Pawn, speed: float | None, *, sure: bool) -> list[Event]:
        pawn = first_mover(runner, self.pawns)
        home, t = departure(pawn.path)[0], departure(runner.path)[0].t
        self.flick = Flick(pawn, min(t, home.t), self.pawns, scene.school)
        call = Event(Kind.FLICK, self.flick.t, (pawn.colour,), sure=sure, at_mm=place(home.place_mm), speed_mm_s=speed)
        return [call, *self.flick.follow(scene)]

    def _carry(self, scene: Scene, pawn: Pawn) -> list[Event]:
        home, stopped, path = pawn.home, pawn.stopped(), pawn.path
        if stopped and (home or stopped.odds > PERFECT / 2):
            lately = not self.flick and home is not None and stopped.t - pawn.seen_at < 3 * GONE_S
            if lately and home and (sure := self._hidden_flick(scene.school, pawn, home)) is not None:
                hand_gone = stopped.hand_mm > 2 * FREE_MM and not scene.hands.cover(home.place_mm)
                if hand_gone and (other := pawn.elsewhere(scene)):
                    pawn.doubt(scene, other)
                return self._begin(scene, pawn, None, sure=sure) if hand_gone and pawn.stopped() else []
            if not stopped.whole and stopped.hand_mm < FAR_MM:  # it may be a shadow, and the pawn in that hand
                return []
            stayed = home is not None and stopped.mm_to(home) < 3 * RADIUS_MM
            return self.put(pawn, stopped if stayed or scene.school.has_floor(stopped.place_mm) else None, scene.t)
        patience_s = (3 if scene.hands.in_sight else 1) * GONE_S if home else 0.3
        return self.put(pawn, None, scene.t) if scene.t - path[-1].t > patience_s else []

    def _hidden_flick(self, school: School, pawn: Pawn, home: Sighting) -> bool | None:
        """Whether it is sure that a pawn that has moved behind a hand was flicked; None if nothing suggests it."""
        # A hand moves one pawn at a time: two that left at once, from side by side, met in a flick.
        left = [p for p in self.pawns if p.home and p.last and p.last.mm_to(p.home) > MOVED_MM]
        runs = [departure(p.path) for p in left if len(p.path) > 2 and pawn in left]
        for one, other in permutations(runs, 2):
            if len(other) > 1 and struck_first(one, other):
                return other[0].palm_mm - one[0].palm_mm > FINGERTIP_MM
        end, rocked_mm = pawn.path[-1], _rocked_mm(pawn.path)
        if _rolled(school, home, end):
            return rocked_mm > STIR_MM
        # The rules have a pawn moved a little by hand only from a doorway or from close by a wall.
        at_large = min(school.wall_gaps_mm(home.place_mm), school.doorway_gap_mm(home.place_mm)) > 3 * RADIUS_MM
        return False if at_large and FREE_MM < home.mm_to(end) < ROLL_MM and rocked_mm > 2 * STIR_MM else None


def _shadows(own: Path, other: Path) -> bool:
    """Whether one streak was taken for two pawns, and is more like the other: in dim light, green is much like blue."""
    pairs = [(a, b) for a in own[-2:] for b in other[-2:] if a.t == b.t and a.mm_to(b) < RADIUS_MM]
    return len(pairs) == 2 and sum(a.size - b.size for a, b in pairs) < 0


def _rolled(school: School, home: Sighting, end: Sighting) -> bool:
    """Nobody puts a pawn down in a doorway: one that went there from close by was flicked."""
    in_door, was_in_door = (school.doorway_gap_mm(sighting.place_mm) < RADIUS_MM for sighting in (end, home))
    return in_door and not was_in_door and RADIUS_MM < home.mm_to(end) < PALM_MM


def _rocked_mm(path: Path) -> float:
    """A pawn that is put down stands still. One that has rolled rocks to and fro."""
    there = [s for s in path[1:] if not s.covered and s.mm_to(path[-1]) < RADIUS_MM]
    return float(np.ptp(places_mm(there), axis=0).max()) if len(there) > 3 else 0.0
