"""Draws hands, arms and heads, with their shadows. They are large and out of focus, so half the resolution serves."""

import cv2
import numpy as np

from calibration.camera import Camera, Floats, Picture
from sample_videos.simulator.hands import Gesture
from sample_videos.simulator.scene import GAMMA, HEADROOM, Pixels, Scene, Window

ROUNDING = (1.0, 0.74), (0.78, 0.9), (0.45, 1.0)  # ever narrower and lighter strokes make a limb look round
OUT_OF_SIGHT_MM = 1400
SMEARS = 6  # the most moments of one exposure


def _stroke(layer: Pixels, px: Floats, radius_px: float, paint: tuple[float, ...] | float) -> None:
    cv2.polylines(layer, [(px * 16).astype(np.int32)], False, paint, max(round(2 * radius_px), 1), shift=4)


def _seen_at(camera: Camera, places_mm: Floats) -> Floats:
    """As `to_px`, but a place far outside the picture stays outside, where the lens's formula would fold it back."""
    near = places_mm / np.maximum(np.linalg.norm(places_mm, axis=1, keepdims=True) / OUT_OF_SIGHT_MM, 1)
    straight = camera.model_copy(update={"distortion": 0.0}).to_px(near) - camera.middle_px
    squared = np.minimum((straight**2).sum(1, keepdims=True), camera.middle_px @ camera.middle_px * 1.3)
    return np.asarray(straight * (1 + camera.distortion * squared / camera.focal_px**2) + camera.middle_px)


def _smeared(layer: Pixels, travel_px: Floats) -> Pixels:
    """The mean of a picture as it slides along."""
    count = min(int(np.abs(travel_px).max() / 1.5) + 1, SMEARS)
    if count == 1:
        return layer
    shifts = np.rint(np.outer((np.arange(count) + 0.5) / count - 0.5, travel_px)).astype(int)
    pad, (rows, columns) = int(np.abs(shifts).max()), layer.shape[:2]
    padded = cv2.copyMakeBorder(layer, pad, pad, pad, pad, cv2.BORDER_REPLICATE)
    for k, (x, y) in enumerate(pad - shifts):
        layer = cv2.addWeighted(layer, k / (k + 1), padded[y : y + rows, x : x + columns], 1 / (k + 1), 0)
    return layer


def draw_figure(picture: Picture, heights: Picture, gesture: Gesture, t: float, scene: Scene) -> None:
    """`heights` is half the picture's size: what stands higher than a finger hides it."""
    camera, conditions = scene.camera, scene.conditions
    joints, before, after = (gesture.at(t + k * conditions.exposure_s / 2) for k in (0, -1, 1))
    below_eye, nearness = scene.eye_mm[:2], 1 / (1 - joints[:, 2:] / scene.eye_mm[2]).clip(0.45)
    px, first, last = (_seen_at(camera, below_eye + (j[:, :2] - below_eye) * nearness) for j in (joints, before, after))
    thrown = _seen_at(camera, scene.shadow_mm(joints))
    floor_scale = camera.px_per_mm((0, 0))
    scales = floor_scale * nearness
    limbs = [(limb.radius_mm, list(limb.joints)) for _, part in gesture.parts for limb in part]
    blur_px = 2 + conditions.penumbra_mm * floor_scale * 2
    seen = [
        window
        for radius, js in limbs
        for points in (px[js], thrown[js])
        if (window := Window.round(points, radius * scales[js].max() + blur_px + 12) & scene.whole)
    ]
    if not seen:
        return
    window = seen[0]
    for other in seen:
        window |= other
    corner = np.array([window.left, window.top])
    flat, thrown = (px - corner) / 2, (thrown - corner) / 2
    below = heights[window.slices(0.5)]
    layer: Pixels = np.zeros((*below.shape, 4), np.uint8)
    own, shadow = np.zeros_like(below), np.zeros_like(below)
    for paint, part in gesture.parts:
        tone = np.array(paint) * scene.tint ** (1 / GAMMA) * HEADROOM
        for width, light in ROUNDING:
            for limb in part:
                js = list(limb.joints)
                _stroke(
                    layer, flat[js], limb.radius_mm * scales[js].mean() * width / 2, (*(tone * light).tolist(), 255)
                )
    bones = [(joints[js[k : k + 2], 2].mean() + r, r, js[k : k + 2]) for r, js in limbs for k in range(len(js) - 1)]
    for height, radius, js in sorted(bones):
        _stroke(own, flat[js], radius * scales[js].mean() / 2 + 2, min(height, 255))
    for radius, js in limbs:
        _stroke(shadow, thrown[js], radius * floor_scale * 0.55, 255 * (1 - (1 - conditions.direct) ** (1 / GAMMA)))
    layer = _smeared(cv2.GaussianBlur(layer, (3, 3), 0.6), (last - first)[0] / 2)
    layer = cv2.bitwise_and(layer, layer, mask=np.asarray((own >= below) | (own == 0)).view(np.uint8))
    lit = cv2.bitwise_not(cv2.blur(shadow, (int(blur_px / 2) | 1,) * 2))
    kept = cv2.multiply(lit, cv2.bitwise_not(cv2.extractChannel(layer, 3)), scale=1 / 255)
    view = picture[window.slices()]
    size = view.shape[1], view.shape[0]
    cv2.multiply(view, cv2.cvtColor(cv2.resize(kept, size), cv2.COLOR_GRAY2BGR), view, 1 / 255)
    cv2.add(view, cv2.resize(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), size), view)
