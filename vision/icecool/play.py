"""The pawns between flicks: which one a finger has launched, and which a hand has moved."""

import math
from dataclasses import replace

import numpy as np

from rules.icecool.events import Event, Kind
from vision.icecool.contact import detour_mm
from vision.icecool.flick import KNOCK_MM, Flick
from vision.icecool.launch import FREE_MM, departure, last_pause, launch_speed_mm_s
from vision.icecool.pawn import Pawn
from vision.icecool.run import place
from vision.icecool.scene import FAR_MM, Scene
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.sighting import PERFECT, PLAIN, Sighting
from vision.icecool.trail import places_mm

MOVED_MM = 4.0
PATIENCE_S = 0.6
GONE_S = 1.5


class Play:
    def __init__(self, colours: list[str]) -> None:
        self.pawns = [Pawn(colour, paint) for paint, colour in enumerate(colours)]
        self.flick: Flick | None = None

    def moves(self, pawn: Pawn) -> bool:
        return self.flick is not None and self.flick.moves(pawn)

    def calls(self, scene: Scene) -> list[Event]:
        """What the pawns' latest sightings amount to."""
        events = self.flick.follow(scene, self.pawns) if self.flick else []
        if self.flick and self.flick.over:
            events += self.finish(scene.t)
        for pawn in self.pawns:
            if pawn.trail and not self.moves(pawn):
                events += self._launch(scene, pawn, pawn.trail.path()) or self._carry(
                    scene, pawn, pawn.trail.tip.sighting
                )
        return events

    def finish(self, now: float) -> list[Event]:
        flick, self.flick = self.flick, None
        return flick.finish(self.pawns, now) if flick else []

    def put(self, pawn: Pawn, home: Sighting | None, t: float) -> list[Event]:
        was = pawn.home
        pawn.stand(home)
        if was is home or (was and home and math.dist(was.place_mm, home.place_mm) < MOVED_MM):
            return []
        return [Event(Kind.MOVED, t, (pawn.colour,), at_mm=place(home.place_mm) if home else None)]

    def _launch(self, scene: Scene, pawn: Pawn, path: list[Sighting]) -> list[Event]:
        if len(path) < 4 or pawn.trail is None:
            return []
        for start in dict.fromkeys((0, last_pause(path))):
            vacated = scene.hand_gap_mm(path[start].place_mm) > RADIUS_MM / 2
            if speed := launch_speed_mm_s(departure(path[start:]), vacated=vacated):
                break
        else:
            return []
        run = departure(path[start:])
        if self.flick and (run[0].t < self.flick.runs[0].path[0].t + 0.4 or run[0].hand_mm > 2 * FREE_MM):
            return self.flick.knock(pawn, scene.t, math.inf)  # no finger sent it, so a pawn did
        # A pawn hidden by the hand just behind this one may be the one that was flicked: wait until it shows.
        hidden = any(self._hides_behind(other, run) for other in self.pawns if other is not pawn)
        if hidden and scene.t - run[0].t < PATIENCE_S:
            return []
        trail, events = pawn.trail.since(start) if start else pawn.trail, self.finish(scene.t)
        events += self.put(pawn, path[start], path[start].t)
        pawn.trail = trail
        return events + self._begin(scene, *self._first_mover(pawn, run), speed, sure=not hidden)

    def _begin(self, scene: Scene, pawn: Pawn, path: list[Sighting], speed: float | None, *, sure: bool) -> list[Event]:
        self.flick, start = Flick(pawn, scene.school), path[0]
        flick = Event(Kind.FLICK, start.t, (pawn.colour,), sure=sure, at_mm=place(start.place_mm), speed_mm_s=speed)
        return [flick, *self.flick.follow(scene, self.pawns)]

    @staticmethod
    def _hides_behind(other: Pawn, run: list[Sighting]) -> bool:
        if (
            other.home is None
            or other.home.hand_mm > 0
            or (other.trail and sum(s.odds > PLAIN for s in other.trail.path()) > 2)
        ):
            return False
        offset = run[0].place_mm - other.home.place_mm
        return bool(np.linalg.norm(offset) < 7 * RADIUS_MM and offset @ (run[1].place_mm - run[0].place_mm) > 0)

    def _first_mover(self, pawn: Pawn, path: list[Sighting]) -> tuple[Pawn, list[Sighting]]:
        """A flicked pawn that stops dead against another is seen to run only through that other."""
        home, heading = path[0], path[1].place_mm - path[0].place_mm
        for other in self.pawns:
            if other is not pawn and other.home and other.trail and not self.moves(other):
                own = departure(other.trail.path())
                if sum(s.odds > PLAIN and math.dist(s.place_mm, own[0].place_mm) > 2 * KNOCK_MM for s in own) < 2:
                    continue
                behind = (home.place_mm - own[0].place_mm) @ heading > 0
                met = detour_mm(own, home.place_mm, home.t - 0.05, path[1].t) < RADIUS_MM or (
                    own[0].hand_mm == 0 and math.dist(own[0].place_mm, home.place_mm) < 7 * RADIUS_MM
                )
                nearer = own[0].hand_mm < home.hand_mm or home.hand_mm == FAR_MM
                if (
                    met
                    and home.t - 0.5 < own[0].t < home.t + (0.04 if own[0].hand_mm else PATIENCE_S)
                    and behind
                    and nearer
                ):
                    return other, [replace(own[0], t=min(own[0].t, home.t)), *own[1:]]
        return pawn, path

    @staticmethod
    def _rolled(school: School, pawn: Pawn, stopped: Sighting) -> bool:
        """Nobody puts a pawn down in a doorway: one that went there from close by, behind a hand, was flicked."""
        if pawn.home is None or not RADIUS_MM < math.dist(pawn.home.place_mm, stopped.place_mm) < 12 * RADIUS_MM:
            return False
        before, after = school.doorway_gaps_mm(places_mm([pawn.home, stopped])).min(1, initial=math.inf)
        return bool(after < RADIUS_MM < before and stopped.t - pawn.seen_at < 3 * GONE_S)

    def _carry(self, scene: Scene, pawn: Pawn, last: Sighting) -> list[Event]:
        stopped = pawn.stopped()
        if stopped and (stopped.odds > PERFECT - 3 or pawn.home):
            if not self.flick and self._rolled(scene.school, pawn, stopped):
                return self._begin(scene, pawn, departure(pawn.trail.path()), None, sure=False)
            stayed = pawn.home and math.dist(stopped.place_mm, pawn.home.place_mm) < 3 * RADIUS_MM
            return self.put(pawn, stopped if stayed or scene.school.has_floor(stopped.place_mm) else None, scene.t)
        if scene.t - last.t > (GONE_S if pawn.home else 0.3) and (
            not pawn.home or not scene.hands.any() or scene.t - last.t > 3 * GONE_S
        ):
            return self.put(pawn, None, scene.t)
        return []
