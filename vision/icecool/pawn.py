"""One pawn from frame to frame: standing at home, on its way somewhere, or off the board."""

import math
from dataclasses import replace

import numpy as np

from calibration.camera import Floats
from vision.icecool.lintel import odds_on_top
from vision.icecool.scene import Scene
from vision.icecool.school import RADIUS_MM
from vision.icecool.sighting import BOLD, FAINTEST, PERFECT, PLAIN, Sighting, sighting_near, sightings
from vision.icecool.trail import FASTEST_MM_S, Trail, places_mm, times

STIR_MM = 1.5  # less is the noise of the fit
SLOW_MM_S = 250.0  # a slower pawn is still under its own outline in the next frame
STILL_S = 0.35
WOBBLE_S = 1.2  # a pawn that rocks about one place for so long has stopped there
STALE_S = 3.0  # a path that is no flick is forgotten after so long


class Pawn:
    def __init__(self, colour: str, paint: int) -> None:
        self.colour, self.paint = colour, paint
        self.home: Sighting | None = None  # where it stands, and when it last did
        self.seen_at = 0.0  # when it was last seen there, and not just hidden by a hand
        self.trail: Trail | None = None  # where it has been since it left

    def stand(self, home: Sighting | None) -> None:
        self.home, self.trail = home, None
        if home and home.hand_mm:
            self.seen_at = home.t

    def stay(self, t: float) -> None:
        if self.home and not self.trail:
            self.stand(replace(self.home, t=t))

    @property
    def speed_mm_s(self) -> float:
        return math.hypot(*self.trail.tip.velocity) if self.trail else 0.0

    def look(self, scene: Scene, *, running: bool) -> None:
        if self.trail:
            self._follow(scene, self.trail, running)
        elif self.home:
            self._check(scene, self.home)
        elif found := self.elsewhere(scene):
            self.trail = Trail(found)

    def elsewhere(self, scene: Scene) -> Sighting | None:
        """Something in the school that looks just like this pawn, away from its home and from the fish."""
        found = [s for s in sightings(scene, self.paint, None, BOLD, self.home) if s.odds > PERFECT - 2]
        return max((s for s in found if scene.school.has_floor(s.place_mm)), key=lambda s: s.odds, default=None)

    def doubt(self, scene: Scene, other: Sighting) -> None:
        """Goes after something that looks more like this pawn than what is being followed."""
        last = self.trail.tip.sighting if self.trail else self.home
        if last is None or other.fresh > 0.3 or math.dist(last.place_mm, other.place_mm) < 2 * RADIUS_MM:
            return
        there = sighting_near(scene, self.paint, last.place_mm)
        if other.sharp and other.size > 0.8 and (there is None or there.odds < other.odds - 1.5):
            self.trail = Trail(other)

    def stopped(self) -> Sighting | None:
        """Where it has come to stand, if it has."""
        path = self.trail.path()[1:] if self.trail else []
        if len(path) < 3:
            return None
        at, places = times(path), places_mm(path)
        for span_s, reach_mm in ((STILL_S, 0.8), (WOBBLE_S, 0.7 * RADIUS_MM)):
            first = int(np.searchsorted(at, at[-1] - span_s, side="right")) - 1
            if 0 <= first < len(path) - 2:
                late = places[first:]
                middle, early = late.mean(0), late[: len(late) // 2].mean(0)
                if (
                    np.linalg.norm(late - middle, axis=1).max() < reach_mm
                    and math.dist(early, middle) < reach_mm / 6 + 0.15
                ):
                    return replace(path[-1], place_mm=middle)
        return None

    def _check(self, scene: Scene, home: Sighting) -> None:
        there = sighting_near(scene, self.paint, home.place_mm)
        moved_mm = math.dist(there.place_mm, home.place_mm) if there else math.inf
        if there and (
            (moved_mm < STIR_MM * (1 + 3 * (home.size < 0.25)) and there.odds > home.odds - 2)
            or (moved_mm < 2 * STIR_MM and there.hand_mm == 0 and there.size > 0.3)
        ):
            self.stand(replace(home, t=scene.t, hand_mm=there.hand_mm))
            return
        trail = Trail(home)
        found = self._candidates(scene, there, home.place_mm, FASTEST_MM_S * (scene.t - home.t))
        trail.extend(found)
        if trail.tip.before or any(s.odds > PLAIN for s in found) or not self._under_hand(scene, home):
            self.trail = trail
        else:
            self.home = replace(home, t=scene.t, hand_mm=0)

    def _follow(self, scene: Scene, trail: Trail, running: bool) -> None:
        last, (middle, reach) = trail.tip.sighting, trail.reach(scene.t)
        speed = self.speed_mm_s
        ahead = last.place_mm + 0.7 * np.array(trail.tip.velocity) * min(scene.t - last.t, 0.05)
        there = sighting_near(scene, self.paint, ahead) if speed < SLOW_MM_S else None
        if (
            there
            and there.odds > PERFECT - 0.5
            and there.hand_mm
            and math.dist(there.place_mm, ahead) < 0.6 * RADIUS_MM
        ):
            trail.extend([there])
        else:
            reach = max(reach, FASTEST_MM_S * (scene.t - last.t) * (speed < SLOW_MM_S))
            found = self._candidates(scene, there, middle, reach, running and speed >= SLOW_MM_S)
            if speed >= SLOW_MM_S and not any(
                s.odds > PERFECT / 2 for s in found
            ):  # it may have stopped under the fish
                found += filter(None, [sighting_near(scene, self.paint, ahead)])
            trail.extend(found)
        if running:
            return
        path = trail.path()
        if self.home and self._still_there(scene, self.home, path[-1]):
            self.stand(replace(self.home, t=scene.t))
        elif self.home and len(path) > 2 and np.abs(places_mm(path[-2:]) - self.home.place_mm).max() < STIR_MM / 2:
            if np.abs(places_mm(path) - self.home.place_mm).max() < 2 * STIR_MM or path[-1].t - path[0].t > 1:
                self.stand(replace(self.home, t=scene.t))
        elif self.home and self._under_hand(scene, self.home) and scene.t - path[-1].t > 0.2 and len(path) < 4:
            self.stand(replace(self.home, t=scene.t, hand_mm=0))
        elif len(path) > 1 and path[-1].t - path[1].t > STALE_S:
            self.trail = Trail(path[-1])

    def _still_there(self, scene: Scene, home: Sighting, last: Sighting) -> bool:
        """Whether the pawn shows at home again, while something else was being taken for it."""
        if (last.size > 0.7 and last.sharp) or math.dist(last.place_mm, home.place_mm) < 3 * RADIUS_MM:
            return False
        there = sighting_near(scene, self.paint, home.place_mm)
        return (
            there is not None and there.odds > PERFECT - 0.5 and math.dist(there.place_mm, home.place_mm) < 2 * STIR_MM
        )

    def _candidates(
        self, scene: Scene, there: Sighting | None, middle_mm: Floats, reach_mm: float, may_leave: bool = False
    ) -> list[Sighting]:
        near = reach_mm < 450
        box = scene.school.plan.box(middle_mm, reach_mm + 50) if near else None
        found = sightings(scene, self.paint, box, FAINTEST if near else 3 * FAINTEST, there) + (
            [there] if there else []
        )
        return [
            replace(s, on_top=odds_on_top(scene, self.paint, s.place_mm)) if s.fresh > 0.3 else s
            for s in found
            if s.odds > 0 and (may_leave or scene.school.room_at(s.place_mm) is not None)
        ]

    @staticmethod
    def _under_hand(scene: Scene, home: Sighting) -> bool:
        return scene.hand_gap_mm(home.place_mm) < 0.6 * RADIUS_MM
