"""A table from a few clicks, for when the board cannot be found."""

from contextlib import suppress

import numpy as np
from shapely import LinearRing, Polygon

from calibration.camera import Floats, Picture
from calibration.errors import CalibrationError, NoBoardError
from calibration.marks import RoomMarks
from calibration.plan import INSET_MM, NEXT, Plan
from calibration.pose import lens_doubts, posed
from calibration.school import furnish, graded
from calibration.solve import solve
from calibration.standard import ROOMS_MM
from calibration.survey import survey
from calibration.table import WALL_HEIGHT_MM, Corners, Table

# The school's four outer corners: the room, and which of its bounds give x and y.
OUTER_CORNERS = ((1, (0, 3)), (3, (0, 1)), (2, (2, 1)), (4, (2, 3)))


def from_corners(rim_px: Corners, picture: Picture) -> Table:
    """The standard school or its mirror image, from the top of the walls at its four outer corners.

    They are the classroom's, the canteen's, the kitchen's and the gym's, in that order. Raises CalibrationError.
    """
    clicks, size, shape = np.array(rim_px), (picture.shape[1], picture.shape[0]), Polygon(rim_px)
    sides = np.linalg.norm(clicks - clicks[NEXT], axis=1)
    if not shape.is_valid or sides.min() < max(60, sides.max() / 3) or shape.area < sides.mean() ** 2 / 2:
        raise CalibrationError(
            "Those are not the school's four corners. Click them in turn, going round it.",
            "학교의 네 모서리가 아닙니다. 둘레를 따라 차례대로 누르세요.",
        )
    rooms = ROOMS_MM * (np.ones(4) if LinearRing(rim_px).is_ccw else (-1, 1, -1, 1))
    corners = np.array([rooms[number - 1, bounds] for number, bounds in OUTER_CORNERS])

    def residuals(numbers: Floats) -> Floats:
        misses = posed(numbers, size).to_px(corners, WALL_HEIGHT_MM) - clicks
        return np.append(misses / (sides.mean() / 150), lens_doubts(numbers))

    run = (clicks[2] - clicks[1]) * np.sign(corners[2, 0])
    first = np.array([0, 0, np.arctan2(run[1], run[0]), *corners.mean(0), np.log(sides.mean() / 640), 0, 0])
    bounds = np.sort(rooms.reshape(-1, 2, 2), axis=1).reshape(-1, 4) + INSET_MM * np.array([1, 1, -1, -1])
    plan, clarity = Plan.upright(posed(solve(residuals, first, rounds=6), size), bounds), 0.0
    with suppress(NoBoardError):  # then the nominal layout stands, for the user to adjust
        plan, clarity = survey(plan, picture, reach_mm=18)
    table = furnish(plan, picture, known_numbers=[1, 2, 3, 4, 5])
    return graded(table, clarity)


def room_under(table: Table, number: int, rim_px: Corners) -> RoomMarks:
    """Marks for one more room of this table from its rim alone, with the red line where it should be."""
    rim = table.camera.to_mm(rim_px, table.wall_height_mm)
    onwards = rim[NEXT] - rim
    onwards /= np.linalg.norm(onwards, axis=1, keepdims=True) + 1e-9
    line = rim + INSET_MM * (onwards - np.roll(onwards, 1, axis=0))
    return RoomMarks(number=number, rim=rim_px, red_line=table.camera.to_px(line).tolist())
