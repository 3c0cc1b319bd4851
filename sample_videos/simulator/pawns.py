"""Draws pawns: a half ball, a cone and a head, ray-cast throughout the exposure and averaged in linear light."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.camera import Floats
from sample_videos.simulator.artwork import Field
from sample_videos.simulator.physics import AXIS, BALL_HEIGHTS, BALL_RADII, BEAK, CENTRE, balls_mm
from sample_videos.simulator.scene import FINE, Pixels, Scene, Window, shrink

# In radii of the base: the height of its flat top, and the cone's radius at height zero, taper and top.
LIP, CONE, TAPER, NECK = 0.15, 0.86, 0.36, 1.3
MISS = -99.0


@dataclass(frozen=True)
class Streak:
    """One pawn during one exposure."""

    colour: Field  # linear
    poses: Floats  # at evenly spaced moments, as the row of pixels `row_px` saw them
    row_px: float
    skew_mm: Floats  # how much further it has got, at each moment, when the next row is exposed


def _surface(x: Field, y: Field, slope: tuple[float, float], pose: Floats) -> tuple[Field, list[Field]]:
    """The height of, and the normal at, the first hit of rays that pass (x, y) level with a unit pawn's centre."""
    axis, ray = pose[AXIS].tolist(), (*slope, 1.0)
    rr, ra = sum(r * r for r in ray), sum(r * a for r, a in zip(ray, axis, strict=True)) + 1e-6
    oo, along_ray, along_axis = x * x + y * y, x * ray[0] + y * ray[1], x * axis[0] + y * axis[1]
    height, pivot = np.full_like(x, MISS), np.zeros_like(x)  # the normal points away from `pivot` on the axis

    def show(at: Field, on_part: Pixels | bool, its_pivot: Field | float) -> None:
        nearer = (at > height) & on_part
        np.copyto(height, at, where=nearer)
        np.copyto(pivot, its_pivot, where=nearer)

    def ball(centre: Floats, radius: float) -> Field:
        cx, cy, cz = centre.tolist()
        b = along_ray - (cx * ray[0] + cy * ray[1] + cz)
        c = oo - 2 * (x * cx + y * cy) + (cx * cx + cy * cy + cz * cz - radius**2)
        return np.asarray((np.sqrt(b * b - rr * c) - b) / rr)

    with np.errstate(invalid="ignore"):  # a miss is the root of a negative number, and compares as false
        at = ball(np.zeros(3), 1)
        show(at, along_axis + at * ra < LIP, 0)
        at = (LIP - along_axis) / ra
        show(at, oo + at * (2 * along_ray + at * rr) < 1, -50)
        width = CONE - TAPER * along_axis
        a, b = rr - (1 + TAPER**2) * ra**2, along_ray + ra * (TAPER * width - along_axis)
        at = (np.sqrt(b * b - a * (oo - along_axis**2 - width**2)) - b) / a
        up = along_axis + at * ra
        show(at, (up > LIP) & (up < NECK), up - TAPER * (CONE - TAPER * up))
        head = float(BALL_HEIGHTS[-1])
        show(ball(pose[AXIS] * head, float(BALL_RADII[-1])), True, head)
        show(ball(pose[AXIS] * (head - 0.1) + pose[BEAK] * 0.52, 0.22), True, head)
    normal = [x + height * ray[0] - pivot * axis[0], y + height * ray[1] - pivot * axis[1], height - pivot * axis[2]]
    length = np.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2) + 1e-6
    return height, [part / length for part in normal]


def _facing(normal: list[Field], direction: Floats) -> Field:
    x, y, z = (direction / np.linalg.norm(direction)).tolist()
    return np.asarray(np.maximum(normal[0] * x + normal[1] * y + normal[2] * z, 0))


class PawnPainter:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.radius_mm = scene, scene.conditions.pawn_radius_mm
        self.px_per_mm = scene.camera.px_per_mm((0, 0))

    def _shadows_px(self, poses: Floats) -> Floats:
        return self.scene.camera.to_px(self.scene.shadow_mm(balls_mm(poses, self.radius_mm)))

    def window(self, poses: Floats) -> Window:
        """All that a pawn in these poses, or its shadow, can change."""
        reach_px = self.radius_mm * self.px_per_mm * 1.35 + 4
        shadow = Window.round(self._shadows_px(poses), reach_px + self.scene.conditions.penumbra_mm * self.px_per_mm)
        balls = balls_mm(poses, self.radius_mm)
        return (
            Window.round(self.scene.camera.to_px(balls[..., :2], balls[..., 2]), reach_px) | shadow
        ) & self.scene.whole

    def _cast(self, streak: Streak, moment: int, window: Window, heights: Field, layer: Field) -> None:
        scene, pose, radius = self.scene, streak.poses[moment], self.radius_mm
        part = scene.window_of(balls_mm(pose, radius), radius * self.px_per_mm * 1.3 + 1) & window
        if not part:
            return
        slope_x, slope_y = (slope[part.slices(FINE)] for slope in scene.slopes)
        eye, lamp = scene.eye_mm - pose[CENTRE], scene.lamp_mm - pose[CENTRE]
        rows = np.arange(part.top, part.bottom, 1 / FINE)[:, None] - streak.row_px
        x, y = (
            slope * float(-eye[2] / radius) + ((eye[k] - rows * streak.skew_mm[moment, k]) / radius).astype(np.float32)
            for k, slope in enumerate((slope_x, slope_y))
        )
        height, normal = _surface(x, y, (float(eye[0] / eye[2]), float(eye[1] / eye[2])), pose)
        height = height * radius + float(pose[2])
        direct = scene.lamplight(*scene.shadow_mm(pose[CENTRE] + (0, 0, radius / 2))) * float(
            np.linalg.norm(lamp) / lamp[2]
        )
        light = direct * _facing(normal, lamp) + (1 - scene.conditions.direct) * (0.62 + 0.38 * normal[2])
        shine = _facing(normal, eye / np.linalg.norm(eye) + lamp / np.linalg.norm(lamp)) ** 40 * (0.35 * direct)
        at = part.slices(FINE, window)
        seen = height > heights[at]
        heights[at][seen] = height[seen]
        colour = cv2.merge([*(light * tone + shine for tone in streak.colour.tolist()), np.ones_like(light)])
        cv2.copyTo(colour, seen.view(np.uint8), layer[at])

    def paint(self, streaks: list[Streak], window: Window) -> tuple[Pixels, Field]:
        """That window of the scene with these pawns in it, and the heights there at the end of the exposure."""
        scene, moments = self.scene, len(streaks[0].poses)
        still = scene.heights[window.slices(FINE)]
        layers, shadows = np.zeros((*still.shape, 4), np.float32), np.zeros(still.shape, np.float32)
        thrown = (
            np.array([self._shadows_px(s.poses) for s in streaks]) - (window.left - 0.25, window.top - 0.25)
        ) * FINE
        radii = BALL_RADII * self.radius_mm * self.px_per_mm * FINE
        for moment in range(moments):
            heights, layer, shadow = still.copy(), np.zeros_like(layers), np.zeros(still.shape, np.uint8)
            for streak, centres in zip(streaks, thrown[:, moment], strict=True):
                self._cast(streak, moment, window, heights, layer)
                for (x, y), radius in zip(centres, radii, strict=True):
                    cv2.circle(shadow, (int(x * 16), int(y * 16)), int(radius * 16), 1, -1, shift=4)
            layers += layer
            shadows += shadow
        penumbra_px = scene.conditions.penumbra_mm * self.px_per_mm * 0.5
        shaded = cv2.GaussianBlur(shrink(shadows), (0, 0), penumbra_px) * scene.sunlit[window.slices()] / moments
        average = shrink(layers) / moments
        behind = scene.linear[window.slices()] * ((1 - shaded) * (1 - average[..., 3]))[..., None]
        return behind + average[..., :3] * scene.tint, heights
