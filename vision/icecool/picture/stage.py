"""Turns frames into scenes, while the light changes, the camera sways and boxes are nudged."""

import math
from collections.abc import Iterable

import numpy as np

from calibration.camera import Floats
from calibration.fish import learn_fish
from calibration.standard import FISH_DOORS
from calibration.table import Table
from vision.frame import Frame
from vision.icecool.picture.backdrop import Backdrop
from vision.icecool.picture.landmarks import SHAKE_PX, Landmarks
from vision.icecool.picture.nudge import Nudge, nudged
from vision.icecool.picture.scene import Scene
from vision.icecool.picture.view import View
from vision.icecool.school import PITCH_MM, RADIUS_MM, Pixels, Plan, School

MOVED_PX = 2.0  # a camera that has moved less is not worth telling of
MOVED_MM = 25.0  # or hides nothing else
FISH_S = 2.0  # between looks for fish, on a table that has not shown where they all hang


class Stage:
    def __init__(self, table: Table, frame: Frame, pawns_mm: Iterable[Floats]) -> None:
        self.table, plan = table, Plan(table)
        self.view = View(table.camera, plan)
        picture = self.view.colour(self.view.flatten(frame))
        self.backdrop = Backdrop(School(table, plan), picture, pawns_mm)
        self.scene = Scene(frame.t, picture, self.backdrop, None)  # the latest
        self.mended_at = self._fished_at = frame.t
        self._landmarks = Landmarks(self.backdrop.school, self.backdrop.empty)

    def take(self, frame: Frame) -> tuple[Scene, list[Nudge]] | None:
        """The frame's scene and the boxes that have moved; None if it cannot be laid over the empty board."""
        view, landmarks, nudges = self.view, self._landmarks, []
        empty = landmarks.sample(self.backdrop.empty)
        for _ in range(3):
            flat = view.flatten(frame)
            view.match_light(landmarks.sample(flat), empty)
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
            nudges = movement.nudges
            break
        else:
            return None
        for nudge in nudges:
            self._take_up(nudge)
        self.scene = Scene(frame.t, picture, self.backdrop, self.scene)
        return self.scene, nudges

    def mend(self, frame: Frame, pawns_mm: Iterable[Floats]) -> bool:
        """Brings the backdrop and the table up to date with the latest scene. Says whether much was new."""
        scene, backdrop, table = self.scene, self.backdrop, self.table
        much = backdrop.mend(scene.picture, scene.t - self.mended_at, scene.hands.skin, pawns_mm)
        self.mended_at = scene.t
        if much:
            self._landmarks = Landmarks(backdrop.school, backdrop.empty)
        middles: Pixels = np.array([room.corners_mm for room in table.rooms]).mean(1)
        if np.abs(self.view.to_px(middles) - table.camera.to_px(middles, RADIUS_MM)).max() > MOVED_PX:
            self.table = table.model_copy(update={"camera": self.view.camera()})
            if math.dist(self.table.camera.position_mm, backdrop.school.table.camera.position_mm) > MOVED_MM:
                backdrop.school = School(self.table, backdrop.school.plan)
        unknown = sum(door.fish for door in table.doors) < len(FISH_DOORS)
        if unknown and scene.t - self._fished_at > FISH_S and not scene.hands.in_sight:
            self.table, self._fished_at = learn_fish(self.table, frame.bgr()), scene.t
        return much

    def _take_up(self, nudge: Nudge) -> None:
        self.table = nudged(self.table, nudge)
        school = School(self.table, self.view.plan)
        self.backdrop.push(school, school.rooms[nudge.room], nudge.push)
        self._landmarks = Landmarks(school, self.backdrop.empty)
