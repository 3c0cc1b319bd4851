"""Looks across each side of a plan's boxes for the red line that should be there."""

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats, Picture
from calibration.fit import LINE, RIM, Sightings, outlines
from calibration.plan import NEXT, Plan
from calibration.view import Image, in_picture, sample

FAINTEST = 0.018  # a line's redness, as a share of the brightness round it
PIECES = 6  # to a side
LOOKS = 9  # to a piece
ALONG = (0.04 + 0.92 * (np.arange(PIECES * LOOKS) + 0.5) / (PIECES * LOOKS)).reshape(PIECES, LOOKS)


class Strips:
    """The picture across one kind of line: colours[box, side, piece, look, step], stepping outwards."""

    def __init__(self, plan: Plan, picture: Picture, kind: int, offsets_mm: Floats) -> None:
        corners = outlines(plan)[kind][:, :, None, None]
        self.plan, self.kind, self.offsets_mm = plan, kind, offsets_mm
        self.step_mm = float(offsets_mm[1] - offsets_mm[0])
        self.height_mm = plan.wall_height_mm if kind == RIM else 0.0
        on_line = corners + (corners[:, NEXT] - corners) * ALONG[..., None]
        places = on_line[..., None, :] + plan.normals[:, :, None, None, None] * offsets_mm[:, None]
        self.middles_mm = on_line.mean(3)
        self.colours = sample(picture, plan.camera, places, self.height_mm)
        self.in_sight = np.asarray(in_picture(plan.camera, on_line, self.height_mm).all(-1))

    def smooth(self, profiles: Image, width_mm: float) -> Image:
        rows = np.ascontiguousarray(profiles, np.float32).reshape(-1, profiles.shape[-1])
        kernel = cv2.getGaussianKernel(2 * int(3 * width_mm / self.step_mm) + 3, width_mm / self.step_mm)
        return np.asarray(cv2.filter2D(rows, -1, kernel.T), np.float32).reshape(profiles.shape)

    def beside(self, profiles: Image, distance_mm: float) -> tuple[Image, Image]:
        """The profiles that far inwards and that far outwards of each step."""
        steps, reach = np.arange(profiles.shape[-1]), max(1, round(distance_mm / self.step_mm))
        return profiles.take(steps - reach, -1, mode="clip"), profiles.take(steps + reach, -1, mode="clip")

    def peaks(self, response: Image, allowed: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        """The offset in millimetres and the height of each profile's highest allowed peak; no peak has height 0."""
        before, after = self.beside(response, 0)
        heights = response * (allowed & (response > before) & (response >= after))
        best = heights.argmax(-1)[..., None]
        a, b, c, height = (np.take_along_axis(of, best, -1)[..., 0] for of in (before, response, after, heights))
        between = ((a - c) / np.minimum(2 * (a - 2 * b + c), -1e-9)).clip(-0.5, 0.5)
        return self.offsets_mm[best[..., 0]] + between * self.step_mm, height.astype(float)

    def sightings(self, found: NDArray[np.bool_], offsets_mm: Floats, errors_mm: Floats) -> Sightings:
        """The pieces that were found, at those offsets from where the plan has them."""
        box, side, piece = chosen = np.nonzero(found)
        normals = self.plan.normals[box, side]
        places = self.middles_mm[chosen] + normals * offsets_mm[chosen][:, None]
        px, out, on = (
            self.plan.camera.to_px(places + d, self.height_mm) for d in (0, normals, normals[:, ::-1] * (1, -1))
        )
        across = (on - px)[:, ::-1] * (1, -1)
        across /= ((out - px) * across).sum(1, keepdims=True) * errors_mm[chosen][:, None]
        return Sightings(np.full(len(box), self.kind), box, side, ALONG.mean(1)[piece], px, across)


def pixel_mm(plan: Plan) -> float:
    """The finest detail to expect: no camera shows a printed line sharper than it is."""
    return max(0.7, 1 / plan.px_per_mm)


def trace_lines(plan: Plan, picture: Picture, reach_mm: float) -> Sightings:
    """The red lines, wherever they show within reach of where the plan has them."""
    pixel = pixel_mm(plan)
    span = reach_mm + 4 * pixel
    strips = Strips(plan, picture, LINE, np.arange(-span, span, pixel / 2 if reach_mm < 10 else pixel))
    blue, green, red = np.moveaxis(strips.colours.mean(3), -1, 0)
    brightness = np.maximum(green, red).mean(-1, keepdims=True) + 25
    redness, darkness = (strips.smooth(channel / brightness, 0.7 * pixel) for channel in (red - green, -blue))
    redder, darker = (profile - np.maximum(*strips.beside(profile, 3.5 * pixel)) for profile in (redness, darkness))
    allowed = (np.abs(strips.offsets_mm) < reach_mm) & (redder > FAINTEST) & (darker > redder / 4)
    inner, outer = strips.beside(redness, 2 * pixel)
    offsets, strength = strips.peaks(redness - (inner + outer) / 2, allowed)
    usual = np.percentile(strength, 75) + 1e-9
    errors = 0.2 * pixel / (strength / usual).clip(0.2, 1) + reach_mm / 40
    return strips.sightings((strength > 0.25 * usual) & strips.in_sight, offsets, errors)


def shares_seen(plan: Plan, seen: Sightings, within_mm: float) -> Floats:
    """For each box, the share of its red line that was seen close to where the plan has it."""
    close = np.abs(seen.misses(plan)) / np.linalg.norm(seen.across, axis=1) < within_mm * plan.px_per_mm
    return np.bincount(seen.box[close], minlength=len(plan.angles)) / (4 * PIECES)
