from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.detect import find_table
from calibration.errors import NoBoardError
from calibration.fish import learn_fish
from calibration.plan import NEXT, Plan
from calibration.standard import layouts
from calibration.survey import survey
from tests.calibration.views import assert_doors, doors_of, rendered, turned


def test_the_sample_is_measured(table, true_doors, marks):
    assert_doors(table, true_doors)
    assert table.confidence > 0.9
    assert np.hypot(*(table.camera.to_px(table.start_mm) - marks.start)) < 4
    for marked in marks.rooms:
        middle = table.camera.to_px(np.mean(table.room(marked.number).red_line_mm, axis=0))
        assert np.hypot(*(middle - np.mean(marked.red_line, axis=0))) < 5


@pytest.mark.parametrize(
    ("degrees", "zoom", "lamp"), [(90, 1, (0.6, 0.85, 1)), (180, 0.85, (0.4, 0.4, 0.4)), (37, 1.2, (1.1, 1, 0.8))]
)
def test_turned_scaled_and_tinted(picture, true_doors, degrees, zoom, lamp):
    moved, doors = turned(picture, true_doors, degrees, zoom, size=(1200, 1200))
    assert_doors(find_table([(moved * lamp).clip(0, 255).astype(np.uint8)]), doors)


@pytest.mark.parametrize(
    ("condition", "changes"),
    [
        ("lamplight", {}),
        ("glare", {}),
        ("wide-lens", {}),
        ("mirrored", {}),
        ("homemade", {}),
        ("plain", {"tilt_deg": 35}),
    ],
)
def test_camera_walls_and_doors_come_from_the_picture(condition, changes):
    picture, true, _ = rendered(condition, 1, **changes)
    table = find_table([picture])
    assert_doors(table, doors_of(true), along_mm=4)
    assert len(table.rooms) == len(true.rooms)
    assert np.hypot(*(table.camera.to_px(table.start_mm) - true.camera.to_px(true.start_mm))) < 3
    assert table.wall_height_mm == pytest.approx(true.wall_height_mm, abs=3.5)
    assert table.camera.position_mm[2] == pytest.approx(true.camera.position_mm[2], rel=0.1)
    depths = [np.mean([door.depth_mm for door in each.doors]) for each in (table, true)]
    assert depths[0] == pytest.approx(depths[1], abs=1.2)


def test_the_standard_fish_doors_are_known_before_any_fish_hangs():
    picture, true, _ = rendered("plain", 2, fish=False)
    assert_doors(find_table([picture]), doors_of(true))


def test_other_fish_doors_are_learnt_when_the_fish_appear():
    bare, true, _ = rendered("homemade", 1, fish=False)
    table = find_table([bare])
    assert not any(door.fish for door in table.doors)
    assert learn_fish(table, bare) is table
    assert_doors(learn_fish(table, rendered("homemade", 1)[0]), doors_of(true), along_mm=4)


def test_an_arm_and_a_cut_off_corner(picture, true_doors):
    reached = cv2.line(picture.copy(), (870, 200), (1280, 300), (90, 120, 170), 80)
    moved, doors = turned(reached, true_doors, 20)
    assert_doors(find_table([moved]), doors)


def test_what_passes_in_one_of_several_pictures_is_left_out(picture, true_doors):
    covered = cv2.circle(picture.copy(), (630, 360), 150, (90, 120, 170), -1)
    with pytest.raises(NoBoardError, match="hidden"):
        find_table([covered])
    assert_doors(find_table([covered, picture, picture]), true_doors)


def drawn_on_paper():
    paper = np.full((720, 1280, 3), (210, 170, 120), np.uint8)
    for left, top, right, bottom in (next(layouts()) + np.array([340, 50, 340, 50])).astype(int).tolist():
        cv2.rectangle(paper, (left, top), (right, bottom), (50, 50, 220), 2)
    return paper


def checked_cloth():
    cloth = np.full((720, 1280, 3), 235, np.uint8)
    cloth[np.arange(720) % 90 < 2] = cloth[:, np.arange(1280) % 90 < 2] = (50, 50, 220)
    return cloth


@pytest.mark.parametrize(
    "make",
    [
        drawn_on_paper,
        checked_cloth,
        lambda: np.zeros((720, 1280, 3), np.uint8),
        lambda: np.zeros((1, 1, 3), np.uint8),
        lambda: np.random.default_rng(0).integers(256, size=(720, 1280, 3), dtype=np.uint8),
    ],
)
def test_no_board_is_invented(make):
    with pytest.raises(NoBoardError, match="No board"):
        find_table([make()])


def test_half_a_board_is_not_taken_for_a_smaller_one(picture):
    with pytest.raises(NoBoardError, match="No board"):
        find_table([picture[:, :640].copy()])


def test_a_side_whose_line_is_hidden_is_put_at_its_wall_and_not_at_an_edge_of_the_artwork():
    picture = rendered("homemade", 1)[0]
    plan = Plan.of(find_table([picture]))
    box = int(plan.centres_mm[:, 0].argmax())
    side = int(plan.normals[box, :, 0].argmax())
    ends = plan.camera.to_px(plan.corners(plan.lines_mm)[box, [side, NEXT[side]]]).round().astype(int)
    line = cv2.line(np.zeros(picture.shape[:2], np.uint8), *ends.tolist(), 255, 7)
    slip = np.zeros(plan.lines_mm.shape)
    slip[box, side] = 20
    rough = replace(plan, lines_mm=plan.lines_mm - slip, walls_mm=plan.walls_mm - slip)
    found, _ = survey(rough, cv2.inpaint(picture, line, 3, cv2.INPAINT_TELEA))
    assert np.abs(found.corners(found.walls_mm) - plan.corners(plan.walls_mm)).max() < 4
