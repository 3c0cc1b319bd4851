"""Watches one calibrated table: chooses the frames that are worth a look, and follows the pawns through them."""

from dataclasses import replace

import numpy as np

from calibration.camera import Floats, Picture
from calibration.pawns import find_pawns
from calibration.table import Table
from rules.icecool.events import Event
from vision.frame import Frame
from vision.icecool.calls.play import Play
from vision.icecool.picture.glance import Glance
from vision.icecool.picture.nudge import Nudge
from vision.icecool.picture.palette import learn_paints
from vision.icecool.picture.scene import Scene
from vision.icecool.picture.stage import Stage
from vision.icecool.school import RADIUS_MM, place
from vision.icecool.tracking.pawn import Pawn
from vision.icecool.tracking.search import sighting_near
from vision.icecool.tracking.sighting import Sighting

IDLE_S = 0.26  # between looks at the whole plan while no pawn stirs
CALM_S = 0.075  # and while pawns only rock or are carried
MEND_S = 0.5
GLANCE_MM = 1.2 * RADIUS_MM  # a standing pawn with a rim of floor round it


class Watch:
    def __init__(self, table: Table, frame: Frame, picture: Picture) -> None:
        self._found = _standing(table, picture)
        self.stage, self.play = Stage(table, frame, self._found.values()), Play(list(table.colours))
        self._searched_at, self._recount = frame.t, False

    def begin(self, earlier: "Watch | None") -> list[Event]:
        """Says where the pawns stand, or which have moved since an earlier watch."""
        scene, events = self.stage.scene, []
        were = {pawn.colour: pawn.home for pawn in earlier.play.pawns} if earlier else {}
        for pawn in self.play.pawns:
            pawn.stand(were.get(pawn.colour))
            pawn.stay(scene.t)
            if pawn.colour in self._found:
                events += self._put(scene, pawn, self._found[pawn.colour])
        return self._stamped(events, scene.t)

    def see(self, frame: Frame) -> list[Event]:
        play = self.play
        stirring = [pawn for pawn in play.pawns if pawn.stirs(frame)]
        due = frame.t - self._searched_at >= IDLE_S
        calm = all(pawn.calm(frame.t, running=play.moves(pawn)) for pawn in stirring)
        if not due and (not stirring or (calm and frame.t - self.stage.scene.t < CALM_S)):
            return []
        if (taken := self.stage.take(frame)) is None:
            return []
        scene, nudges = taken
        for nudge in nudges:
            self._carry_along(scene, nudge)
        if due:
            self._searched_at = frame.t
            stirring += [pawn for pawn in play.pawns if pawn.last is None]
        for pawn in stirring:
            pawn.look(scene, running=play.moves(pawn))
        if due and play.flick:
            for pawn in play.pawns:
                pawn.seek(scene, play.flick.t)
        events = play.calls(scene)
        for pawn in stirring:
            pawn.glance = self._glance(frame, pawn.home) if pawn.home and not pawn.trail else None
        if due and not play.flick and frame.t - self.stage.mended_at >= MEND_S:
            events += self._mend(scene, frame)
        return self._stamped(events, frame.t)

    def finish(self, now: float, *, sure: bool = True) -> list[Event]:
        return self._stamped([replace(event, sure=event.sure and sure) for event in self.play.finish()], now)

    def _glance(self, frame: Frame, home: Sighting) -> Glance | None:
        radius_px = GLANCE_MM * self.stage.table.camera.px_per_mm(home.place_mm)
        return None if home.covered else Glance(frame, self.stage.view.to_px(home.place_mm), radius_px)

    def _carry_along(self, scene: Scene, nudge: Nudge) -> None:
        """A pushed box takes its pawns with it."""
        for pawn in self.play.pawns:
            if pawn.home and not self.play.moves(pawn):
                moved = nudge.moves(pawn.home.place_mm)
                if scene.school.rooms_at(moved) == nudge.room:
                    pawn.stand(replace(pawn.home, place_mm=moved))

    def _mend(self, scene: Scene, frame: Frame) -> list[Event]:
        """Housekeeping: the pawns' colours, a pawn that is not where it was thought to be, the backdrop."""
        backdrop, events = self.stage.backdrop, []
        places = [pawn.last.place_mm for pawn in self.play.pawns if pawn.last]
        learn_paints(scene)
        for pawn in self.play.pawns:
            if (other := pawn.elsewhere(scene)) and not (pawn.home and backdrop.is_guessed(other.place_mm)):
                places.append(other.place_mm)
                events += self.play.doubt(scene, pawn, other)
        self._recount |= self.stage.mend(frame, places)
        if self._recount and not scene.hands.in_sight:  # a pawn may have been taken for print
            self._recount, found = False, _standing(self.stage.table, frame.bgr())
            for pawn in self.play.pawns:
                if pawn.colour in found and not pawn.home:
                    backdrop.paint_out([found[pawn.colour]])
                    events += self._put(scene, pawn, found[pawn.colour])
        return events

    def _put(self, scene: Scene, pawn: Pawn, near_mm: Floats) -> list[Event]:
        return self.play.put(pawn, sighting_near(scene, pawn.paint, near_mm) or Sighting(scene.t, near_mm), scene.t)

    def _stamped(self, events: list[Event], now: float) -> list[Event]:
        """With the time of the call, and their places in the picture."""
        doors, view = self.stage.table.doors, self.stage.view
        return [
            replace(
                event,
                called_at=now,
                px=None if event.at_mm is None else place(view.to_px(np.array(event.at_mm))),
                door_px=None if event.door is None else place(view.to_px(doors[event.door].middle_mm, 0)),
            )
            for event in events
        ]


def _standing(table: Table, picture: Picture) -> dict[str, Floats]:
    return {colour: np.array(at) for colour, at in find_pawns(table, picture).items()}
