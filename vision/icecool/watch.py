"""Watches a calibrated table: steadies each frame that is worth a look, and follows the pawns through it."""

import math
from dataclasses import replace

import cv2
import numpy as np

from calibration.camera import Floats, Picture
from calibration.pawns import find_pawns
from calibration.table import Table
from rules.icecool.events import Event
from vision.frame import Frame
from vision.icecool.backdrop import Backdrop, doubled, halved, softened
from vision.icecool.glance import Glance
from vision.icecool.landmarks import SHAKE_PX, Landmarks
from vision.icecool.pawn import Pawn
from vision.icecool.play import Play
from vision.icecool.scene import Scene
from vision.icecool.school import PITCH_MM, RADIUS_MM, Plan, School
from vision.icecool.sighting import Sighting, sighting_near
from vision.icecool.view import View

IDLE_S = 0.19  # between looks at the whole plan while no pawn stirs
MEND_S = 0.35


class Watch:
    def __init__(self, table: Table, frame: Frame) -> None:
        plan = Plan(table)
        self.school, self.view = School(table, plan), View(table.camera, plan)
        self.play = Play(list(table.colours))
        self._found = {colour: np.array(at) for colour, at in find_pawns(table, frame.bgr()).items()}
        picture = self.view.colour(self.view.flatten(frame))
        self.backdrop = Backdrop(self.school, picture, self._found.values(), 1.5)
        self._landmarks = Landmarks(self.school, self.backdrop.empty)
        self._before = softened(halved(picture))
        self._glances: dict[Pawn, Glance] = {}
        self._looked_at, self._mended_at, self.steady_at = -math.inf, frame.t, frame.t

    def see(self, frame: Frame) -> list[Event]:
        stirring = [pawn for pawn in self.play.pawns if self._stirs(pawn, frame)]
        idle = frame.t - self._looked_at >= IDLE_S
        if not stirring and not idle:
            return []
        picture = self._steadied(frame)
        if picture is None:
            return []
        scene = self.scene = Scene(frame.t, picture, self.backdrop, self._before)
        self._before, events = scene.soft, self._first_sight(scene)
        if idle:
            self._looked_at = frame.t
            stirring += [pawn for pawn in self.play.pawns if not pawn.home and not pawn.trail]
        for pawn in stirring:
            pawn.look(scene, running=self.play.moves(pawn))
        events += self.play.calls(scene)
        for pawn in stirring:
            self._glances.pop(pawn, None)
            if pawn.home and not pawn.trail and pawn.home.hand_mm > 0:
                at = pawn.home.place_mm
                radius_px = 1.2 * RADIUS_MM * self.school.table.camera.px_per_mm(at)
                self._glances[pawn] = Glance(frame, self.view.to_px(at), radius_px)
        if idle and frame.t - self._mended_at >= MEND_S:
            events += self._mend(scene)
        return self.stamped(events, frame.t)

    def stamped(self, events: list[Event], now: float) -> list[Event]:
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

    def _first_sight(self, scene: Scene) -> list[Event]:
        found, self._found, events = self._found, {}, []
        for pawn in self.play.pawns:
            if pawn.colour in found:
                at = found[pawn.colour]
                events += self.play.put(pawn, sighting_near(scene, pawn.paint, at) or Sighting(scene.t, at), scene.t)
        return events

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
            if movement.size_mm < SHAKE_PX * PITCH_MM:
                break
            view.follow(movement.were_mm, movement.are_mm)
            if movement.size_mm < PITCH_MM:
                picture = view.colour(view.flatten(frame))
                break
        self.steady_at = frame.t
        return picture

    def _mend(self, scene: Scene) -> list[Event]:
        pawns, events = self.play.pawns, []
        places = [pawn.home.place_mm for pawn in pawns if pawn.home and not pawn.trail]
        places += [pawn.trail.tip.sighting.place_mm for pawn in pawns if pawn.trail]
        hands = doubled(scene.hands, self.school.plan.whole)
        self.backdrop.mend(scene.picture, scene.t - self._mended_at, scene.changed(), hands, self.backdrop.footprints(places, 8))
        self._mended_at = scene.t
        return events
