"""From pieces of red line to a first plan: which rectangles they are the sides of."""

from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np
from numpy.typing import NDArray

from calibration.camera import Camera, Floats
from calibration.plan import INSET_MM, Plan
from calibration.pose import squaring_camera
from calibration.standard import layouts
from calibration.table import MAX_ROOMS

CORRIDOR_MM = 2 * INSET_MM + 2  # between the red lines of neighbouring rooms
MAX_LINES = 26  # each way
MAX_SKEW = 0.07
CELLS = 500  # across the whole drawing

Bounds = NDArray[np.int64]  # (…, 4): left, top, right and bottom, in cells


@dataclass(frozen=True)
class Drawing:
    """The segments that run square to the plan, drawn on a grid."""

    camera: Camera
    origin: Floats
    cell: float
    ink: NDArray[np.bool_]  # [axis, place on that axis, place along the line]; axis 0 holds lines of constant x

    @classmethod
    def of(cls, segments_px: Floats, size: tuple[int, int]) -> Self | None:
        camera = squaring_camera(segments_px, size)
        ends = camera.to_mm(segments_px)
        runs = np.abs(ends[:, 1] - ends[:, 0])
        square = (runs.min(1) < MAX_SKEW * runs.max(1)) & (np.abs(ends) < 2 * max(size)).all((1, 2))
        ends, runs = ends[square], runs[square]
        if len(set(runs.argmin(1))) < 2:
            return None
        # Scraps of wood grain far away must not shrink the board.
        weights = np.repeat(runs.max(1) ** 2, 2)
        low, high = np.percentile(ends.reshape(-1, 2), (3, 97), axis=0, weights=weights, method="inverted_cdf")
        cell = float((high - low).max()) / (0.64 * CELLS)
        origin = (low + high - CELLS * cell) / 2
        points = (np.linspace(ends[:, 0], ends[:, 1], CELLS) - origin) / cell
        axes, ink = runs.argmin(1), np.zeros((2, CELLS, CELLS), bool)
        cells, each = np.rint(points).astype(int).clip(0, CELLS - 1), np.arange(len(axes))
        ink[axes, cells[:, each, axes], cells[:, each, 1 - axes]] = True
        ink[:, [0, -1]] = False
        return cls(camera, origin, cell, ink)

    def inked(self, slack: int) -> NDArray[np.int64]:
        """Running totals along each line of the cells that have ink within `slack` cells across."""
        near = np.any([np.roll(self.ink, shift, 1) for shift in range(-slack, slack + 1)], axis=0)
        return np.asarray(near.cumsum(2))

    def lines(self, axis: int) -> list[int]:
        """The places on that axis through which the most ink runs."""
        weight = np.convolve(self.ink[axis].sum(1), (1, 2, 3, 2, 1), "same")
        peaks = np.flatnonzero((weight > np.roll(weight, 1)) & (weight >= np.roll(weight, -1)))
        return sorted(peaks[np.argsort(-weight[peaks])[:MAX_LINES]].tolist())

    def plan(self, bounds: Bounds, mm_per_cell: float) -> Plan:
        rough = Plan.upright(self.camera, bounds * self.cell + np.tile(self.origin, 2)).scaled(mm_per_cell / self.cell)
        return Plan.upright(rough.camera, rough.corners(rough.lines_mm)[:, ::2].reshape(-1, 4))


def first_plans(segments_px: Floats, size: tuple[int, int]) -> list[Plan]:
    """The standard school if that explains the lines, even with some of it hidden; then whatever they enclose."""
    drawing = Drawing.of(segments_px, size)
    if drawing is None:
        return []
    inked = drawing.inked(2)
    whole = _rectangles(drawing, inked, [drawing.lines(0), drawing.lines(1)], np.empty((0, 4), int), 0)
    standard, other = _standard(drawing, whole), _any_layout(drawing, inked, whole)
    if standard and other:
        # Artwork can make a rectangle seem too small and a seam too large, but it cannot reach into the next room.
        overhangs = ((whole[:, None] - standard[0]) * (-1, -1, 1, 1)).max(-1).min(1) * standard[1]
        needed = 0.9 if overhangs.max() < 0.8 * CORRIDOR_MM else 1.05
        if _ink(inked, standard[0]).sum() < needed * _ink(inked, other[0]).sum():
            standard = None
    return [drawing.plan(*guess) for guess in (standard, other) if guess]


def _ink(inked: NDArray[np.int64], bounds: Bounds) -> Floats:
    """(…, 4): the inked length of the left, top, right and bottom."""
    left, top, right, bottom = np.moveaxis(bounds.clip(0, CELLS - 1), -1, 0)
    upright = [inked[0, x, bottom] - inked[0, x, top] for x in (left, right)]
    level = [inked[1, y, right] - inked[1, y, left] for y in (top, bottom)]
    return np.stack([upright[0], level[0], upright[1], level[1]], -1).astype(float)


def _lengths(bounds: Bounds | Floats) -> Floats:
    return np.asarray((bounds[..., 2:] - bounds[..., :2])[..., [1, 0, 1, 0]], float)


def _apart(bounds: Bounds, other: Bounds) -> Floats:
    """The width of the corridor between rectangles; negative where they overlap."""
    return np.asarray(np.maximum(bounds[..., :2] - other[..., 2:], other[..., :2] - bounds[..., 2:]).max(-1), float)


def _rectangles(
    drawing: Drawing, inked: NDArray[np.int64], lines: list[list[int]], taken: Bounds, corridor: float
) -> Bounds:
    """Adds empty rectangles to those taken, best first. Once the corridors' width is known, one side may be hidden."""
    xs, ys = (np.array([(a, b) for a in on for b in on if b - a > CELLS / 32], int).reshape(-1, 2) for on in lines)
    bounds = np.stack(np.broadcast_arrays(xs[:, :1], ys[:, 0], xs[:, 1:], ys[:, 1]), -1).reshape(-1, 4)
    ink, lengths = _ink(inked, bounds), _lengths(bounds)
    shares = np.sort(ink / lengths, axis=1)
    drawn = shares[:, 1] > 0.3 if corridor else shares[:, 0] > 0.15
    likely = drawn & (shares.mean(1) > 0.42) & (lengths.min(1) > np.maximum(lengths.max(1) / 6, 0.6 * corridor))
    bounds, ink, lengths = bounds[likely], ink[likely].sum(1), lengths[likely].sum(1)
    area = (drawing.ink[0] | drawing.ink[1].T).cumsum(0).cumsum(1)
    left, top, right, bottom = (bounds + np.array([4, 4, -4, -4])).T
    inside = area[right, bottom] - area[left, bottom] - area[right, top] + area[left, top]
    scores = ink - 0.4 * (lengths - ink) - 2 * inside
    scores[inside > 0.25 * ink] = 0
    for count in range(MAX_ROOMS):
        if count == len(taken):
            if not (scores > 0).any():
                break
            taken = np.vstack([taken, bounds[scores.argmax()]])
        scores[_apart(bounds, taken[count]) < max(0.8 * corridor, 0.25 * _lengths(taken[count]).min())] = 0
    return taken


def _any_layout(drawing: Drawing, inked: NDArray[np.int64], whole: Bounds) -> tuple[Bounds, float] | None:
    if len(whole) < 2:
        return None
    apart = _apart(whole[:, None], whole)
    corridor = float(np.median(np.sort(apart, axis=1)[:, 1]))
    # A line that a wall hides is a corridor away from the next room's.
    hidden = np.rint(whole + corridor * np.array([-1, -1, 1, 1])).astype(int).clip(0, CELLS - 1)
    lines = [sorted({*drawing.lines(axis), *hidden[:8, axis::2].flat}) for axis in (0, 1)]
    bounds = _rectangles(drawing, inked, lines, whole, corridor)
    joined = (np.abs(_apart(bounds[:, None], bounds) / corridor - 1) < 0.3).any(1)
    return (bounds[joined], CORRIDOR_MM / corridor) if joined.any() else None


def _standard(drawing: Drawing, whole: Bounds) -> tuple[Bounds, float] | None:
    """Takes each rectangle for each room in turn, and sees whether the other rooms are where they would then be."""
    if not len(whole):
        return None
    laid = np.array(list(layouts()))
    anchors = whole[:5, None, None].astype(float)  # [rectangle, layout, room]
    own = (anchors[..., 2:] - anchors[..., :2]) / (laid[..., 2:] - laid[..., :2])
    even = np.tile(np.abs(np.log(own[..., 0] / own[..., 1])) < 0.25, (2, 1, 1))
    # Until the lens is known the plan may be stretched one way, so each is tried both square and stretched.
    square = (_lengths(anchors).sum(-1) / _lengths(laid).sum(-1))[..., None]
    scales = np.tile(np.concatenate([np.repeat(square, 2, -1), own]), 2)
    shifts = np.tile((np.concatenate([anchors] * 2) - laid * scales).reshape(*even.shape, 2, 2).mean(-2), 2)
    guesses = np.rint(laid[:, None] * scales[..., None, :] + shifts[..., None, :]).astype(int)[even]
    if not len(guesses):
        return None
    scores = _ink(drawing.inked(7), guesses).sum((1, 2))
    inked, best = drawing.inked(1), None
    for index in np.argsort(-scores)[:5]:
        bounds = _snap(inked, guesses[index], round(20 * scales[even][index, 0]))
        shares = _ink(inked, bounds).sum(1) / _lengths(bounds).sum(1)
        if shares.mean() > (best[0] if best else 0.25):
            best = shares.mean(), bounds
    return (best[1], float(_lengths(laid[0]).sum() / _lengths(best[1]).sum())) if best else None


def _snap(inked: NDArray[np.int64], bounds: Bounds, reach: int) -> Bounds:
    """Moves each side to the ink within reach; one that has none goes along with the other rooms'."""
    snapped, found = bounds.copy(), np.zeros(bounds.shape, bool)
    shifts = np.arange(-reach, reach + 1)
    for room, side in product(range(len(bounds)), range(4)):
        trials = bounds[room] + np.outer(shifts, np.eye(4, dtype=int)[side])
        shares = np.convolve(_ink(inked, trials)[:, side], (0.25, 0.5, 0.25), "same") / _lengths(bounds)[room, side]
        snapped[room, side] += shifts[np.argmax(shares - 0.1 * np.abs(shifts) / max(1, reach))]
        found[room, side] = shares.max() > 0.15
    for axis in (0, 1):
        before, after, known = bounds[:, axis::2], snapped[:, axis::2], found[:, axis::2]
        if len(set(before[known])) > 1:
            after[~known] = np.rint(np.polyval(np.polyfit(before[known], after[known], 1), before[~known]))
    return snapped
