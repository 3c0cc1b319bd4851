"""Checks that a plan has a box wherever the picture has ice, and nowhere else."""

import numpy as np
from numpy.typing import NDArray
from shapely import Polygon, contains_xy, union_all

from calibration.camera import Floats, Picture
from calibration.plan import NEXT, Plan
from calibration.traces import shares_seen, trace_lines
from calibration.view import in_picture, sample, spread_over

BEYOND_MM = np.linspace(55, 135, 6)  # from a wall, to where the floor of a neighbour would be
STRETCH = 14  # looks along a wall, 10 mm apart, that the smallest box would fill


def _icy(plan: Plan, picture: Picture, places_mm: Floats, blue: bool = False) -> NDArray[np.bool_]:
    """Which places (…, 2) are coloured like the plan's floors, which run from blue to white; or like their `blue` part."""

    def tints(places_mm: Floats) -> Floats:
        colours = sample(picture, plan.camera, places_mm) + 10
        return np.log(colours[..., :2] / colours[..., 1:]).astype(float)

    floors = tints(spread_over(plan.corners(plan.lines_mm), 12))
    low, middle, high = np.median(np.percentile(floors, (5, 25, 95), axis=1), axis=1)
    seen = tints(places_mm)
    icy = ((seen > low - 0.06) & (seen < high + 0.06)).all(-1)
    return np.asarray(icy & (seen.sum(-1) > middle.sum()) if blue else icy)


def has_a_box_too_many(plan: Plan, picture: Picture) -> bool:
    """Whether much of one of its boxes is neither floor nor red line, though in the picture."""
    places = spread_over(plan.corners(plan.lines_mm + 10), 12)
    bare = (~_icy(plan, picture, places) & in_picture(plan.camera, places)).mean(1) > 0.4
    return bool(bare.any() and (shares_seen(plan, trace_lines(plan, picture, 9), 9)[bare] < 0.4).any())


def misses_a_box(plan: Plan, picture: Picture) -> bool:
    """Whether more ice lies beyond one of its outer walls. A table that looks like ice all round tells nothing."""
    corners = plan.corners(plan.walls_mm)
    school = union_all([Polygon(box) for box in corners]).buffer(BEYOND_MM[0] / 2)
    shares, stretches = [], []
    for start, end, outwards in zip(
        *(a.reshape(-1, 2) for a in (corners, corners[:, NEXT], plan.normals)), strict=True
    ):
        places = np.linspace(start, end, max(2, int(np.hypot(*(end - start)) / 10)))[:, None] + np.outer(
            BEYOND_MM, outwards
        )
        outside = ~contains_xy(school, places[..., 0], places[..., 1]) & in_picture(plan.camera, places)
        ice = _icy(plan, picture, places, blue=True) & outside
        if outside.mean() > 0.5:
            shares.append(ice[outside].mean())
        stretches.append(np.convolve(ice.mean(1), np.ones(STRETCH) / STRETCH).max())
    return bool(max(stretches) > 0.45 and min(shares, default=0) < 0.1)
