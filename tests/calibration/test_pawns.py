import cv2
import numpy as np
import pytest

from calibration.detect import find_table
from calibration.errors import CalibrationError
from calibration.pawns import find_pawns, teach_colour
from tests.calibration.views import rendered


def test_balls_fish_and_the_start_dot_are_no_pawns(table, picture):
    assert find_pawns(table, picture) == {}
    assert set(table.colours) == {"red", "yellow", "green", "blue"}


@pytest.mark.parametrize("condition", ["lamplight", "glare", "mirrored"])
def test_every_pawn_is_placed(condition):
    picture, true, places = rendered(condition, 1)
    table = find_table([picture])
    found = find_pawns(table, picture)
    assert found.keys() == places.keys()
    for name, place in places.items():
        assert np.hypot(*(table.camera.to_px(found[name], 10) - true.camera.to_px(place, 10))) < 3


@pytest.mark.parametrize(("name", "paint"), [("purple", (150, 40, 120)), ("black", (25, 25, 25))])
def test_a_click_teaches_a_colour(table, picture, name, paint):
    shown = cv2.circle(picture.copy(), (620, 180), 11, paint, -1)
    assert find_pawns(table, shown) == {}
    taught = teach_colour(table, shown, name, (623, 178))
    assert taught.colours[name] == paint
    assert taught.camera.to_px(find_pawns(taught, shown)[name], 10) == pytest.approx((620, 180), abs=2)


def test_a_pawn_has_one_name(table, picture):
    shown = cv2.circle(picture.copy(), (620, 180), 11, table.colours["red"], -1)
    assert set(teach_colour(table, shown, "pink", (620, 180)).colours) == {"pink", "yellow", "green", "blue"}


def test_a_click_on_the_table_teaches_nothing(table, picture):
    with pytest.raises(CalibrationError, match="No pawn"):
        teach_colour(table, picture, "brown", (100, 300))
