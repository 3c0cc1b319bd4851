"""Finds the pawns standing on the board in one picture, and learns their colours."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.camera import XY, Camera, Floats, Picture
from calibration.colours import balanced, looks_like
from calibration.errors import CalibrationError
from calibration.light import as_colour, white_for
from calibration.plan import Plan
from calibration.table import BGR, Table
from calibration.view import grid, in_picture, sample

BASE_RADIUS_MM = 10.0  # and the height of its centre
BALLS_MM = ((10.0, BASE_RADIUS_MM), (19.0, 7.0), (27.0, 5.5))  # height and radius of the base, body and head
CELL_MM = 2.0
LEAST_LIKENESS = 0.5
LEAST_BLUE_LIKENESS = 0.35  # a blue pawn's edge melts into the ice
LEAST_ROUNDNESS = 0.6
VIVID = 0.8  # no camera shows ice as so saturated, except in deep shade


@dataclass(frozen=True)
class Pawn:
    at_mm: XY
    colour: BGR


def find_pawns(table: Table, picture: Picture) -> dict[str, XY]:
    """Where each pawn in sight stands, by the name of its colour."""
    return {name: pawn.at_mm for name, pawn in _find(table, picture).items()}


def learn_colours(table: Table, picture: Picture) -> Table:
    """The table with the colours of the pawns in sight as this picture has them."""
    seen = {name: pawn.colour for name, pawn in _find(table, picture).items()}
    return table.model_copy(update={"colours": table.colours | seen})


def teach_colour(table: Table, picture: Picture, name: str, px: XY) -> Table:
    """The table with the pawn at that pixel known by this name. Raises CalibrationError if none stands there."""
    place = table.camera.to_mm(px, BASE_RADIUS_MM)
    clicked = sample(picture, table.camera, place + grid(*[np.linspace(-2, 2, 5)] * 2), BASE_RADIUS_MM)
    colour = as_colour(np.median(clicked, axis=(0, 1)))
    pawn = _nearest_pawn(table.camera, picture, place, colour, white_for(table, picture), reach_mm=20)[1]
    if pawn is None:
        raise CalibrationError(
            "No pawn stands out there. Stand it on the ice, clear of the walls, and click its middle.",
            "그곳에서 펭귄을 찾지 못했습니다. 벽에서 떨어진 얼음 위에 세우고 가운데를 누르세요.",
        )
    # The name that it went by until now would be a second name for the same pawn.
    former = {old for old, at in find_pawns(table, picture).items() if np.hypot(*np.subtract(at, pawn.at_mm)) < 8}
    colours = {old: known for old, known in table.colours.items() if old not in former}
    return table.model_copy(update={"colours": colours | {name: pawn.colour}})


def _find(table: Table, picture: Picture) -> dict[str, Pawn]:
    plan, white = Plan.of(table), white_for(table, picture)
    corners = plan.corners(plan.walls_mm)
    low, high = corners.min((0, 1)), corners.max((0, 1))
    places = grid(*(np.arange(a, b, CELL_MM) for a, b in zip(low, high, strict=True)))
    shades = balanced(sample(picture, table.camera, places, BASE_RADIUS_MM), white)
    floor = _open_floor(plan, low, places.shape[:2]) & in_picture(table.camera, places, BASE_RADIUS_MM)
    bluest_ice = min(np.percentile(shades[floor, 1], 97), VIVID) if floor.any() else 0  # or printed furniture
    found = []
    for name, colour in table.colours.items():
        alike = (looks_like(shades, colour, white) & floor).astype(np.float32)
        blobs = cv2.blur(alike, (7, 7)) - cv2.blur(alike, (19, 19))
        for _ in range(4):
            _, strength, _, (column, row) = cv2.minMaxLoc(blobs)
            if strength < 0.3:
                break
            cv2.circle(blobs, (column, row), 8, (0,), -1)
            likeness, pawn = _nearest_pawn(table.camera, picture, places[row, column], colour, white, reach_mm=10)
            if pawn and (name != "blue" or balanced(pawn.colour, white)[1] > bluest_ice):
                found.append((likeness, name, pawn))
    pawns: dict[str, Pawn] = {}
    for _, name, pawn in sorted(found, key=lambda each: -each[0]):
        apart = all(np.hypot(*np.subtract(pawn.at_mm, other.at_mm)) > BASE_RADIUS_MM for other in pawns.values())
        if name not in pawns and apart:
            pawns[name] = pawn
    return pawns


def _open_floor(plan: Plan, origin_mm: Floats, shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """The cells, at the height of a base's centre, that are inside a room and behind neither a wall nor its fish."""

    def cells(places_mm: Floats, height_mm: float) -> NDArray[np.int32]:
        seen = plan.camera.to_mm(plan.camera.to_px(places_mm, height_mm), BASE_RADIUS_MM)
        return np.rint((seen - origin_mm) / CELL_MM).astype(np.int32)

    floor, inside = np.zeros(shape, np.uint8), plan.corners(plan.walls_mm - 4)
    for room in cells(inside, BASE_RADIUS_MM):
        cv2.fillConvexPoly(floor, room, (1,))
    for height, width in ((plan.wall_height_mm - 8, 3), (plan.wall_height_mm + 3, 5), (plan.wall_height_mm + 12, 5)):
        cv2.polylines(floor, list(cells(plan.corners(plan.walls_mm), height)), True, (0,), width)
    return floor > 0


def _nearest_pawn(
    camera: Camera, picture: Picture, place_mm: Floats, colour: BGR, white: BGR, reach_mm: int
) -> tuple[float, Pawn | None]:
    """Slides a pawn's outline, as the camera would see it there, over the pixels of that colour."""
    lean = (place_mm - camera.position_mm[:2]) / (camera.position_mm[2] - BASE_RADIUS_MM)
    half = 17 + int(np.abs(lean).max() * 17)
    offsets = grid(*[np.arange(-half, half + 1)] * 2)
    outside = np.min([_distance(offsets - lean * (z - BASE_RADIUS_MM), lean) - r for z, r in BALLS_MM], axis=0)
    body, halo = outside < -0.5, (outside > 0.5) & (outside < 5)
    places = place_mm + grid(*[np.arange(-half - reach_mm, half + reach_mm + 1)] * 2)
    colours = sample(picture, camera, places, BASE_RADIUS_MM)
    alike = looks_like(balanced(colours, white), colour, white)
    template = (body / body.sum() - halo / halo.sum()).astype(np.float32)
    _, likeness, _, (column, row) = cv2.minMaxLoc(cv2.matchTemplate(alike.astype(np.float32), template, cv2.TM_CCORR))
    blue = colour[0] > max(colour[1:])
    if likeness < (LEAST_BLUE_LIKENESS if blue else LEAST_LIKENESS):
        return likeness, None
    # Then by its whole outline: the pixels that are nearer to this thing's own colour than to the floor's round it.
    window = np.s_[row : row + 2 * half + 1, column : column + 2 * half + 1]
    own, floor = (np.median(colours[window][zone], axis=0) for zone in (body & alike[window], halo))
    whole = alike | (np.abs(colours - own).sum(-1) < np.abs(colours - floor).sum(-1))
    scores = cv2.matchTemplate(whole.astype(np.float32), template, cv2.TM_CCORR)
    if scores.max() < LEAST_ROUNDNESS or (blue and own[0] < 0.7 * colour[0]):  # or a gap where boxes meet
        return likeness, None
    x, y = places[half:-half, half:-half][scores > 0.95 * scores.max()].mean(0).tolist()
    return likeness, Pawn((x, y), as_colour(own))


def _distance(offsets_mm: Floats, lean: Floats) -> Floats:
    """From a ball's centre to the slanting ray through each offset from it."""
    return np.asarray(np.sqrt((offsets_mm**2).sum(-1) - (offsets_mm @ lean) ** 2 / (1 + lean @ lean)))
