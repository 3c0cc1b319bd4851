"""One pawn from frame to frame: standing at home, on its way somewhere, or off the board."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from calibration.camera import Floats
from vision.frame import Frame
from vision.icecool.picture.closeup import CloseUp
from vision.icecool.picture.glance import Glance
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM
from vision.icecool.tracking.search import BOLD, FAINTEST, sighting_near, sightings
from vision.icecool.tracking.sighting import CERTAIN, HIDDEN, PERFECT, PLAIN, STILL, Path, Sighting, places_mm, times
from vision.icecool.tracking.trail import FASTEST_MM_S, Trail

STIR_MM = 1.5  # less is the noise of the fit
TREMBLE_MM = 1.0  # or this, of a pawn in plain view
SLOW_MM_S = 250.0  # a slower pawn is still under its own outline in the next frame
ROLL_MM = 5 * RADIUS_MM  # a soft flick may go so far without coming out from under the hand
LEAP_MM = 200.0  # a pawn that goes so far from one sighting to the next seldom stops dead
ROCKING_MM_S = 90.0
STILL_S = 0.35
WOBBLE_S = 1.2  # a pawn that rocks about one place for so long has stopped there
STALE_S = 3.0  # a path that is no flick is forgotten after so long


class Pawn:
    def __init__(self, colour: str, paint: int) -> None:
        self.colour, self.paint = colour, paint
        self.home: Sighting | None = None  # where it stands, and when it last did
        self.seen_at = 0.0  # when it was last seen there, and not just hidden by a hand
        self.stirred_at = -math.inf  # when it last shifted at all, in plain view and with no hand by it
        self.trail: Trail | None = None  # where it has been since it left
        self.glance: Glance | None = None  # of it at home, in plain view
        self._bulks = deque([1.0] * 12, maxlen=300)

    @property
    def path(self) -> Path:
        return self.trail.path() if self.trail else []

    @property
    def last(self) -> Sighting | None:
        return self.trail.tip.sighting if self.trail else self.home

    @property
    def speed_mm_s(self) -> float:
        return math.hypot(*self.trail.tip.velocity) if self.trail else 0.0

    @property
    def bulk(self) -> float:
        """How large it looks on the move, by what has been seen of it: pawns, paints and lamps differ."""
        return float(np.median(self._bulks) ** 0.7)

    def learn_bulk(self, path: Path) -> None:
        self._bulks.extend(s.bulk for s in path if s.peak < 1 and s.fresh > 0.6 and s.odds > PERFECT - 1)

    def stand(self, home: Sighting | None) -> None:
        self.home, self.trail, self.glance = home, None, None
        if home and not home.covered:
            self.seen_at = home.t

    def stay(self, t: float) -> None:
        if self.home:
            self.stand(replace(self.home, t=t))

    def stirs(self, frame: Frame) -> bool:
        """Whether it is worth a look. A glance shows that it is not, for a fraction of the cost."""
        if self.home and not self.trail and self.glance and self.glance.same(frame):
            self.home, self.seen_at = replace(self.home, t=frame.t), frame.t
            return False
        return self.last is not None

    def tremble(self, since: float, until: float) -> None:
        """Gives it a path that goes nowhere, if it has none."""
        if (home := self.home) and not self.trail:
            self.trail = Trail.along([replace(home, t=since), replace(home, t=max(home.t, until))])

    def calm(self, t: float, *, running: bool) -> bool:
        """Whether a few frames could go by unseen: it only rocks after a flick, or has been in a hand for a while."""
        if running or not self.trail:
            return running and self.speed_mm_s < ROCKING_MM_S
        last, home = self.trail.tip.sighting, self.path[0]
        in_hand = last.hand_mm < 1.5 * RADIUS_MM and self.speed_mm_s > ROCKING_MM_S
        return (t - last.t > STILL_S and last is not home) or (in_hand and last.t - home.t > 2 * STILL_S)

    def look(self, scene: Scene, *, running: bool) -> None:
        """`running` says that a flick has set it moving."""
        if self.trail:
            self._follow(scene, self.trail, running=running)
            if not running:
                self._reconsider(scene)
        elif self.home:
            self._check(scene, self.home)
        elif found := self.elsewhere(scene):
            self.trail = Trail(found)

    def elsewhere(self, scene: Scene) -> Sighting | None:
        """Something in the school that looks just like this pawn, away from its home and from the fish."""
        found = [s for s in sightings(scene, self.paint, None, BOLD, self.home) if s.odds > PLAIN]
        return max((s for s in found if scene.school.has_floor(s.place_mm)), key=lambda s: s.odds, default=None)

    def doubt(self, scene: Scene, other: Sighting) -> bool:
        """Goes after something that stands still and looks more like this pawn than what is followed; says if so."""
        last, plain = self.last, other.fresh < STILL and other.sharp and other.size > 0.8
        if not last or not plain or other.mm_to(last) <= 2 * RADIUS_MM or scene.hands.cover(last.place_mm):
            return False
        there = sighting_near(scene, self.paint, last.place_mm)
        may_be_fish = not scene.school.has_floor(last.place_mm)
        may_be_print = other.unmistakable and scene.backdrop.is_guessed(last.place_mm)
        if swapped := there is None or may_be_fish or may_be_print or there.odds < other.odds - 1.5:
            self.trail = Trail(other)
        return swapped

    def seek(self, scene: Scene, since: float) -> None:
        """What little shows of it at home may be a fish of its colour, if a whole one has turned up elsewhere."""
        home = self.home
        if home and not self.trail and not home.whole and (other := self.elsewhere(scene)) and other.unmistakable:
            self.seen_at, self.trail = since, Trail.along([replace(home, t=since), other])

    def stopped(self) -> Sighting | None:
        """Where it has come to stand, if it has: dead still for a moment, or rocking evenly for longer."""
        path = self.path[1:]
        if len(path) < 3 or self.speed_mm_s > SLOW_MM_S:
            return None
        at, places = times(path), places_mm(path)
        for span_s, reach_mm in ((STILL_S, 0.8), (WOBBLE_S, 0.7 * RADIUS_MM)):
            first = int(np.searchsorted(at, at[-1] - span_s, side="right")) - 1
            if 0 <= first < len(path) - 2:
                late = places[first:]
                middle = late.mean(0)
                creep_mm = math.dist(late[: len(late) // 2].mean(0), middle)
                if np.linalg.norm(late - middle, axis=1).max() < reach_mm and creep_mm < reach_mm / 6 + 0.15:
                    return replace(path[-1], place_mm=middle)
        return None

    def _check(self, scene: Scene, home: Sighting) -> None:
        there = sighting_near(scene, self.paint, home.place_mm)
        if there and there.odds > CERTAIN and there.hand_mm > 2 * RADIUS_MM and there.mm_to(home) > TREMBLE_MM:
            self.stirred_at = scene.t
        if there and _unmoved(there, home):
            self._wait(scene, home, there.hand_mm)
            return
        start = home if home.covered else replace(home, palm_mm=scene.hands.depth_mm(home.place_mm))
        trail, found = Trail(start), self._search(scene, there, home.place_mm, FASTEST_MM_S * (scene.t - home.t))
        found = _believable(scene, home, found)
        trail.extend(found)
        if trail.tip.before or any(s.odds > PLAIN for s in found) or not scene.hands.cover(home.place_mm):
            self.trail = trail
        else:
            self._wait(scene, home, 0)

    def _wait(self, scene: Scene, home: Sighting, hand_mm: float) -> None:
        palm_mm = math.inf if hand_mm else scene.hands.depth_mm(home.place_mm)
        self.stand(replace(home, t=scene.t, hand_mm=hand_mm, palm_mm=palm_mm))

    def _follow(self, scene: Scene, trail: Trail, *, running: bool) -> None:
        last, slow = trail.tip.sighting, self.speed_mm_s < SLOW_MM_S
        ahead = last.place_mm + 0.7 * np.array(trail.tip.velocity) * min(scene.t - last.t, 0.1)
        there = sighting_near(scene, self.paint, ahead) if slow else None
        if there and there.odds > CERTAIN and not there.covered and math.dist(there.place_mm, ahead) < 0.6 * RADIUS_MM:
            trail.extend([self._close_up(scene, there) if self.speed_mm_s > ROCKING_MM_S else there])
            return
        reach_mm = max(trail.reach_mm(scene.t), FASTEST_MM_S * (scene.t - last.t) * slow)
        found = self._search(scene, there, last.place_mm, reach_mm, may_leave=not slow)
        if not running:
            found = _believable(scene, last, _believable(scene, self.home or last, found))
        missed = not slow and not any(s.odds > PERFECT / 2 for s in found) and scene.school.holds(ahead)
        if missed and (there := sighting_near(scene, self.paint, ahead)):  # it may have stopped under the fish
            found.append(replace(there, fresh=min(2 * there.size, 1)))
        if not found and (glimpse := trail.latest) is not last and _in_door_near(scene, glimpse, last):
            found = [s for s in [sighting_near(scene, self.paint, glimpse.place_mm)] if s and s.odds > HIDDEN]
        trail.extend(found)

    def _reconsider(self, scene: Scene) -> None:
        """Drops a trail that no flick began, once it has led back home or nowhere."""
        home, path = self.home, self.path
        last = path[-1]
        if home and (_returned(home, path) or self._shows_at_home(scene, home, last)):
            self.stay(scene.t)
        elif home and _led_nowhere(path, scene.t) and scene.hands.cover(home.place_mm):
            self._wait(scene, home, 0)
        elif len(path) > 1 and last.t - path[1].t > STALE_S:
            self.trail = Trail(last)

    def _shows_at_home(self, scene: Scene, home: Sighting, last: Sighting) -> bool:
        if (last.mostly_shown and last.sharp) or last.mm_to(home) < 3 * RADIUS_MM:
            return False
        there = sighting_near(scene, self.paint, home.place_mm)
        return there is not None and there.odds > CERTAIN and there.mm_to(home) < 2 * STIR_MM

    def _search(
        self, scene: Scene, there: Sighting | None, middle_mm: Floats, reach_mm: float, *, may_leave: bool = False
    ) -> list[Sighting]:
        box = scene.school.plan.box(middle_mm, reach_mm + 50) if reach_mm < 450 else None
        found = [*sightings(scene, self.paint, box, FAINTEST if box else 3 * FAINTEST, there), there]
        return [
            self._close_up(scene, s) if s.fresh > STILL else s
            for s in found
            if s and s.odds > 0 and (may_leave or scene.school.holds(s.place_mm))
        ]

    def _close_up(self, scene: Scene, sighting: Sighting) -> Sighting:
        return replace(sighting, close_up=CloseUp.of(scene, self.paint, sighting.place_mm))


def _believable(scene: Scene, home: Sighting, found: Path) -> Path:
    """A pawn may still be under the hand that covers its place: farther off, only a whole one or a streak counts."""
    doubtful = [s for s in found if not s.whole and (s.sharp or s.fresh < 0.8) and s.mm_to(home) > ROLL_MM]
    return [s for s in found if s not in doubtful] if doubtful and scene.hands.cover(home.place_mm) else found


def _in_door_near(scene: Scene, glimpse: Sighting, last: Sighting) -> bool:
    """A pawn that rolls under the fish leaves only slivers to see, too small for a search to find."""
    return glimpse.mm_to(last) < ROLL_MM and scene.school.doorway_gap_mm(glimpse.place_mm) < RADIUS_MM


def _unmoved(there: Sighting, home: Sighting) -> bool:
    """The less of a pawn shows, the less well it is placed."""
    if there.covered and there.size > 0.3 and there.mm_to(home) < 2 * STIR_MM:
        return True
    return there.mm_to(home) < STIR_MM * (4 if home.size < 0.25 else 1) and there.odds > home.odds - 2


def _led_nowhere(path: Path, now: float) -> bool:
    """Whether it has faded out, or has leapt to something that stays where it is, such as a hard shadow."""
    if len(path) < 4:
        return now - path[-1].t > 0.2
    there = next((k for k in range(len(path) - 1, 0, -1) if path[k - 1].mm_to(path[-1]) > 2 * RADIUS_MM), 0)
    leapt = 0 < there < len(path) - 2 and path[there - 1].mm_to(path[there]) > LEAP_MM
    return leapt and not any(sighting.unmistakable for sighting in path[there:])


def _returned(home: Sighting, path: Path) -> bool:
    away = [sighting.mm_to(home) for sighting in path]
    may_rock = STIR_MM <= max(away) < ROLL_MM and path[-1].t - path[0].t < 1  # through its own place
    return len(path) > 2 and max(away[-2:]) < STIR_MM / 2 and not may_rock
