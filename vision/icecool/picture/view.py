"""Frames flattened onto the plan, held steady in position and in light."""

import cv2
import numpy as np

from calibration.camera import Camera, Floats
from vision.frame import YUV_TO_BGR, Frame
from vision.icecool.school import PITCH_MM, RADIUS_MM, Pixels, Plan

CELL = 16  # the lens is worked out at every so many pixels of the plan, and interpolated between


class View:
    """How frames map onto the plan. The camera may move; the plan stays on the table."""

    def __init__(self, camera: Camera, plan: Plan) -> None:
        self.plan, self._camera = plan, camera
        self._gain = np.ones(3)  # brings blue, green and red back to the light of the first frame
        self._drift = np.eye(3)  # from the plan to where the calibrated camera would place what is now seen
        rows, columns = ((np.arange(-1, size // CELL + 1) + 0.5) * CELL - 0.5 for size in plan.shape)
        self._knots_mm = plan.to_mm(np.stack(np.meshgrid(columns, rows), -1))
        px_per_pitch = camera.px_per_mm(self._knots_mm.mean((0, 1))) * PITCH_MM
        self._shrink = 2 * max(1, round(px_per_pitch / 2 - 0.2))
        self._aim()

    def to_px(self, places_mm: Floats, height_mm: float = RADIUS_MM) -> Floats:
        """Where places appear in the frames of this moment."""
        drifted = cv2.perspectiveTransform(np.asarray(places_mm, float).reshape(1, -1, 2), self._drift)
        return self._camera.to_px(drifted.reshape(np.shape(places_mm)), height_mm)

    def follow(self, were_mm: Floats, are_mm: Floats) -> None:
        """Takes up a movement of the camera, given where some marks were and now are on the plan."""
        step = cv2.findHomography(were_mm, are_mm)[0]
        if step is not None:
            self._drift = self._drift @ step
            self._aim()

    def camera(self) -> Camera:
        """The camera as it now stands."""
        old, places = self._camera, self._knots_mm[2:-2:3, 2:-2:3].reshape(-1, 2)
        (x, y), focal = old.middle_px, old.focal_px
        lens = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]]), np.array([old.distortion, 0, 0, 0])
        points = np.column_stack([places, np.full(len(places), -RADIUS_MM)])  # OpenCV's third axis points down
        turn = np.array(old.rotation)
        shift = -cv2.Rodrigues(turn)[0] @ (np.array(old.position_mm) * (1, 1, -1))
        _, turned, shifted = cv2.solvePnP(points, self.to_px(places), *lens, turn[:, None], shift[:, None], True)
        position = -(cv2.Rodrigues(turned)[0].T @ shifted).ravel() * (1, 1, -1)
        pose = {"rotation": tuple(turned.ravel().tolist()), "position_mm": tuple(position.tolist())}
        return old.model_copy(update=pose)

    def flatten(self, frame: Frame) -> Pixels:
        """The frame on the plan, still as luma and chroma."""
        (left, top), (right, bottom), shrink = self._corner, self._far_corner, self._shrink
        size = (right - left) // shrink, (bottom - top) // shrink
        planes = [frame.y[top:bottom, left:right]]
        planes += [plane[top // 2 : bottom // 2, left // 2 : right // 2] for plane in (frame.u, frame.v)]
        # OpenCV merges copies ten times as fast as views, and warps four channels twice as fast as three.
        small = [cv2.resize(plane, size, interpolation=cv2.INTER_AREA) for plane in planes]
        flat = cv2.remap(cv2.merge([*small, small[0]]), *self._maps, cv2.INTER_LINEAR, borderValue=(16, 128, 128, 0))
        return cv2.cvtColor(flat, cv2.COLOR_BGRA2BGR)

    def colour(self, flat: Pixels) -> Pixels:
        """Blue, green and red in the light of the first frame."""
        return cv2.transform(flat, YUV_TO_BGR * self._gain[:, None])

    def match_light(self, flat: Pixels, empty: Pixels) -> None:
        """Sets the gain from samples of a flattened frame and the same of the empty board."""
        ratios = ((empty + np.float32(1)) / (cv2.transform(flat, YUV_TO_BGR) + np.float32(1))).reshape(-1, 3).T
        middle = ratios.shape[1] // 2
        self._gain = np.partition(ratios, middle)[:, middle].clip(0.2, 5)

    def _aim(self) -> None:
        knots, shrink = self.to_px(self._knots_mm), self._shrink
        last = np.array(self._camera.size) // shrink
        self._corner = (np.clip(knots.min((0, 1)) // shrink, 0, last - 1).astype(int) * shrink).tolist()
        self._far_corner = (np.clip(knots.max((0, 1)) // shrink + 1, 1, last).astype(int) * shrink).tolist()
        small = ((knots - self._corner + 0.5) / shrink - 0.5).astype(np.float32)
        across, down = (cv2.resize(axis, None, fx=CELL, fy=CELL)[CELL:-CELL, CELL:-CELL] for axis in cv2.split(small))
        self._maps = across, down
