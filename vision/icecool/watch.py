"""Watches a calibrated table: steadies each frame that is worth a look, and follows the pawns through it."""

import math
from dataclasses import replace

import numpy as np

from calibration.camera import Floats, Picture
from calibration.fish import learn_fish
from calibration.pawns import find_pawns
from calibration.table import Table
from rules.icecool.events import Event
from vision.frame import Frame
from vision.icecool.backdrop import Backdrop, halved, softened
from vision.icecool.glance import Glance
from vision.icecool.landmarks import SHAKE_PX, Landmarks
from vision.icecool.nudge import nudged, pushed
from vision.icecool.pawn import Pawn
from vision.icecool.play import Play
from vision.icecool.scene import Scene
from vision.icecool.school import PITCH_MM, RADIUS_MM, Plan, School
from vision.icecool.sighting import Sighting, sighting_near
from vision.icecool.view import View

IDLE_S = 0.19  # between looks at the whole plan while no pawn stirs
SETTLING_MM_S, SETTLING_S = 90.0, 0.06  # a pawn that only rocks is looked at less often
MEND_S = 0.35
MOVED_PX = 2.0  # a camera that has moved less is not worth telling of
FISH_DOORS = 3


class Watch:
    def __init__(self, table: Table, frame: Frame, picture: Picture) -> None:
        plan = Plan(table)
        self.table, self.steady_at = table, frame.t
        self.school, self.view = School(table, plan), View(table.camera, plan)
        self.play = Play(list(table.colours))
        self._found = {colour: np.array(at) for colour, at in find_pawns(table, picture).items()}
        flat = self.view.colour(self.view.flatten(frame))
        self.backdrop = Backdrop(self.school, flat, self._found.values())
        self._landmarks = Landmarks(self.school, self.backdrop.empty)
        self._before = softened(halved(flat))
        self._uncovered = False
        self._glances: dict[Pawn, Glance] = {}
        self._looked_at = self._mended_at = self._fished_at = frame.t

    def begin(self, frame: Frame, earlier: "Watch | None") -> list[Event]:
        """Says where the pawns stand, or which have moved since an earlier watch."""
        scene = Scene(frame.t, self.view.colour(self.view.flatten(frame)), self.backdrop, self._before)
        were = {pawn.colour: pawn.home for pawn in earlier.play.pawns} if earlier else {}
        events = []
        for pawn in self.play.pawns:
            pawn.stand(were.get(pawn.colour))
            if (at := self._found.get(pawn.colour)) is not None:
                events += self.play.put(pawn, sighting_near(scene, pawn.paint, at) or Sighting(frame.t, at), frame.t)
            pawn.stay(frame.t)
        return self._stamped(events, frame.t)

    def finish(self, now: float, *, sure: bool = True) -> list[Event]:
        return self._stamped([replace(event, sure=event.sure and sure) for event in self.play.finish(now)], now)

    def see(self, frame: Frame) -> list[Event]:
        stirring = [pawn for pawn in self.play.pawns if self._stirs(pawn, frame)]
        idle = frame.t - self._looked_at >= IDLE_S
        settling = all(self.play.moves(pawn) and pawn.speed_mm_s < SETTLING_MM_S for pawn in stirring)
        if not idle and (not stirring or (settling and frame.t - self.steady_at < SETTLING_S)):
            return []
        picture = self._steadied(frame)
        if picture is None:
            return []
        scene = Scene(frame.t, picture, self.backdrop, self._before)
        self._before = scene.soft
        if idle:
            self._looked_at = frame.t
            stirring += [pawn for pawn in self.play.pawns if not pawn.home and not pawn.trail]
        for pawn in stirring:
            pawn.look(scene, running=self.play.moves(pawn))
        events = self.play.calls(scene)
        for pawn in stirring:
            self._glances.pop(pawn, None)
            if pawn.home and not pawn.trail and pawn.home.hand_mm > 0:
                at = pawn.home.place_mm
                radius_px = 1.2 * RADIUS_MM * self.school.table.camera.px_per_mm(at)
                self._glances[pawn] = Glance(frame, self.view.to_px(at), radius_px)
        if idle and frame.t - self._mended_at >= MEND_S:
            events += self._mend(scene, frame)
        return self._stamped(events, frame.t)

    def _stamped(self, events: list[Event], now: float) -> list[Event]:
        """With the time of the call, and their places in the picture."""
        doors = self.school.table.doors

        def px(place_mm: Floats, height_mm: float) -> tuple[float, float]:
            x, y = self.view.to_px(place_mm, height_mm).round(1).tolist()
            return x, y

        return [
            replace(
                event,
                called_at=now,
                px=None if event.at_mm is None else px(np.array(event.at_mm), RADIUS_MM),
                door_px=None if event.door is None else px(doors[event.door].middle_mm, 0),
            )
            for event in events
        ]

    def _stirs(self, pawn: Pawn, frame: Frame) -> bool:
        if pawn.trail or not pawn.home:
            return bool(pawn.trail)
        if pawn in self._glances and self._glances[pawn].same(frame):
            pawn.stay(frame.t)
            return False
        return True

    def _steadied(self, frame: Frame) -> Picture | None:
        view, landmarks = self.view, self._landmarks
        empty = landmarks.sample(self.backdrop.empty)
        for _ in range(3):
            flat = view.flatten(frame)
            samples = landmarks.sample(flat)
            view.gain *= np.median((empty + 1.0) / (view.colour(samples) + 1.0), axis=(0, 1))
            picture = view.colour(flat)
            if landmarks.steady(landmarks.sample(picture), empty):
                break
            movement = landmarks.movement(picture)
            if movement is None:
                return None
            if movement.size_mm >= SHAKE_PX * PITCH_MM:
                view.follow(movement.were_mm, movement.are_mm)
                if movement.size_mm > PITCH_MM:
                    continue
                picture = view.colour(view.flatten(frame))
            for room, push in movement.nudges.items():
                self._nudge(room, push)
            break
        else:
            return None
        self.steady_at = frame.t
        return picture

    def _nudge(self, room: int, push: Floats) -> None:
        """A pushed box takes its print and its pawns with it."""
        self.table = nudged(self.table, room, push)
        old, self.school = self.school, School(self.table, self.school.plan)
        self.backdrop.push(self.school, self.school.rooms[room], push)
        self._landmarks = Landmarks(self.school, self.backdrop.empty)
        for pawn in self.play.pawns:
            if (
                pawn.home
                and old.room_at(pawn.home.place_mm) == self.table.rooms[room].number
                and not self.play.moves(pawn)
            ):
                pawn.stand(replace(pawn.home, place_mm=pushed(pawn.home.place_mm, push)))

    def _mend(self, scene: Scene, frame: Frame) -> list[Event]:
        """Housekeeping: the backdrop, the pawns' colours, a pawn that is not where it was thought to be, the table."""
        events, places = [], []
        for pawn in self.play.pawns:
            if pawn.trail:
                places.append(pawn.trail.tip.sighting.place_mm)
            elif pawn.home:
                places.append(pawn.home.place_mm)
                self.backdrop.learn_paint(pawn.paint, scene.picture, pawn.home)
            if other := pawn.elsewhere(scene):
                places.append(other.place_mm)
                if not self.play.flick:
                    pawn.doubt(scene, other)
        pawns = self.backdrop.footprints(places, 8)
        self._uncovered |= self.backdrop.mend(scene.picture, scene.t - self._mended_at, scene.skin, pawns)
        self._mended_at = scene.t
        if self._uncovered and not scene.hands.any() and not self.play.flick:  # a pawn may have been taken for print
            self._uncovered, found = False, find_pawns(self.table, frame.bgr())
            for pawn in self.play.pawns:
                if pawn.colour in found and not pawn.home:
                    self.backdrop.paint_out([np.array(found[pawn.colour])])
                    events += self.play.put(pawn, Sighting(scene.t, np.array(found[pawn.colour])), scene.t)

        middles = np.array([room.corners_mm for room in self.table.rooms]).mean(1)
        if np.abs(self.view.to_px(middles) - self.table.camera.to_px(middles, RADIUS_MM)).max() > MOVED_PX:
            self.table = self.table.model_copy(update={"camera": self.view.camera()})
            if math.dist(self.table.camera.position_mm, self.school.table.camera.position_mm) > 25:
                self.school = self.backdrop.school = School(self.table, self.school.plan)
        fished = sum(door.fish for door in self.table.doors) >= FISH_DOORS
        if not fished and scene.t - self._fished_at > 2 and not scene.hands.any():
            self.table, self._fished_at = learn_fish(self.table, frame.bgr()), scene.t
        return events
