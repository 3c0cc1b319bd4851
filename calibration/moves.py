"""Follows a known table when the camera or a box has moved."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Floats, Picture
from calibration.errors import NoBoardError
from calibration.fit import Sightings, follow
from calibration.plan import Plan
from calibration.survey import LEAST_MEAN_SHARE
from calibration.table import Table
from calibration.traces import shares_seen, trace_lines
from calibration.walls import shared_walls
from calibration.wording import Text

REARRANGED = Text(
    "No board like the calibrated one: the boxes are laid out differently. Run `tableref calibrate` again.",
    "상자 배치가 저장된 테이블과 다릅니다. `tableref calibrate`를 다시 실행하세요.",
)
UNMOVED_MM = 0.3
NEAR_MM = 6  # a sway or a nudge; a bump is sought up to halfway to the next red line
FAR_MM = 40
SAME_LAYOUT_MM = 15


def tracked(plan: Plan, picture: Picture) -> tuple[Plan | None, Floats]:
    """The plan moved onto the red lines near it, and the share of each box's line that then shows.

    It is the same object if nothing has moved, and None if the lines are not near or are those of other boxes.
    """
    if plan.camera.size != (picture.shape[1], picture.shape[0]):
        return None, np.zeros(len(plan.angles))
    for reaches_mm in ((NEAR_MM,), (FAR_MM, FAR_MM / 2, NEAR_MM)):
        moved = plan
        for reach_mm in reaches_mm:
            seen = trace_lines(moved, picture, reach_mm)
            if shares_seen(moved, seen, reach_mm).mean() < LEAST_MEAN_SHARE / 2:
                break
            # The boxes slide from where they were, so that the plan cannot drift.
            moved = follow(replace(plan, camera=moved.camera), seen, looseness_mm=1 + reach_mm / 10)
        shares, bumped = shares_seen(moved, seen, 1.5), len(reaches_mm) > 1
        # The pinwheel turned round nearly fits too, but leaves many lines a few millimetres off.
        about = shares_seen(moved, trace_lines(moved, picture, 15) if bumped else seen, 15)
        slid = (np.linalg.norm(moved.centres_mm - plan.centres_mm, axis=1) > NEAR_MM).sum()
        sound = slid <= 1 if bumped else _all_round(seen, len(shares))
        if sound and shares.mean() > max(LEAST_MEAN_SHARE, 0.85 * about.mean()):
            return (plan if _shift_mm(plan, moved) < UNMOVED_MM else moved), shares
    return None, shares


def _all_round(seen: Sightings, boxes: int) -> bool:
    """Whether each box showed both ways. One pushed out of reach still shows the sides that it slid along."""
    counts = np.zeros((boxes, 2))
    np.add.at(counts, (seen.box, seen.side % 2), 1)
    return bool(counts.min() >= 3)


def _shift_mm(before: Plan, after: Plan) -> float:
    was, now = (plan.camera.to_px(plan.corners(plan.lines_mm)) for plan in (before, after))
    return float(np.linalg.norm(now - was, axis=-1).mean(1).max() / before.px_per_mm)


def aligned(found: Table, known: Table) -> Plan:
    """The plan of a table that was found afresh, with the axes, scale and order of rooms of the known one."""
    if len(found.rooms) != len(known.rooms):
        raise NoBoardError(*REARRANGED)
    old, plan, trials = Plan.of(known), Plan.of(found), []
    target = old.corners(old.lines_mm)
    classrooms = [[room.number for room in table.rooms].index(1) for table in (found, known)]
    for _ in range(4):
        plan = _quarter_turned(plan)
        plan = plan.scaled(float(old.lines_mm.sum() / plan.lines_mm.sum()))
        plan = plan.scaled(1, old.centres_mm.mean(0) - plan.centres_mm.mean(0))
        errors = np.abs(target[:, None] - plan.corners(plan.lines_mm)).mean((2, 3))
        order = errors.argmin(1)
        if errors.min(1).mean() < SAME_LAYOUT_MM and len(set(order)) == len(order):
            trials.append((order[classrooms[1]] != classrooms[0], errors.min(1).mean(), plan, order))
    if not trials:
        raise NoBoardError(*REARRANGED)
    _, _, plan, order = min(trials, key=lambda trial: trial[:2])
    centres, angles, lines, walls = (of[order] for of in (plan.centres_mm, plan.angles, plan.lines_mm, plan.walls_mm))
    return Plan(plan.camera, centres, angles, lines, walls, plan.wall_height_mm)


def _quarter_turned(plan: Plan) -> Plan:
    turn = np.array([[0.0, -1, 0], [1, 0, 0], [0, 0, 1]])
    rotation = cv2.Rodrigues(cv2.Rodrigues(np.array(plan.camera.rotation))[0] @ turn.T)[0].ravel()
    pose = {"rotation": tuple(rotation.tolist()), "position_mm": tuple((turn @ plan.camera.position_mm).tolist())}
    return replace(
        plan,
        camera=plan.camera.model_copy(update=pose),
        centres_mm=plan.centres_mm @ turn[:2, :2].T,
        lines_mm=np.roll(plan.lines_mm, 1, axis=1),
        walls_mm=np.roll(plan.walls_mm, 1, axis=1),
    )


def carried(table: Table, plan: Plan) -> Table:
    """The table with its rooms where the plan has them, and its doors and start dot carried along."""
    old, numbers = Plan.of(table), [room.number for room in table.rooms]
    was, now = old.corners(old.walls_mm).mean(1), plan.corners(plan.walls_mm).mean(1)

    def with_box(places_mm: ArrayLike, box: int) -> Floats:
        return np.asarray((np.array(places_mm) - was[box]) @ old.normals[box, :2].T @ plan.normals[box, :2] + now[box])

    walls = {frozenset(numbers[box] for box in wall.boxes): wall for wall in shared_walls(plan)}
    doors = []
    for door in table.doors:
        wall = walls.get(frozenset(door.rooms))
        if wall is None:
            raise NoBoardError(*REARRANGED)
        jambs = np.mean([with_box(door.jambs_mm, box) for box in wall.boxes], axis=0)
        moved = wall.door(numbers, wall.along_mm(jambs), door.fish)
        doors.append(door.model_copy(update={"jambs_mm": moved.jambs_mm, "depth_mm": moved.depth_mm}))
    rooms = (new.model_copy(update={"name": r.name}) for r, new in zip(table.rooms, plan.rooms(numbers), strict=True))
    changes = {
        "camera": plan.camera,
        "rooms": tuple(rooms),
        "doors": tuple(doors),
        "start_mm": tuple(with_box(table.start_mm, numbers.index(1)).round(2).tolist()),
        "wall_height_mm": plan.wall_height_mm,
    }
    return table.model_copy(update=changes)
