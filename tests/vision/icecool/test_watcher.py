"""The watcher on a few seconds of the rendered sample, while the table is disturbed."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.detect import find_table
from calibration.errors import NoBoardError
from rules.icecool.events import Kind
from vision.frame import Frame
from vision.icecool.watcher import Watcher
from vision.video import Video

SAMPLE = Path(__file__).parents[3] / "sample_videos" / "round.mp4"
TRUE_CALLS = [(Kind.FLICK, {"blue"}), (Kind.PASS, {"blue"}), (Kind.COLLISION, {"blue", "red"})]
DISTURBED_AT = 40.2  # the flick is at 41.46


@cache
def frames():
    return list(Video(SAMPLE, start_s=39.9, end_s=43.6))


@cache
def table():
    return find_table([frames()[0].bgr()])


def watched(disturb=lambda picture, t: picture):
    """The watcher, its calls and its sight at each frame."""
    watcher, events, sights = Watcher(table()), [], {}
    for frame in frames():
        late_s = frame.t - DISTURBED_AT
        events += watcher.see(Frame.from_bgr(frame.t, disturb(frame.bgr(), late_s)) if late_s > 0 else frame)
        sights[frame.t] = watcher.sight
    return watcher, events + watcher.finish(), sights


def assert_true_calls(events):
    played = [event for event in events if event.t > DISTURBED_AT and event.kind not in (Kind.REST, Kind.NEAR_MISS)]
    assert [(event.kind, set(event.pawns)) for event in sorted(played, key=lambda event: event.t)] == TRUE_CALLS
    assert all(event.sure for event in events)


def shifted(picture, x, y):
    move = np.array([[1.0, 0, x], [0, 1, y]])
    return cv2.warpAffine(picture, move, picture.shape[1::-1], flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REFLECT)


def doors_px(table):
    return np.array([table.camera.to_px(door.middle_mm) for door in table.doors])


def test_calls_come_in_time_with_their_evidence():
    watcher, events, _ = watched()
    assert_true_calls(events)
    by_kind = {event.kind: event for event in events if event.pawn == "blue"}
    assert by_kind[Kind.PASS].called_at - 41.655 <= 0.25
    assert by_kind[Kind.PASS].door_px == pytest.approx((520.2, 551.6), abs=2)
    assert by_kind[Kind.FLICK].speed_mm_s == pytest.approx(1830, rel=0.1)
    assert by_kind[Kind.REST].px == pytest.approx((343.8, 592.4), abs=2)
    assert by_kind[Kind.REST].path[0][1:3] == by_kind[Kind.FLICK].at_mm
    assert watcher.pawns["blue"] == by_kind[Kind.REST].at_mm


@pytest.mark.parametrize("bump_px", [(9, -6), (70, 12)])
def test_a_bumped_camera_is_followed(bump_px):
    watcher, events, sights = watched(lambda picture, _: shifted(picture, *bump_px))
    assert_true_calls(events)
    assert np.abs(doors_px(watcher.table) - doors_px(table()) - bump_px).max() < 1.5
    assert {sight for t, sight in sights.items() if t > DISTURBED_AT + 1} == {"watching"}


def test_a_swaying_camera_causes_no_call():
    assert_true_calls(watched(lambda picture, t: shifted(picture, 2 * np.sin(9 * t), 1.5 * np.sin(13 * t)))[1])


def test_a_nudged_box_is_followed():
    lounge = table().room(5)
    inside = np.zeros(frames()[0].y.shape, np.uint8)
    cv2.fillConvexPoly(inside, table().camera.to_px(lounge.corners_mm, 25).round().astype(np.int32), 1)
    watcher, events, _ = watched(lambda picture, _: np.where(inside[..., None], shifted(picture, 3, 2), picture))
    assert_true_calls(events)
    moved = [watcher.table.camera.to_px(t.room(5).corners_mm).mean(0) for t in (watcher.table, table())]
    assert moved[0] - moved[1] == pytest.approx((3, 2), abs=0.7)


def test_a_lamp_that_takes_over_from_daylight_causes_no_call():
    lamp = np.linspace(0.5, 0.85, 1280)[None, :, None] * (0.75, 0.9, 1)
    assert_true_calls(watched(lambda picture, _: (picture * lamp).astype(np.uint8))[1])


@pytest.mark.parametrize(("turn", "vividness", "veil"), [(9, 1.4, -20), (-9, 0.65, 25)])
def test_a_vivid_camera_and_a_washed_out_one_give_the_same_calls(turn, vividness, veil):
    watcher, events, grade = Watcher(), [], cv2.getRotationMatrix2D((128, 128), -turn, vividness)
    for frame in frames():
        u, v = cv2.split(cv2.transform(cv2.merge([frame.u, frame.v]), grade))
        events += watcher.see(Frame(frame.t, cv2.addWeighted(frame.y, 1 - veil / 220, frame.y, 0, veil), u, v))
    assert_true_calls(events + watcher.finish())


def test_a_covered_lens_is_owned_up_to_and_the_board_found_again():
    _, events, sights = watched(lambda picture, t: picture // 50 if t < 0.6 else picture)
    assert_true_calls(events)
    assert [sights[t] for t in sights if 0.5 < t - DISTURBED_AT < 0.6] == ["lost"] * 3


def test_pictures_shown_three_times_over_give_the_same_calls():
    watcher = Watcher(table())
    events = [e for frame in frames() for k in range(3) for e in watcher.see(replace(frame, t=frame.t + k / 90))]
    assert_true_calls(events + watcher.finish())


def test_frames_with_no_board_end_in_an_error():
    watcher = Watcher()
    for k in range(20):
        assert watcher.see(Frame.from_bgr(k / 30, np.full((360, 640, 3), 120, np.uint8))) == []
    assert watcher.sight == "searching"
    with pytest.raises(NoBoardError):
        watcher.finish()
