"""Marks: a table as the pixels that a person clicks, and the table that they describe."""

from dataclasses import replace
from itertools import combinations
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike, NDArray
from pydantic import Field
from shapely import Point, Polygon

from calibration.camera import XY, Floats, Model, Picture
from calibration.errors import CalibrationError
from calibration.fit import LINE, RIM, Sightings, fit
from calibration.light import usual_colours, white_of
from calibration.pawns import learn_colours
from calibration.plan import INSET_MM, NEXT, Plan
from calibration.pose import squaring_camera
from calibration.standard import true_to_scale
from calibration.survey import LEAST_MEAN_SHARE, sharpen
from calibration.table import MAX_DOORS, MAX_ROOMS, WALL_HEIGHT_MM, Corners, Door, Table
from calibration.traces import shares_seen, trace_lines
from calibration.walls import MAX_GAP_MM, shared_walls

CLICK_PX = 1.5  # how far off a click usually is
DOOR_WIDTHS_MM = 25, 200


class RoomMarks(Model):
    number: Annotated[int, Field(ge=1, le=99)]  # 1 is the classroom and 2 the kitchen
    rim: Corners  # the top of its walls
    red_line: Corners


class DoorMarks(Model):
    rim: tuple[XY, XY]  # on top of the wall, above the jambs
    fish: bool = False


class Marks(Model):
    rooms: Annotated[tuple[RoomMarks, ...], Field(min_length=2, max_length=MAX_ROOMS)]
    doors: Annotated[tuple[DoorMarks, ...], Field(min_length=1, max_length=MAX_DOORS)]
    start: XY


def to_marks(table: Table) -> Marks:
    """Where a perfect hand would have clicked."""

    def px(places_mm: ArrayLike, height_mm: float = 0.0) -> object:
        return table.camera.to_px(places_mm, height_mm).round(2).tolist()

    top = table.wall_height_mm
    rooms = [{"number": r.number, "rim": px(r.corners_mm, top), "red_line": px(r.red_line_mm)} for r in table.rooms]
    doors = [{"rim": px(door.jambs_mm, top), "fish": door.fish} for door in table.doors]
    return Marks.model_validate({"rooms": rooms, "doors": doors, "start": px(table.start_mm)})


def from_marks(marks: Marks, picture: Picture, snap: bool = True) -> Table:
    """The table that the marks describe, rooms and doors in their order. Raises CalibrationError if they cannot.

    With `snap`, each room settles on the lines and walls that the picture shows within a few pixels of its marks.
    """
    size = picture.shape[1], picture.shape[0]
    _check_clicks(marks, size)
    plan = _fit_rooms(marks, size)
    shown = float(shares_seen(plan, trace_lines(plan, picture, 4), 4).mean())
    if snap and shown > LEAST_MEAN_SHARE:
        plan = sharpen(plan, picture)
    numbers = [room.number for room in marks.rooms]
    start = plan.camera.to_mm(marks.start)
    white = white_of(plan, picture)
    table = Table(
        camera=plan.camera,
        rooms=plan.rooms(numbers),
        doors=tuple(_door(plan, numbers, door, index + 1) for index, door in enumerate(marks.doors)),
        start_mm=(start[0], start[1]),
        wall_height_mm=plan.wall_height_mm,
        colours=usual_colours(plan, picture, white),
        white=white,
        confidence=round(min(1.0, shown / 0.8), 2),
    )
    _check_layout(table)
    return learn_colours(table, picture)


def _senseless(en: str, ko: str) -> CalibrationError:
    return CalibrationError(f"The marks make no sense: {en}.", f"표시가 맞지 않습니다: {ko}.")


def _check_clicks(marks: Marks, size: tuple[int, int]) -> None:
    numbers = [room.number for room in marks.rooms]
    for room in marks.rooms:
        if numbers.count(room.number) > 1:
            raise _senseless(
                f"two rooms are number {room.number}. Give each its own",
                f"{room.number}번 방이 둘입니다. 방마다 다른 번호를 주세요",
            )
        for name, corners in (("rim", room.rim), ("red line", room.red_line)):
            if (np.abs(np.divide(corners, size) - 0.5) > 0.8).any():  # a corner may be cut off
                raise _senseless(
                    f"room {room.number} lies outside the {size[0]} × {size[1]} picture. Mark this very picture",
                    f"{room.number}번 방이 사진 밖에 있습니다. 이 사진 위에 표시하세요",
                )
            shape = Polygon(corners)
            if not shape.is_valid or shape.area < max(100, 0.3 * shape.minimum_rotated_rectangle.area):
                raise _senseless(
                    f"the {name} of room {room.number} is no rectangle. Mark its corners in order round it",
                    f"{room.number}번 방이 직사각형이 아닙니다. 모서리를 둘레 순서대로 표시하세요",
                )
        if Polygon(room.red_line).area >= Polygon(room.rim).area:
            raise _senseless(
                f"the red line of room {room.number} is not inside its rim. Swap them or mark them again",
                f"{room.number}번 방의 빨간 선이 벽 안에 있지 않습니다. 다시 표시하세요",
            )
    if 1 not in numbers:
        raise _senseless(
            "there is no classroom. Make the room with the start dot number 1",
            "교실이 없습니다. 출발점이 있는 방을 교실로 정하세요",
        )


def _fit_rooms(marks: Marks, size: tuple[int, int]) -> Plan:
    clicks = np.array([[room.red_line for room in marks.rooms], [room.rim for room in marks.rooms]])
    camera = squaring_camera(np.stack([clicks, clicks[:, :, NEXT]], 3).reshape(-1, 2, 2), size)
    places = camera.to_mm(clicks)
    order = _clockwise(places)
    clicks, places = np.take_along_axis(clicks, order, 2), np.take_along_axis(places, order, 2)
    plan = Plan.upright(camera, np.hstack([places[LINE, :, 0], places[LINE, :, 2]]))
    spans = np.ptp(places, axis=2)
    inset = max(1.0, float(np.median(spans[RIM] * 0.94 - spans[LINE])) / 2)  # a rim is some 6% nearer the camera
    plan = plan.scaled(INSET_MM / inset)
    plan = replace(plan, walls_mm=plan.lines_mm + INSET_MM, wall_height_mm=WALL_HEIGHT_MM)

    kind, box, side, axis = np.indices(clicks.shape).reshape(4, -1)
    seen = Sightings(kind, box, side, np.zeros(len(kind)), clicks[kind, box, side], np.eye(2)[axis] / CLICK_PX)
    for _ in range(2):
        plan = true_to_scale(fit(plan, seen, rounds=3))
    misses_mm = np.abs(seen.misses(plan)) * CLICK_PX / abs(plan.px_per_mm)
    if not misses_mm.max() < 40 or not 20 < plan.wall_height_mm < 100:
        number = marks.rooms[box[misses_mm.argmax()]].number
        raise _senseless(
            f"no camera sees boxes like these, room {number} least of all. Check its corners",
            f"상자가 이렇게 보일 수는 없습니다. {number}번 방의 모서리를 확인하세요",
        )
    return plan


def _clockwise(corners: Floats) -> NDArray[np.intp]:
    """The order (…, 4, 1) that starts at each rectangle's top left corner."""
    offsets = corners - corners.mean(-2, keepdims=True)
    return np.argsort(np.arctan2(offsets[..., 1], offsets[..., 0]), axis=-1)[..., None]


def _door(plan: Plan, numbers: list[int], marks: DoorMarks, count: int) -> Door:
    jambs = plan.camera.to_mm(marks.rim, plan.wall_height_mm)
    wall = min(shared_walls(plan), key=lambda wall: wall.distance_mm(jambs.mean(0)), default=None)
    if wall is None or not max(map(wall.distance_mm, jambs)) < MAX_GAP_MM:
        raise _senseless(
            f"door {count} is not on a wall between two rooms. Move it there or remove it",
            f"{count}번 문이 두 방 사이의 벽 위에 있지 않습니다. 옮기거나 지우세요",
        )
    along = wall.along_mm(jambs)
    if not DOOR_WIDTHS_MM[0] < np.ptp(along) < DOOR_WIDTHS_MM[1]:
        raise _senseless(
            f"door {count} is {np.ptp(along):.0f} mm wide. Mark the top of the wall above each jamb",
            f"{count}번 문의 너비가 {np.ptp(along):.0f} mm입니다. 문 양끝의 벽 위를 표시하세요",
        )
    return wall.door(numbers, along, marks.fish)


def _check_layout(table: Table) -> None:
    for a, b in combinations(table.rooms, 2):
        if a.outline.buffer(-MAX_GAP_MM / 2).intersects(b.outline):
            raise _senseless(
                f"rooms {a.number} and {b.number} overlap. Move or remove one",
                f"{a.number}번 방과 {b.number}번 방이 겹칩니다. 하나를 옮기거나 지우세요",
            )
    for (i, first), (j, second) in combinations(enumerate(table.doors, 1), 2):
        if first.doorway.intersects(second.doorway):
            raise _senseless(
                f"doors {i} and {j} overlap. Move or remove one",
                f"{i}번 문과 {j}번 문이 겹칩니다. 하나를 옮기거나 지우세요",
            )
    if not table.room(1).outline.contains(Point(table.start_mm)):
        raise _senseless(
            "the start dot is not in the classroom, room 1. Move the dot or renumber the rooms",
            "출발점이 교실 안에 있지 않습니다. 출발점을 옮기거나 교실을 다시 정하세요",
        )
