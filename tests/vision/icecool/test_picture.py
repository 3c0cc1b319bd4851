"""What is taken for a hand and what for a pawn, with things painted onto the empty board of the rendered sample."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.detect import find_table
from vision.icecool.picture.backdrop import Backdrop
from vision.icecool.picture.palette import learn_paints
from vision.icecool.picture.scene import Scene
from vision.icecool.picture.stage import Stage
from vision.icecool.tracking.pawn import Pawn
from vision.icecool.tracking.search import sighting_near
from vision.icecool.tracking.sighting import CERTAIN, Sighting
from vision.video import Video

SAMPLE = Path(__file__).parents[3] / "sample_videos" / "round.mp4"
SKIN, PALE_BLUE = (110, 135, 185), (190, 160, 125)


@cache
def board():
    [frame] = Video(SAMPLE, end_s=0)
    return Stage(find_table([frame.bgr()]), frame, []).backdrop


def paint_of(colour):
    return list(board().school.table.colours).index(colour)


def middle_of(room):
    return np.mean(board().school.table.room(room).corners_mm, axis=0)


def disc(picture, place_mm, radius_mm, colour):
    middle = board().school.plan.to_px(place_mm).round().astype(int).tolist()
    return cv2.circle(picture.copy(), middle, round(radius_mm / 2), np.asarray(colour, float).tolist(), -1)


def test_a_red_pawn_that_the_camera_shows_as_orange_is_no_finger():
    scene = Scene(0, disc(board().empty, middle_of(5), 10, (28, 46, 180)), board(), None)
    assert not scene.hands.in_sight
    assert sighting_near(scene, paint_of("red"), middle_of(5)).odds > CERTAIN


@pytest.mark.parametrize("sleeved", [True, False])
def test_a_sleeve_as_pale_as_the_ice_joins_a_hand_to_its_arm(sleeved):
    plan, picture = board().school.plan, board().empty.copy()
    x, y = plan.to_px(middle_of(5)).round().astype(int).tolist()
    picture[: y if sleeved else 20, x - 18 : x + 18] = PALE_BLUE
    scene = Scene(0, disc(picture, middle_of(5), 45, SKIN), board(), None)
    forearm = scene.hands.arms[25 : y // 2 - 15, x // 2 - 6 : x // 2 + 6]
    assert (forearm > 0).mean() == pytest.approx(float(sleeved), abs=0.02)


def test_a_paint_that_was_guessed_wrongly_is_learnt_from_the_pawn_put_down():
    backdrop, blue = Backdrop(board().school, board().empty, []), paint_of("blue")
    backdrop.paints[blue] = 150, 95, 60
    learn_paints(Scene(0, disc(board().empty, middle_of(5), 10, (145, 25, 0)), backdrop, None))
    assert backdrop.paints[blue].tolist() == [145, 25, 0]


def test_ice_where_a_yellow_fish_was_is_no_blue_pawn():
    school = board().school
    place = school.table.doors[0].middle_mm + 8
    backdrop = Backdrop(school, disc(board().empty, place, 10, board().paints[paint_of("yellow")]), [])
    scene = Scene(0, disc(board().empty, place, 10, (150, 120, 85)), backdrop, None)
    assert scene.sharp_paint(school.plan.box(place, 4))[paint_of("blue")].max() == 0


@pytest.mark.parametrize(("size", "moves"), [(0.3, True), (1, False)])
def test_a_pawn_that_barely_showed_gives_way_to_a_whole_one_elsewhere(size, moves):
    pawn = Pawn("green", paint_of("green"))
    pawn.stand(Sighting(0, board().school.table.doors[0].middle_mm, size=size))
    pawn.seek(Scene(1, disc(board().empty, middle_of(5), 11, board().paints[pawn.paint]), board(), None), 0.5)
    assert (np.linalg.norm(pawn.last.place_mm - middle_of(5)) < 5) == moves
