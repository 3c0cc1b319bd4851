"""The pawns between flicks: which one a finger has launched, and which a hand has moved."""

from itertools import permutations, product

from rules.icecool.events import Event, Kind
from vision.icecool.calls.flick import Flick
from vision.icecool.calls.hidden import MOVED_MM, PALM_MM, left_by_flick, unseen_launch
from vision.icecool.calls.launch import CLEAR_MM, departure, last_pause, launch_speed_mm_s, launched_at
from vision.icecool.calls.striker import HIDING_S, first_mover, may_be_struck
from vision.icecool.picture.hands import FAR_MM
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM, place
from vision.icecool.tracking.lintel import odds_on_top
from vision.icecool.tracking.pawn import STILL_S, Pawn
from vision.icecool.tracking.sighting import PERFECT, Sighting
from vision.icecool.tracking.trail import Trail

AGAIN_S = 0.4  # nobody flicks twice in less
FISH_ODDS = 2.0  # what so plainly covers a lintel is a fish
GONE_S = 1.5  # a pawn unseen for so long, with no hand in sight, is off the board
GLINT_S = 0.3  # what was taken for a pawn that is off the board is dropped as soon as this
LATELY = 3  # sightings, for which a launched pawn has stayed in the boxes
TOGETHER = 2  # sightings: two pawns cannot be in one place for so many


class Play:
    def __init__(self, colours: list[str]) -> None:
        self.pawns = [Pawn(colour, paint) for paint, colour in enumerate(colours)]
        self.flick: Flick | None = None

    def moves(self, pawn: Pawn) -> bool:
        return self.flick is not None and self.flick.moves(pawn)

    def calls(self, scene: Scene) -> list[Event]:
        """What the pawns' latest sightings amount to."""
        for pawn, other in permutations(self.pawns, 2):
            if pawn.trail and not self.moves(pawn) and _shadows(pawn, other):
                pawn.stand(pawn.home)
                pawn.stay(scene.t)
        events = self.flick.follow(scene) if self.flick else []
        if self.flick and self.flick.over:
            events += self.finish()
        for pawn in self.pawns:
            if pawn.trail and not self.moves(pawn):
                events += self._launch(scene, pawn) or self._turn_up(scene, pawn) or self._carry(scene, pawn)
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

    def doubt(self, scene: Scene, pawn: Pawn, other: Sighting) -> list[Event]:
        """If the likelier pawn is followed instead of one with no floor under it, that one was a fish."""
        was_fish = pawn.doubt(scene, other) and pawn.home and not scene.school.has_floor(pawn.home.place_mm)
        return self.put(pawn, other, scene.t) if was_fish else []

    def _launch(self, scene: Scene, pawn: Pawn) -> list[Event]:
        trail, path = pawn.trail, pawn.path
        if trail is None or len(path) < 4:
            return []
        for start in dict.fromkeys((0, last_pause(path))):
            run = departure(path[start:])
            stood = path[start].sharp or (pawn.home is not None and path[start].mm_to(pawn.home) < RADIUS_MM)
            vacated = not scene.hands.cover(run[0].place_mm)
            indoors = all(scene.school.holds(s.place_mm) for s in run[-LATELY:])
            if stood and (speed := launch_speed_mm_s(run, vacated=vacated, indoors=indoors)):
                break
        else:
            return []
        if self.flick and (run[0].t < self.flick.t + AGAIN_S or run[0].hand_mm > CLEAR_MM):
            return self.flick.knock(pawn, scene.t, PALM_MM)  # no finger sent it, so a pawn did
        in_doubt = may_be_struck(run, [p for p in self.pawns if p is not pawn and not self.moves(p)], scene.t)
        if in_doubt and scene.t - run[0].t < HIDING_S:
            return []
        events = self.finish() + self.put(pawn, path[start], path[start].t)
        pawn.trail = Trail.along(path[start:]) if start else trail
        return events + self._begin(scene, pawn, speed, sure=not in_doubt)

    def _turn_up(self, scene: Scene, pawn: Pawn) -> list[Event]:
        if self.flick or not pawn.home or not pawn.trail or not (path := unseen_launch(pawn.path, scene.t)):
            return []
        if may_be_struck(path, [p for p in self.pawns if p is not pawn], scene.t) and scene.t - path[0].t < HIDING_S:
            return []
        pawn.trail = Trail.along(path)
        return self._begin(scene, pawn, None, sure=False)

    def _begin(self, scene: Scene, runner: Pawn, speed: float | None, *, sure: bool) -> list[Event]:
        pawn = first_mover(runner, self.pawns)
        t, at = min(launched_at(pawn.path), launched_at(runner.path)), place(pawn.path[0].place_mm)
        self.flick = Flick(pawn, t, self.pawns, scene.school)
        call = Event(Kind.FLICK, t, (pawn.colour,), sure=sure, at_mm=at, speed_mm_s=speed)
        return [call, *self.flick.follow(scene)]

    def _carry(self, scene: Scene, pawn: Pawn) -> list[Event]:
        home, stopped, path = pawn.home, pawn.stopped(), pawn.path
        lost = scene.t - path[-1].t > 2 * STILL_S and any(sighting.whole for sighting in path[1:])
        gone_in = lost and not scene.school.has_floor(path[-1].place_mm)
        if (stopped or gone_in) and (called := self._rolled(scene, pawn)) is not None:  # fish can hide a whole pawn
            return called
        if stopped and (home or stopped.odds > PERFECT / 2):
            if not stopped.whole and stopped.hand_mm < FAR_MM:  # it may be a shadow, and the pawn in that hand
                return []
            stayed = home is not None and stopped.mm_to(home) < 3 * RADIUS_MM
            return self.put(pawn, stopped if stayed or scene.school.has_floor(stopped.place_mm) else None, scene.t)
        patience_s = (3 if scene.hands.in_sight else 1) * GONE_S if home else GLINT_S
        return self.put(pawn, None, scene.t) if scene.t - path[-1].t > patience_s else []

    def _rolled(self, scene: Scene, pawn: Pawn) -> list[Event] | None:
        """The flick that left it there, once the hand has gone; None if there was none."""
        home, end = pawn.home, pawn.path[-1]
        if self.flick or home is None or end.t - pawn.seen_at > 3 * GONE_S:
            return None
        flicked = left_by_flick(scene.school, pawn, self.pawns)
        if flicked == "no" or odds_on_top(scene, pawn.paint, end.place_mm) > FISH_ODDS:
            return None
        clear_mm = CLEAR_MM if end.size else FAR_MM  # if nothing of it shows, it may be in that hand
        if scene.hands.gap_mm(end.place_mm) < clear_mm or scene.hands.cover(home.place_mm):
            return []
        if (other := pawn.elsewhere(scene)) and pawn.doubt(scene, other):
            return []
        return self._begin(scene, pawn, None, sure=flicked == "surely")


def _shadows(pawn: Pawn, other: Pawn) -> bool:
    """Whether one thing was taken for two pawns, and is more like the other: in dim light, green is much like blue."""
    if not other.trail:
        return other.home is not None and not pawn.home and pawn.path[-1].mm_to(other.home) < RADIUS_MM
    latest = product(pawn.path[1:][-TOGETHER:], other.path[1:][-TOGETHER:])
    pairs = [(a, b) for a, b in latest if a.t == b.t and a.mm_to(b) < RADIUS_MM]
    return len(pairs) == TOGETHER and sum(a.size - b.size for a, b in pairs) < 0
