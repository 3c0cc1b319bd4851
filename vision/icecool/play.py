"""The pawns between flicks: which one a finger has launched, and which a hand has moved."""

import math

import numpy as np

from rules.icecool.events import Event, Kind
from vision.icecool.contact import detour_mm
from vision.icecool.flick import KNOCK_MM, Flick
from vision.icecool.launch import FREE_MM, departure, last_pause, launch_speed_mm_s
from vision.icecool.pawn import Pawn
from vision.icecool.run import place
from vision.icecool.scene import FAR_MM, Scene
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.sighting import PERFECT, Sighting
from vision.icecool.trail import places_mm

MOVED_MM = 4.0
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
                events += self._launch(scene, pawn, pawn.trail.path()) or self._carry(scene, pawn, pawn.trail.tip.sighting)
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
        trail, events = pawn.trail.since(start) if start else pawn.trail, self.finish(scene.t)
        events += self.put(pawn, path[start], path[start].t)
        pawn.trail = trail
        pawn, path = self._first_mover(pawn, departure(path[start:]))
        self.flick = Flick(pawn, scene.school)
        events.append(Event(Kind.FLICK, path[0].t, (pawn.colour,), at_mm=place(path[0].place_mm), speed_mm_s=round(speed)))
        return events + self.flick.follow(scene, self.pawns)

    def _first_mover(self, pawn: Pawn, path: list[Sighting]) -> tuple[Pawn, list[Sighting]]:
        """A flicked pawn that stops dead against another is seen to run only through that other."""
        home, heading = path[0], path[1].place_mm - path[0].place_mm
        for other in self.pawns:
            if other is not pawn and other.home and other.trail and not self.moves(other):
                own = departure(other.trail.path())
                if len(own) < 3 or np.linalg.norm(places_mm(own[1:]) - own[0].place_mm, axis=1).max() < 2 * KNOCK_MM:
                    continue
                behind = (home.place_mm - own[0].place_mm) @ heading > 0
                met = detour_mm(own, home.place_mm, home.t - 0.05, path[1].t) < RADIUS_MM
                nearer = own[0].hand_mm < home.hand_mm or home.hand_mm == FAR_MM
                if met and home.t - 0.5 < own[0].t < home.t + 0.04 and behind and nearer:
                    return other, own
        return pawn, path

    def _carry(self, scene: Scene, pawn: Pawn, last: Sighting) -> list[Event]:
        stopped = pawn.stopped()
        if stopped and (stopped.odds > PERFECT - 3 or pawn.home):
            stayed = pawn.home and math.dist(stopped.place_mm, pawn.home.place_mm) < 3 * RADIUS_MM
            return self.put(pawn, stopped if stayed or scene.school.has_floor(stopped.place_mm) else None, scene.t)
        if scene.t - last.t > (GONE_S if pawn.home else 0.3) and (not pawn.home or not scene.hands.any() or scene.t - last.t > 3 * GONE_S):
            return self.put(pawn, None, scene.t)
        return []
