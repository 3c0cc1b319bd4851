"""The calls' geometry and physics, on paths worked out from the laws of motion."""

import math
from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest

from calibration.camera import Camera
from calibration.table import Door, Room, Table
from rules.icecool.events import Kind
from vision.icecool.calls.contact import closest, detour_mm
from vision.icecool.calls.hidden import left_by_flick, unseen_launch
from vision.icecool.calls.launch import departure, launch_speed_mm_s, launched_at
from vision.icecool.calls.passes import Passes
from vision.icecool.calls.striker import may_be_struck, struck_first
from vision.icecool.picture.paint import unmix
from vision.icecool.school import Plan, School
from vision.icecool.tracking.pawn import Pawn
from vision.icecool.tracking.sighting import Sighting
from vision.icecool.tracking.trail import Trail

CUT_BY_LINTEL = SimpleNamespace(odds_low=3.0)


def box(number, left, right, inset=42):
    def corners(by):
        return (left + by, by), (right - by, by), (right - by, 300 - by), (left + by, 300 - by)

    return Room(number=number, name=f"room {number}", corners_mm=corners(0), red_line_mm=corners(inset))


@cache
def school():
    """Two boxes with a door at (400, 150), and the camera off to one side."""
    camera = Camera(size=(1280, 720), focal_px=1000, rotation=(0, 0, 0), position_mm=(400, 380, 900))
    door = Door(rooms=(1, 2), jambs_mm=((400, 116), (400, 184)))
    table = Table(
        camera=camera, rooms=(box(1, 0, 400), box(2, 400, 800)), doors=(door,), start_mm=(200, 150), colours={}
    )
    return School(table, Plan(table))


def through(*places, fps=30, **looks):
    return [Sighting(k / fps, np.array(place, float), **looks) for k, place in enumerate(places)]


def slide(x, y, speed, fps=30, friction=2000):
    t = np.minimum(np.arange(fps) / fps, speed / friction)
    return through(*((x + step, y) for step in speed * t - friction * t**2 / 2), fps=fps)


def leap(x, y, speed, top_mm, fps=30):
    t, rise_s = np.arange(round(0.6 * fps)) / fps, math.sqrt(2 * top_mm / 9810)
    lifts = np.maximum(top_mm - 9810 / 2 * (t - rise_s) ** 2, 0)
    xs = x + speed * np.minimum(t, 2 * rise_s) + speed / 2 * np.maximum(t - 2 * rise_s, 0)
    return through(*(school().appears((x, y), 10 + lift) for x, lift in zip(xs, lifts, strict=True)), fps=fps)


def calls(path):
    passes = Passes(Pawn("red", 0), school())
    return passes.calls(path, math.inf) + passes.jumps + passes.near_misses(path)


@pytest.mark.parametrize("fps", [25, 30, 60])
@pytest.mark.parametrize("speed", [900, 1200, 1400])
def test_a_slide_through_the_door_is_a_pass_at_the_moment_when_it_comes_clear(fps, speed):
    [call] = calls(slide(280, 150, speed, fps))
    clear_t = (speed - math.sqrt(speed**2 - 2 * 2000 * 132)) / 2000
    assert (call.kind, call.door, call.sure) == (Kind.PASS, 0, True)
    assert call.t == pytest.approx(clear_t, abs=0.02)


@pytest.mark.parametrize("fps", [25, 30, 60])
@pytest.mark.parametrize("top_mm", [80, 140])
def test_a_flight_over_the_door_is_no_pass(fps, top_mm):
    assert [call.kind for call in calls(leap(290, 130, 800, top_mm, fps))] == [Kind.JUMP]


def test_a_flight_is_given_its_height():
    passes = Passes(Pawn("red", 0), school())
    passes.calls(leap(290, 130, 800, 110), math.inf)
    assert max(passes.lifts_mm.values()) == pytest.approx(110, abs=25)


def test_a_pawn_that_swings_just_clear_and_straight_back_is_asked_about():
    xs = [330, 350, 367, 381, 393, 402, 409, 413, 415, 414, 411, 406, 402, 401, 402, 404, 405, 404, 403]
    [call] = calls(through(*((x, 150) for x in xs), close_up=CUT_BY_LINTEL))
    assert (call.kind, call.of, call.sure) == (Kind.NEAR_MISS, Kind.PASS, False)


def test_a_pawn_that_starts_in_the_doorway_has_not_passed():
    assert calls(slide(405, 150, 700)) == []


def test_a_pawn_that_stops_short_of_clear_nearly_passed():
    [call] = calls(slide(309, 150, math.sqrt(2 * 2000 * 100)))
    assert (call.kind, call.of, call.margin_mm) == (Kind.NEAR_MISS, Kind.PASS, pytest.approx(3, abs=0.2))


def test_a_full_return_trip_is_a_second_pass():
    xs = [340, 372, 402, 430, 456, 440, 424, 409, 395, 382, 370, 360, 352, 347, 345]
    assert [call.kind for call in calls(through(*((x, 150) for x in xs), close_up=CUT_BY_LINTEL))] == [
        Kind.PASS,
        Kind.PASS,
    ]


def test_a_pass_waits_for_the_frames_after_it_and_is_called_once():
    path, passes = slide(280, 150, 1200), Passes(Pawn("red", 0), school())
    heard = [(path[k].t, call) for k in range(1, len(path)) for call in passes.calls(path[: k + 1], path[k].t)]
    [(called_at, call)] = heard
    assert 0.1 <= called_at - call.t <= 0.25


def test_pawns_that_meet_between_two_frames_are_found_to_have_met():
    gap_mm, t = closest(through((0, 0), (120, 0)), through((60, 15)), 0, 1)
    assert (gap_mm, t) == (pytest.approx(-5), pytest.approx(1 / 60))


def test_a_rebound_between_frames_could_have_reached_a_pawn_and_a_slow_slide_could_not():
    assert detour_mm(through((0, 0), (100, 0), (110, 0)), np.array([170.0, 0]), 0, 2 / 30) <= 0
    assert detour_mm(through((80, 0), (100, 0), (110, 0)), np.array([170.0, 0]), 0, 2 / 30) > 50


def with_hand(path, gaps_mm):
    return [Sighting(s.t, s.place_mm, hand_mm=gap) for s, gap in zip(path, gaps_mm, strict=False)]


def test_a_flick_starts_abruptly_and_leaves_the_hand():
    path = departure(with_hand(slide(100, 100, 1000), [14, 30, 55, 60, 60]))
    assert launch_speed_mm_s(path, vacated=True) == pytest.approx(1000, rel=0.1)


def test_a_carry_gathers_speed_at_the_fingertips():
    path = through(*((100 + 3 * k**2, 100) for k in range(12)))
    assert launch_speed_mm_s(departure(with_hand(path, [12] * 12)), vacated=True) is None
    assert launch_speed_mm_s(departure(with_hand(slide(100, 100, 1000), [12] * 12)), vacated=True) is None


@pytest.mark.parametrize(("frames_by_the_fingers", "t"), [(0, 0.0), (12, 0.4)])
def test_a_pawn_that_seems_to_shift_by_the_fingers_is_launched_when_it_shoots_off(frames_by_the_fingers, t):
    xs = [100, *[106] * frames_by_the_fingers, 140, 170, 195]
    path = [Sighting(k / 30, np.array([x, 150.0]), hand_mm=20 if x < 110 else 60) for k, x in enumerate(xs)]
    assert launched_at(path) == pytest.approx(t, abs=0.02)


def test_of_two_pawns_that_leave_at_once_the_one_behind_was_flicked():
    flicked = with_hand(through((100, 100), (110, 100), (112, 100), (113, 100)), [14, 20, 22, 23])
    struck = with_hand(slide(130, 100, 1000), [44, 60, 60, 60])
    assert struck_first(flicked, struck)
    assert not struck_first(struck, flicked)


def standing(home, *later):
    pawn = Pawn("blue", 1)
    pawn.stand(home)
    pawn.trail = Trail.along([home, *later]) if later else None
    return pawn


@pytest.mark.parametrize(("hidden_at", "could_be"), [((70, 100), True), ((100, 70), False)])
def test_a_hidden_pawn_may_have_sent_the_runner_only_if_it_stood_in_line(hidden_at, could_be):
    start, *rest = slide(100, 100, 1500)[:5]
    hidden = standing(Sighting(0.13, np.array(hidden_at, float), hand_mm=0, palm_mm=60))
    assert may_be_struck([replace(start, hand_mm=10, palm_mm=90), *rest], [hidden], 0.13) == could_be


def test_a_pawn_that_turns_up_running_with_no_hand_near_was_flicked_unseen():
    home, shown = Sighting(-2, np.array([600.0, 150])), slide(200, 100, 900)[:9]
    assert unseen_launch([home, *shown], 0.27)[0].t == pytest.approx(-0.2, abs=0.01)
    assert unseen_launch([home, *with_hand(shown, [12] * 9)], 0.27) is None


@pytest.mark.parametrize(
    ("start_x", "xs", "flicked"),
    [
        (360, [398, 401, 399, 396, 397, 398], "surely"),  # into the doorway, and rocking
        (360, [398] * 6, "perhaps"),
        (200, [228, 231, 229, 226, 227, 228], "perhaps"),  # in the open
        (200, [228] * 6, "no"),
        (385, [358, 361, 359, 356, 357, 358], "no"),  # from the doorway to the red line
    ],
)
def test_a_short_move_behind_a_hand_is_judged_by_where_and_how_it_ends(start_x, xs, flicked):
    pawn = standing(*through(*((x, 150) for x in (start_x, *xs))))
    assert left_by_flick(school(), pawn, [pawn]) == flicked


def test_two_pawns_that_both_moved_under_a_head_may_have_met_in_a_flick():
    ways = ([(100, 100), *[(190, 60)] * 4], [(30, 160), *[(130, 200)] * 4])
    one, other = (standing(*with_hand(through(*way), [0, 60, 60, 60, 60])) for way in ways)
    assert left_by_flick(school(), one, [one, other]) != "no"
    assert left_by_flick(school(), one, [one]) == "no"


def test_a_trail_keeps_to_the_running_pawn_past_a_fish_of_its_colour():
    start, *run = slide(100, 100, 2000)[:6]
    trail = Trail(start)
    for seen in run:
        fish = Sighting(seen.t, np.array([250.0, 140]), odds=7)
        trail.extend([fish, Sighting(seen.t, seen.place_mm, odds=4, peak=0.3, fresh=1)])
    assert [tuple(s.place_mm) for s in trail.path()] == [tuple(s.place_mm) for s in (start, *run)]


@pytest.mark.parametrize(
    ("light", "share", "found"), [(1, 1, (0.9, 1)), (1, 0.3, (0.2, 0.4)), (0.5, 1, (0.8, 1)), (0.4, 0, (0, 0.05))]
)
def test_blue_paint_shows_on_blue_ice_and_a_shadow_does_not(light, share, found):
    ice, paints = np.array([[210.0], [170], [130]]), np.array([[140.0, 65, 20], [30, 30, 180]])
    seen = np.sqrt(light * (share * paints[0][:, None] ** 2 + (1 - share) * ice**2))
    blue, red = unmix(seen, ice, paints, 4, np.ones((2, 1))).ravel()
    assert found[0] <= blue <= found[1]
    assert red < 0.05
