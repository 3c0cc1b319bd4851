"""The still scene, ray-cast once in linear light, and again only where a fish or a box has moved.

The camera is above everything, so of two things on one ray the higher hides the lower: height serves as depth.
"""

from dataclasses import dataclass
from typing import Any, Self

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from calibration.camera import Camera, Floats, Picture
from sample_videos.simulator import artwork
from sample_videos.simulator.artwork import PX_PER_MM, TABLE_MM, Field, Sheet, clouds
from sample_videos.simulator.conditions import Conditions
from sample_videos.simulator.school import Block, Box, School, pair, turned

GAMMA = 2.2
LINEAR = ((np.arange(256) / 255) ** GAMMA).astype(np.float32)
FINE = 2  # rays to a pixel, each way
HEADROOM = 0.85  # white is stored this dark, so that highlights survive until the exposure is set
LIGHT_PX_PER_MM = 0.5
Pixels = NDArray[Any]


@dataclass(frozen=True)
class Window:
    """A rectangle of pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def round(cls, px: Floats, margin_px: float) -> Self:
        """Its edges are even, so that it also fits a picture of half the size."""
        low, high = px.reshape(-1, 2).min(0) - margin_px, px.reshape(-1, 2).max(0) + margin_px
        return cls(*(int(edge // 2 * 2) for edge in (*low, *(high + 3))))

    def __and__(self, other: Self) -> Self:
        ends = min(self.right, other.right), min(self.bottom, other.bottom)
        return type(self)(max(self.left, other.left), max(self.top, other.top), *ends)

    def __or__(self, other: Self) -> Self:
        ends = max(self.right, other.right), max(self.bottom, other.bottom)
        return type(self)(min(self.left, other.left), min(self.top, other.top), *ends)

    def __bool__(self) -> bool:
        return self.left < self.right and self.top < self.bottom

    def slices(self, scale: float = 1, within: Self | None = None) -> tuple[slice, slice]:
        x, y = (within.left, within.top) if within else (0, 0)
        rows = slice(int((self.top - y) * scale), int((self.bottom - y) * scale))
        return rows, slice(int((self.left - x) * scale), int((self.right - x) * scale))


def aim_camera(school: School, conditions: Conditions, rng: Generator) -> Camera:
    """A camera propped up roughly square to the board, which fills its share of the picture's height."""
    lean = turned((np.tan(np.radians(conditions.tilt_deg)) * conditions.height_mm, 0), rng.uniform(0, 2 * np.pi))
    level = np.append(turned((1, 0), rng.integers(4) * np.pi / 2 + rng.normal(0, 0.05)), 0)
    corners = np.concatenate([block.corners_mm for block in school.walls])
    target, focal_px, aside = np.zeros(2), 1000.0, np.array([rng.uniform(-90, 90), 0])
    for _ in range(6):
        forward = np.append(target - lean, conditions.height_mm)
        down = np.cross(forward, level)
        axes = np.array([axis / np.linalg.norm(axis) for axis in (np.cross(down, forward), down, forward)])
        x, y, z = cv2.Rodrigues(axes)[0].ravel().tolist()
        camera = Camera(
            size=conditions.size,
            focal_px=focal_px,
            distortion=conditions.distortion * (2 * focal_px / np.hypot(*conditions.size)) ** 2,
            rotation=(x, y, z),
            position_mm=(*pair(lean), conditions.height_mm),
        )
        px = camera.to_px(corners[:, :2], corners[:, 2])
        target = camera.to_mm((px.min(0) + px.max(0)) / 2 + aside)
        focal_px *= conditions.fill * conditions.size[1] / np.ptp(px[:, 1])
    return camera


def _sample(picture: Pixels, x_mm: Field, y_mm: Field, px_per_mm: float) -> Pixels:
    """Reads a picture whose middle is at the origin."""
    x, y = x_mm * px_per_mm + (picture.shape[1] - 1) / 2, y_mm * px_per_mm + (picture.shape[0] - 1) / 2
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def _unturned(x: Field, y: Field, angle: float) -> tuple[Field, Field]:
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    return x * cos + y * sin, y * cos - x * sin


class Scene:
    def __init__(self, school: School, conditions: Conditions, rng: Generator) -> None:
        self.conditions, self.camera = conditions, aim_camera(school, conditions, rng)
        self.whole = Window(0, 0, *conditions.size)
        self.tint = np.array(conditions.lamp, np.float32) * conditions.brightness
        self.eye_mm = np.array(self.camera.position_mm)
        self.lamp_mm = np.append(turned((rng.uniform(250, 750), 0), rng.uniform(0, 7)), rng.uniform(900, 1500))
        if conditions.glare > 0.3:  # hung where the floor mirrors it into the camera
            spot = rng.uniform(-200, 200, 2)
            self.lamp_mm[:2] = spot + (spot - self.eye_mm[:2]) * self.lamp_mm[2] / self.eye_mm[2]
        line = (40, 125, 240) if conditions.layout == "mirrored" else (75, 62, 212)
        self._floors = {n: artwork.floor(box, school, line, rng) for n, box in school.boxes.items()}
        self._bricks, self._table = artwork.bricks(school.wall_height_mm, rng), artwork.table(rng)
        self._gloss = self._glare(rng)
        self.slopes = self._slopes()
        self.heights = np.zeros_like(self.slopes[0])
        self.sunlit = np.zeros(conditions.size[::-1], np.float32)  # the lamp's share of each pixel's light
        self.linear = np.zeros((*self.sunlit.shape, 3), np.float32)

    def _slopes(self) -> tuple[Field, Field]:
        """How far each ray runs in x and y for a millimetre of height; worked out coarsely, since it is smooth."""
        step, (width, height) = 4, self.conditions.size
        px = np.stack(np.meshgrid(*(np.arange(-step, n + step, step) + (step - 1) / 2 for n in (width, height))), -1)
        coarse = ((self.eye_mm[:2] - self.camera.to_mm(px)) / self.eye_mm[2]).astype(np.float32)
        n = step * FINE
        x, y = (np.array(cv2.resize(plane, None, fx=n, fy=n)[n:-n, n:-n], np.float32) for plane in cv2.split(coarse))
        return x, y

    def _glare(self, rng: Generator) -> Field:
        """The lamp's reflection in the varnish, by place on the floor."""
        places = np.stack([*np.meshgrid(*[np.arange(-800, 801)] * 2), np.zeros((1601, 1601))], -1)[::10, ::10]
        rays = self.lamp_mm - places, self.eye_mm - places
        halfway = sum(ray / np.linalg.norm(ray, axis=-1, keepdims=True) for ray in rays)
        off = np.linalg.norm(np.asarray(halfway)[..., :2], axis=-1) / 2
        lobe = cv2.resize(np.exp(-((off / rng.uniform(0.05, 0.09)) ** 2)), (1601, 1601))
        return np.asarray(lobe * (1 + 0.2 * clouds(lobe.shape, 3, 2, rng)) * self.conditions.glare, np.float32)

    def shadow_mm(self, points_mm: Floats) -> Floats:
        """Where the lamp throws points (…, xyz) on the floor."""
        below = self.lamp_mm[:2]
        return np.asarray(below + (points_mm[..., :2] - below) / (1 - points_mm[..., 2:] / self.lamp_mm[2]))

    def lamplight(self, x_mm: float, y_mm: float) -> float:
        """How much of the lamp's light reaches a place on the floor."""
        x, y = np.array([[[x_mm]], [[y_mm]]], np.float32)
        return float(_sample(self._light, x, y, LIGHT_PX_PER_MM)[0, 0, 0])

    def _lit(self, blocks: list[Block]) -> Pixels:
        """The light on the floor by place: from the lamp, and from the room, which is less beside a wall."""
        size = int(1600 * LIGHT_PX_PER_MM)
        shadows, feet = (Sheet(np.full((size, size), 255, np.uint8), LIGHT_PX_PER_MM) for _ in range(2))
        for block in blocks:
            hull = cv2.convexHull(self.shadow_mm(block.corners_mm).astype(np.float32))
            shadows.fill(np.asarray(hull, float).reshape(-1, 2), (0, 0, 0))
            if block.heights_mm[0] == 0:
                feet.fill(block.corners_mm[:4, :2], (0, 0, 0))
        direct = cv2.GaussianBlur(LINEAR[shadows.picture], (0, 0), self.conditions.penumbra_mm * LIGHT_PX_PER_MM)
        sky = cv2.blur(cv2.blur(LINEAR[feet.picture], (11, 11)), (11, 11))
        x, y = np.meshgrid(*[np.linspace(-800, 800, size, dtype=np.float32)] * 2)
        lamp_x, lamp_y, lamp_z = self.lamp_mm.tolist()
        falloff = (float(self.lamp_mm @ self.lamp_mm) / ((x - lamp_x) ** 2 + (y - lamp_y) ** 2 + lamp_z**2)) ** 1.5
        return cv2.merge([direct * falloff * self.conditions.direct, sky * (1 - self.conditions.direct)])

    def shade(self, normal: Floats) -> float:
        """The light on a surface in the open, as a share of that on the floor."""
        facing = max(float(normal @ self.lamp_mm / self.lamp_mm[2]), 0)
        return self.conditions.direct * facing + (1 - self.conditions.direct) * (0.62 + 0.38 * float(normal[2]))

    def window_of(self, points_mm: Floats, margin_px: float) -> Window:
        return Window.round(self.camera.to_px(points_mm[..., :2], points_mm[..., 2]), margin_px) & self.whole

    def draw(self, school: School, fish: list[Block], window: Window) -> None:
        blocks = school.walls + school.wooden_clips + fish
        self._light = self._lit(blocks)
        eye_x, eye_y, eye_z = self.eye_mm.tolist()
        slope_x, slope_y = (slope[window.slices(FINE)] for slope in self.slopes)
        x, y = eye_x - slope_x * eye_z, eye_y - slope_y * eye_z
        albedo = _sample(self._table, x, y, self._table.shape[0] / TABLE_MM)
        for box in school.boxes.values():
            if part := self.window_of(np.pad(box.corners_mm(), ((0, 0), (0, 1))), 6) & window:
                at = part.slices(FINE, window)
                self._draw_floor(box, x[at], y[at], albedo[at])
        direct, ambient = cv2.split(_sample(self._light, x, y, LIGHT_PX_PER_MM))
        colour = cv2.multiply(cv2.LUT(albedo, LINEAR), cv2.merge([cv2.add(direct, ambient)] * 3))
        glare = cv2.multiply(_sample(self._gloss, x, y, 1), direct, scale=1 / self.conditions.direct)
        colour = cv2.add(colour, cv2.merge([glare] * 3))
        heights = self.heights[window.slices(FINE)]
        heights[:] = 0
        for block in blocks:
            if part := self.window_of(block.corners_mm, 4) & window:
                at = part.slices(FINE, window)
                self._draw_block(block, x[at], y[at], slope_x[at], slope_y[at], colour[at], heights[at])
        self.linear[window.slices()] = shrink(colour) * self.tint
        self.sunlit[window.slices()] = shrink(direct / (direct + ambient) * (heights == 0))

    def _draw_floor(self, box: Box, x: Field, y: Field, albedo: Picture) -> None:
        u, v = _unturned(x - box.middle_mm[0], y - box.middle_mm[1], box.yaw)
        inside = (np.abs(u) < box.half_mm[0]) & (np.abs(v) < box.half_mm[1])
        np.copyto(albedo, _sample(self._floors[box.number], u, v, PX_PER_MM), where=inside[..., None])

    def _draw_block(
        self, block: Block, x: Field, y: Field, slope_x: Field, slope_y: Field, colour: Pixels, heights: Field
    ) -> None:
        """A ray is inside the block between the heights at which it is inside all three pairs of faces."""
        feet = _unturned(x - block.middle_mm[0], y - block.middle_mm[1], block.yaw)
        slopes = _unturned(slope_x, slope_y, block.yaw)
        tops, bottom = [], np.full_like(x, block.heights_mm[0])
        for foot, slope, half in zip(feet, slopes, block.half_mm, strict=True):
            run = np.copysign(np.maximum(np.abs(slope), 1e-7), slope)
            middle, reach = -foot / run, half / np.abs(run)
            tops.append(middle + reach)
            bottom = np.maximum(bottom, middle - reach)
        top = np.minimum(np.minimum(*tops), block.heights_mm[1])
        hit = (top > bottom) & (top > heights)
        z = heights[hit] = top[hit]
        face = np.where(z == tops[0][hit], slopes[0][hit] > 0, np.where(z == tops[1][hit], 2 + (slopes[1][hit] > 0), 4))
        normals = [*np.pad(turned([(-1, 0), (1, 0), (0, -1), (0, 1)], block.yaw), ((0, 0), (0, 1))), np.eye(3)[2]]
        paint = np.array(block.paint or 0)
        if not block.paint:
            long = int(np.argmax(block.half_mm))
            along_mm = feet[long][hit] + slopes[long][hit] * z + block.middle_mm[long] + 170 * block.room
            rows, columns = self._bricks.shape[:2]
            row = np.where(face == 4, 3 * PX_PER_MM, z * PX_PER_MM).astype(int).clip(0, rows - 1)
            paint = self._bricks[row, (along_mm * PX_PER_MM).astype(int) % columns]
            paint[face == 4] = paint[face == 4] // 4 * 3 + 52  # the paper is worn where it folds over the rim
        colour[hit] = LINEAR[paint] * np.array([self.shade(normal) for normal in normals])[face, None]


def shrink(fine: Pixels) -> Pixels:
    return cv2.resize(fine, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA)
