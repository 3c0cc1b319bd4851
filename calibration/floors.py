"""Checks that a plan has a box wherever the picture has ice, and nowhere else."""

import numpy as np
from numpy.typing import NDArray
from shapely import Polygon, contains_xy, union_all

from calibration.camera import Floats, Picture
from calibration.colours import balanced
from calibration.light import white_of
from calibration.plan import NEXT, Plan
from calibration.traces import shares_seen, trace_lines
from calibration.view import in_picture, sample, spread_over

BEYOND_MM = np.linspace(16, 106, 10)  # from a rim, to where the floor of a neighbour would be
SMALLEST_BOX_MM = 125
STRETCH = 14  # looks along a wall, 10 mm apart, that the smallest box would fill


def _icy(plan: Plan, picture: Picture, places_mm: Floats, blue: bool = False) -> NDArray[np.bool_]:
    """Which places (…, 2) are coloured like the plan's floors, from blue to white; or like their `blue` part."""

    def looks(places_mm: Floats) -> Floats:
        blue, green, red = np.moveaxis(np.log(sample(picture, plan.camera, places_mm) + 10), -1, 0)
        return np.stack([blue - green, green - red, green], -1).astype(float)

    floors, seen = looks(spread_over(plan.corners(plan.lines_mm), 12)), looks(places_mm)
    low, pale, high = np.median(np.percentile(floors, (5, 25, 95), axis=1), axis=1)
    leeway = np.array([0.06, 0.06, 0.6])  # little in tint, much in brightness
    icy = ((seen > low - leeway) & (seen < high + leeway)).all(-1)
    return np.asarray(icy & (seen[..., :2].sum(-1) > pale[:2].sum()) if blue else icy)


def has_a_box_too_many(plan: Plan, picture: Picture) -> bool:
    """Whether much of one of its boxes is neither floor nor red line, though in the picture."""
    places = spread_over(plan.corners(plan.lines_mm + 10), 12)
    bare = (~_icy(plan, picture, places) & in_picture(plan.camera, places)).mean(1) > 0.4
    return bool(bare.any() and (shares_seen(plan, trace_lines(plan, picture, 9), 9)[bare] < 0.4).any())


def misses_a_box(plan: Plan, picture: Picture) -> bool:
    """Whether more ice lies beyond one of its outer walls. A table that looks like ice all round tells nothing."""
    rims = plan.camera.to_mm(plan.camera.to_px(plan.corners(plan.walls_mm), plan.wall_height_mm))
    school = union_all([Polygon(box) for box in (*rims, *plan.corners(plan.walls_mm))]).buffer(BEYOND_MM[0] / 2)
    shares, stretches = [], []
    for box, side in np.ndindex(plan.walls_mm.shape):
        start, end = rims[box, side], rims[box, NEXT[side]]
        line = np.linspace(start, end, max(2, int(np.hypot(*(end - start)) / 10)))
        places = line[:, None] + np.outer(BEYOND_MM, plan.normals[box, side])
        outside = ~contains_xy(school, places[..., 0], places[..., 1]) & in_picture(plan.camera, places)
        ice = _icy(plan, picture, places, blue=True) & outside
        if outside.any(1).mean() > 0.5:
            shares.append(ice[outside].mean())
        stretches.append(np.convolve(ice.sum(1) / outside.sum(1).clip(3), np.ones(STRETCH) / STRETCH).max())
    return bool(max(stretches) > 0.45 and min(shares, default=0) < 0.1)


def could_be_boxes(plan: Plan, picture: Picture) -> bool:
    """Whether each has room to play in and a floor of blue ice, which a row of playing cards has not."""
    floors = sample(picture, plan.camera, spread_over(plan.corners(plan.lines_mm), 14))
    hue, saturation, level = np.moveaxis(balanced(floors, white_of(plan, picture)), -1, 0)
    ice = (abs(hue - 205) < 40) & (saturation > 0.08) & (level > 0.4)
    widths = plan.walls_mm[:, :2] + plan.walls_mm[:, 2:]
    return bool(ice.mean(1).min() > 0.15 and ice.mean() > 0.4 and widths.min() > SMALLEST_BOX_MM)
