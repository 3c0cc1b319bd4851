import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calibration.errors import CalibrationError
from calibration.guided import from_corners, room_under
from calibration.marks import Marks, from_marks, to_marks
from calibration.table import Table
from tests.calibration.views import assert_doors, doors_of, rendered


def edited(marks, path, value):
    content = part = marks.model_dump(mode="json")
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value(part[path[-1]]) if callable(value) else value
    return Marks.model_validate(content)


def test_clicks_settle_on_the_picture(marks, picture, true_doors):
    assert_doors(from_marks(marks, picture), true_doors, along_mm=3)


def test_clicks_serve_where_the_picture_shows_nothing(marks, picture, true_doors):
    table = from_marks(marks, picture * 0)
    assert_doors(table, true_doors, along_mm=3, across_mm=1.5)
    assert table.confidence == 0


def test_there_and_back(table, picture):
    assert_doors(from_marks(to_marks(table), picture, snap=False), doors_of(table), along_mm=0.5, across_mm=0.5)


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (("rooms", 1, "number"), 1, "two rooms are number 1"),
        (("rooms", 0, "number"), 9, "no classroom"),
        (("rooms", 0, "rim"), lambda rim: [rim[k] for k in (0, 2, 1, 3)], "no rectangle"),
        (("rooms", 0, "rim"), [[5, 5]] * 4, "no rectangle"),
        (("rooms", 0, "rim", 0), [9000, 0], "outside the 1280 × 720 picture"),
        (("rooms", 0), lambda room: room | {"rim": room["red_line"], "red_line": room["rim"]}, "not inside its rim"),
        (("rooms",), lambda rooms: [*rooms, rooms[4] | {"number": 6}], "overlap"),
        (("doors", 0, "rim"), [[500, 150], [570, 150]], "door 1 is not on a wall"),
        (("doors", 0, "rim"), lambda rim: [rim[0], rim[0]], "0 mm wide"),
        (("doors",), lambda doors: [*doors, doors[0]], "doors 1 and 8 overlap"),
        (("start",), [850, 250], "not in the classroom"),
    ],
)
def test_senseless_marks_are_explained(marks, picture, path, value, complaint):
    with pytest.raises(CalibrationError, match=complaint) as raised:
        from_marks(edited(marks, path, value), picture, snap=False)
    assert raised.value.say("ko") != str(raised.value)


@settings(max_examples=25)
@given(
    path=st.tuples(st.just("rooms"), st.integers(0, 4), st.sampled_from(["rim", "red_line"]), st.integers(0, 3))
    | st.tuples(st.just("doors"), st.integers(0, 6), st.just("rim"), st.integers(0, 1))
    | st.just(("start",)),
    px=st.tuples(st.floats(0, 1280), st.floats(0, 720))
    | st.tuples(*[st.floats(allow_nan=False, allow_infinity=False)] * 2),
)
def test_any_stray_click_gives_a_sound_table_or_a_message(marks, picture, path, px):
    try:
        table = from_marks(edited(marks, path, px), picture, snap=False)
    except CalibrationError as error:
        assert "The marks make no sense" in str(error)
    else:
        assert Table.model_validate_json(table.model_dump_json()) == table


@pytest.mark.parametrize("condition", ["glare", "mirrored"])
def test_four_corners_give_the_standard_school(condition):
    picture, true, _ = rendered(condition, 1)
    corners = [max(true.room(number).corners_mm, key=lambda corner: np.hypot(*corner)) for number in (1, 3, 2, 4)]
    clicks = true.camera.to_px(corners, true.wall_height_mm) + np.array([(2, 0), (0, -2), (-2, 1), (1, 2)])
    assert_doors(from_corners(clicks.tolist(), picture), doors_of(true), along_mm=4)
    with pytest.raises(CalibrationError, match="in turn"):
        from_corners(clicks[[0, 2, 1, 3]].tolist(), picture)


def test_a_rim_is_enough_for_another_room(table):
    lounge = to_marks(table).rooms[4]
    assert np.array(room_under(table, 5, lounge.rim).red_line) == pytest.approx(np.array(lounge.red_line), abs=2)
