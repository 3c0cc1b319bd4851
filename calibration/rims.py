"""Measures the walls. Their tops show the camera's place and their height; their feet show each box's true size."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats, Picture
from calibration.fit import FOOT, LINE, RIM, Sightings
from calibration.plan import INSET_MM, NEXT, Plan
from calibration.table import WALL_THICKNESS_MM
from calibration.traces import ALONG, Strips, pixel_mm
from calibration.view import Image
from calibration.walls import shared_walls

RIM_CONTRAST = 0.03  # as a share of the brightness, as is the next
FOOT_CONTRAST = 0.1
PLAINER = 0.3  # a clear wall is about 1 in likeness, and print on the floor seldom this


class Rims(NamedTuple):
    seen: Sightings
    clarity: float  # of the walls, from 0 to 1
    slips_mm: Floats  # (boxes, 4): how far out from where the plan has it an outer wall shows far more plainly


def _brightness(strips: Strips) -> Image:
    """[box, side, piece, step]: the median along each piece, which leaves out fish, clips and posters."""
    middle = strips.colours.shape[3] // 2
    levels = np.partition(strips.colours[..., 0] + strips.colours[..., 1], middle, axis=3)[:, :, :, middle]
    return strips.smooth((levels + 30) / (levels + 30).mean(-1, keepdims=True), 0.4 * pixel_mm(strips.plan))


def _ridges(strips: Strips, levels: Image) -> tuple[Image, Image]:
    """How much brighter than its two sides each step is on average, and how unlike those sides are."""
    inner, outer = strips.beside(levels, 1 + pixel_mm(strips.plan))
    return levels - (inner + outer) / 2, np.abs(outer - inner) / 2


def _drops(strips: Strips, levels: Image) -> Image:
    return np.subtract(*strips.beside(levels, pixel_mm(strips.plan)))


def _leans(plan: Plan) -> Floats:
    """(boxes, 4): by how much a wall's top appears outside its foot; negative if its inner face is out of sight."""
    x, y, height = plan.camera.position_mm
    beyond = ((plan.centres_mm - (x, y))[:, None] * plan.normals).sum(-1) + plan.walls_mm
    return np.asarray(beyond * plan.wall_height_mm / (height - plan.wall_height_mm))


def spot_rims(plan: Plan, picture: Picture) -> Rims:
    """Roughly where the rims are when only the red lines are known.

    Seen against the floor, the rims are the boxes' outlines enlarged about the point under the camera. So four
    numbers place them all: the lines' inset, the enlargement and that point. It tries every likely set of them.
    """
    strips = Strips(plan, picture, LINE, np.arange(-10, 125, 0.75))
    levels = np.log(np.median(_brightness(strips), axis=2))
    ridges, unlike = _ridges(strips, levels)
    in_sight = strips.in_sight.any(-1, keepdims=True)
    likeness = np.maximum(np.sqrt((ridges - unlike / 2).clip(0, 0.3) / 0.3), (2 * unlike).clip(0, 0.6))
    rims = strips.smooth(likeness, 1.2) * in_sight
    drops = strips.smooth(_drops(strips, levels).clip(0, 0.4) / 0.4, 1.2) * in_sight

    def look(response: Image, offsets_mm: Floats) -> Floats:
        steps = np.rint((offsets_mm - strips.offsets_mm[0]) / strips.step_mm).astype(int)
        box, side = np.indices(plan.lines_mm.shape)
        return np.asarray(response[box, side, steps.clip(0, len(strips.offsets_mm) - 1)], float)

    insets = (INSET_MM + np.arange(-5, 5.1, 1))[:, None, None, None, None]
    growths = np.arange(0.02, 0.14, 0.003)[:, None, None, None]
    shifts = np.arange(-24, 24.1, 1)[:, None, None] * np.array([-1, 1, 1, -1])
    middle = plan.centres_mm.mean(0)
    outwards = ((plan.centres_mm - middle)[:, None] * plan.normals).sum(-1) + plan.lines_mm + insets
    expected = plan.normals @ (middle - plan.camera.position_mm[:2]) * plan.wall_height_mm / plan.camera.position_mm[2]
    leans = growths * outwards + expected + shifts
    offsets = insets - WALL_THICKNESS_MM / 2 + leans
    # A wall whose inner face shows has a foot; the top of one that leans into its room cuts off the bright floor.
    scores = np.where(
        leans > -3,
        look(rims, offsets) + 0.5 * look(drops, insets - WALL_THICKNESS_MM) * (leans > 3),
        np.maximum(look(rims, offsets), look(drops, offsets + 1 + 3 * _doubled(plan, np.inf).any(-1))),
    )
    # Level sides (even numbers) depend on the point's y alone and upright ones on its x, so each is sought alone.
    by_axis = np.stack([scores[..., axis::2].sum((-1, -2)) for axis in (0, 1)])
    # The camera's tilt already tells roughly where that point is, the better the less it is tilted that way.
    slack = 3 + 0.04 * np.abs(plan.camera.to_mm(plan.camera.middle_px) - plan.camera.position_mm[:2])[::-1]
    by_axis -= 0.5 * (shifts[:, 0, 0] / slack[:, None, None, None]) ** 2
    total = by_axis.max(-1).sum(0)
    best = np.unravel_index(total.argmax(), total.shape)
    found = offsets[best][by_axis[:, *best].argmax(-1)[[0, 1, 0, 1]], :, np.arange(4)].T
    clarity = float((look(rims, found) > 0.25).sum() / max(1, in_sight.sum()))

    foot, slips = insets[best[0]].item() - WALL_THICKNESS_MM, np.arange(-20, 41.0)[:, None, None]
    likeness = look(rims, found + slips) + look(drops, foot + slips) * (found - foot > 4)
    plainer = likeness.max(0) > likeness[np.abs(slips).ravel() <= 3].max(0) + PLAINER
    slips_mm = slips.ravel()[likeness.argmax(0)] * (plainer & ~_doubled(plan, np.inf).any(-1))

    # These points lie on the floor as the strips do, so their pixels are right; it remains to say what they are.
    one_mm, once = np.ones(strips.in_sight.shape), np.zeros(strips.in_sight.shape, bool)
    once[..., len(ALONG) // 2] = True
    tops = strips.sightings(once, one_mm * found[..., None], one_mm)
    feet = strips.sightings(once, one_mm * foot, 2 * one_mm)
    tops, feet = replace(tops, kind=np.full_like(tops.kind, RIM)), replace(feet, kind=np.full_like(feet.kind, FOOT))
    return Rims(tops + feet, clarity, slips_mm)


def trace_walls(plan: Plan, picture: Picture, reach_mm: float) -> Sightings:
    """The rims and feet that show within reach of where the plan has them."""
    pixel = pixel_mm(plan)
    offsets = np.arange(-1, 1, pixel / 3 / (reach_mm + 4 * pixel)) * (reach_mm + 4 * pixel)
    near = np.abs(offsets) < reach_mm
    leans = _leans(plan)[..., None]

    tops = Strips(plan, picture, RIM, offsets)
    ridges, unlike = _ridges(tops, _brightness(tops))
    at, height = tops.peaks(ridges, near)
    # A rim between light and dark seems to lie towards the light.
    bias = np.take_along_axis(unlike, np.searchsorted(offsets, at)[..., None].clip(0, len(offsets) - 1), -1)[..., 0]
    doubt = pixel * (0.4 + 1.5 * bias / np.maximum(height, RIM_CONTRAST))
    seen = tops.sightings((height > RIM_CONTRAST) & tops.in_sight & ~_doubled(plan, 2 * pixel), at, doubt)

    feet = Strips(plan, picture, FOOT, offsets)
    at, height = feet.peaks(_drops(feet, _brightness(feet)), near)
    return seen + feet.sightings(
        (height > FOOT_CONTRAST) & feet.in_sight & (leans > 3 * pixel), at, np.full(at.shape, 1.2 * pixel)
    )


def _doubled(plan: Plan, gap_mm: float) -> NDArray[np.bool_]:
    """[box, side, piece]: where another box's wall stands within that gap."""
    corners = plan.corners(plan.walls_mm)
    doubled = np.zeros((*plan.walls_mm.shape, len(ALONG)), bool)
    for wall in shared_walls(plan):
        for box, side in zip(wall.boxes, wall.sides, strict=True):
            along = np.interp(ALONG.mean(1), (0, 1), wall.along_mm(corners[box, [side, NEXT[side]]]))
            doubled[box, side] |= (along > 0) & (along < wall.length_mm) & (wall.gaps_mm.mean() < gap_mm)
    return doubled
