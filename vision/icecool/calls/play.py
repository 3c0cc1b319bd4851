"""The pawns between flicks: which one a finger has launched, and which a hand has moved."""

import math
from itertools import permutations

from rules.icecool.events import Event, Kind
from vision.icecool.calls.flick import Flick
from vision.icecool.calls.launch import (
    FREE_MM,
    HIDING_S,
    departure,
    hides_behind,
    last_pause,
    launch_speed_mm_s,
    struck_first,
)
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM, School, place
from vision.icecool.tracking.pawn import Pawn
from vision.icecool.tracking.sighting import PERFECT, PLAIN, Path, Sighting

MOVED_MM = 4.0
GONE_S = 1.5  # a pawn unseen for so long, with no hand in sight, is off the board


class Play:
    def __init__(self, colours: list[str]) -> None:
        self.pawns = [Pawn(colour, paint) for paint, colour in enumerate(colours)]
        self.flick: Flick | None = None

    def moves(self, pawn: Pawn) -> bool:
        return self.flick is not None and self.flick.moves(pawn)

    def calls(self, scene: Scene) -> list[Event]:
        """What the pawns' latest sightings amount to."""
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
        if self.flick and (run[0].t < self.flick.t + 0.4 or run[0].hand_mm > 2 * FREE_MM):
            return self.flick.knock(pawn, scene.t, math.inf)  # no finger sent it, so a pawn did
        others = [other for other in self.pawns if other is not pawn and not self.moves(other)]
        unseen = [(p.path or [p.home])[0] for p in others if p.home and sum(s.odds > PLAIN for s in p.path) < 3]
        in_doubt = any(hides_behind(home, run) for home in unseen if home.covered or home.t < scene.t)
        # With no hand by it, a pawn was struck, by one that has left a hand and is yet to be found.
        in_doubt |= run[0].palm_mm == math.inf and any(h.palm_mm < math.inf and h.t < scene.t for h in unseen)
        if in_doubt and scene.t - run[0].t < HIDING_S:
            return []
        events = self.finish() + self.put(pawn, path[start], path[start].t)
        pawn.trail = trail.since(start) if start else trail
        return events + self._begin(scene, pawn, speed, sure=not in_doubt)

    def _begin(self, scene: Scene, runner: Pawn, speed: float | None, *, sure: bool) -> list[Event]:
        runs = {pawn: departure(pawn.path) for pawn in self.pawns if pawn is runner or (pawn.home and pawn.trail)}
        pawn, t = runner, runs[runner][0].t
        while (run := runs.pop(pawn)) and (first := next((p for p in runs if struck_first(runs[p], run)), None)):
            pawn = first
        home = run[0]
        self.flick = Flick(pawn, min(t, home.t), self.pawns, scene.school)
        call = Event(Kind.FLICK, self.flick.t, (pawn.colour,), sure=sure, at_mm=place(home.place_mm), speed_mm_s=speed)
        return [call, *self.flick.follow(scene)]

    def _carry(self, scene: Scene, pawn: Pawn) -> list[Event]:
        home, stopped, path = pawn.home, pawn.stopped(), pawn.path
        if stopped and (home or stopped.odds > PERFECT / 2):
            lately = not self.flick and home is not None and stopped.t - pawn.seen_at < 3 * GONE_S
            if lately and (_rolled(scene.school, home, path) or self._bumped(pawn)):
                hand_gone = stopped.hand_mm > 2 * FREE_MM
                return self._begin(scene, pawn, None, sure=False) if hand_gone else []
            stayed = home is not None and stopped.mm_to(home) < 3 * RADIUS_MM
            return self.put(pawn, stopped if stayed or scene.school.has_floor(stopped.place_mm) else None, scene.t)
        patience_s = (3 if scene.hands.in_sight else 1) * GONE_S if home else 0.3
        return self.put(pawn, None, scene.t) if scene.t - path[-1].t > patience_s else []

    def _bumped(self, pawn: Pawn) -> bool:
        """A hand moves one pawn at a time: two that left at once, from side by side, met in a flick that it hid."""
        left = [p for p in self.pawns if p.home and p.last and p.last.mm_to(p.home) > MOVED_MM]
        runs = [departure(p.path) for p in left if len(p.path) > 2]
        return pawn in left and any(struck_first(one, other) for one, other in permutations(runs, 2) if len(other) > 1)


def _rolled(school: School, home: Sighting | None, path: Path) -> bool:
    """Nobody puts a pawn down in a doorway: one that went there from close by, behind a hand, was flicked."""
    if home is None or not RADIUS_MM < home.mm_to(path[-1]) < 12 * RADIUS_MM:
        return False
    return school.doorway_gap_mm(path[-1].place_mm) < RADIUS_MM < school.doorway_gap_mm(home.place_mm)
