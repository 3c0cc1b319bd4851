import cv2
import numpy as np
import pytest

from calibration.detect import find_table, recognise, refit
from calibration.errors import NoBoardError
from tests.calibration.views import assert_doors, doors_of, rendered, turned


def test_nothing_changed(table, picture):
    assert refit(table, [picture]) is table


def test_a_head_over_one_room_changes_nothing(table, picture):
    assert refit(table, [cv2.circle(picture.copy(), (630, 360), 100, (30, 30, 40), -1)]).doors == table.doors


@pytest.mark.parametrize(
    "move",
    [
        {"shift": (1, 0)},
        {"degrees": 2, "shift": (20, -12)},
        {"shift": (86, 0)},  # onto the next room's lines
        {"degrees": 90, "zoom": 0.9},
        {"degrees": 180},
        {"zoom": 1.5, "size": (1920, 1080)},
    ],
)
def test_a_moved_camera_keeps_the_plan_and_the_doors_order(table, picture, move):
    moved, doors = turned(picture, doors_of(table), **move)
    again = refit(table, [moved])
    for before, after, true in zip(table.doors, again.doors, doors, strict=True):
        assert np.hypot(*(again.camera.to_px(after.middle_mm) - true["px"])) < 1.2
        assert np.hypot(*(after.middle_mm - before.middle_mm)) < 2
        assert (after.rooms, after.fish) == (before.rooms, before.fish)


def test_a_nudged_box_moves_alone():
    table = find_table([rendered("plain", 2, fish=False)[0]])
    nudged, true, _ = rendered("plain", 2, fish=False, lounge_mm=(2, -1.5))
    again = refit(table, [nudged])
    slides = [
        np.hypot(*np.subtract(a.corners_mm, b.corners_mm).mean(0))
        for a, b in zip(table.rooms, again.rooms, strict=True)
    ]
    assert slides == pytest.approx([0, 0, 0, 0, 2.5], abs=0.5)
    assert_doors(again, doors_of(true))


def test_new_light_changes_the_colours(table, picture):
    lamp = np.array([0.5, 0.7, 0.9])
    again = refit(table, [(picture * lamp).astype(np.uint8)])
    assert again.doors == table.doors
    assert again.colours["yellow"] == pytest.approx(lamp * table.colours["yellow"], abs=4)


def test_a_lost_or_rearranged_board_is_not_this_table(table, picture):
    with pytest.raises(NoBoardError, match="No board in sight"):
        refit(table, [picture * 0])
    with pytest.raises(NoBoardError, match="laid out differently"):
        refit(table, [rendered("homemade", 1)[0]])


def test_a_remembered_table_gives_way_to_a_new_layout_but_keeps_its_pawns(table):
    picture, true, _ = rendered("homemade", 1)
    found = recognise(table.model_copy(update={"colours": {"purple": (150, 40, 120)}}), [picture])
    assert len(found.doors) == len(true.doors)
    assert list(found.colours) == ["purple"]
