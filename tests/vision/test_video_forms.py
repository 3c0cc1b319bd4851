import cv2
import numpy as np
import pytest

from tests.vision.forms import COUNT, EXACT, FIRST, FORMS, FPS, Form, originals, redrawn
from vision.icecool.watcher import Watcher
from vision.video import Video

FLICK_S, PASS_S = 28.143 - FIRST / FPS, 28.313 - FIRST / FPS  # from the sample's true calls
DOOR_PX = 840.9, 464.5
CALLS = "flick", "pass", "collision", "stuck", "jump", "out"
OPENING = 45  # frames


def assert_true_calls(events, form, late_s=0.0):
    calls = sorted((event for event in events if event.kind in CALLS), key=lambda event: event.t)
    assert [(call.kind, call.pawn) for call in calls] == [("flick", "red"), ("pass", "red")]
    assert [call.t - late_s for call in calls] == pytest.approx([FLICK_S, PASS_S], abs=0.06)
    spot = np.zeros((720, 1280), np.uint8)
    spot[round(DOOR_PX[1]), round(DOOR_PX[0])] = 1
    spot = form.seen(spot)
    assert calls[1].door_px == pytest.approx(np.argwhere(spot)[0, ::-1] * form.shown[0] / spot.shape[1], abs=12)


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_pictures_times_and_calls(name, tmp_path):
    form = FORMS[name]
    video, watcher = Video(form.write(tmp_path)), Watcher(None)
    times, events = [], []
    for count, frame in enumerate(video):
        times.append(frame.t)
        events += watcher.see(frame)
        if count == 20:
            picture = frame.bgr()
    assert times == pytest.approx(np.array(form.indexes) / FPS, abs=0.002)
    assert video.size == frame.size == form.shown
    assert video.warnings == []
    original = form.seen(originals()[form.indexes[20]].to_ndarray(format="bgr24", interpolation=EXACT))
    small = [cv2.resize(each.copy(), (160, 160), interpolation=cv2.INTER_AREA) for each in (picture, original)]
    assert cv2.absdiff(*small).mean() < 2
    assert_true_calls(events + watcher.finish(), form)


def black(plane, number, _):
    return np.full_like(plane, 128 if number else 16)


def aiming(plane, number, to_go):
    """The camera swings in from the side, shaking."""
    height, width = plane.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), 12 * to_go, 1 + 0.2 * to_go)
    turn[:, 2] += np.array([0.25 * to_go, 0.02 * np.sin(20 * to_go)]) * width
    return cv2.warpAffine(plane, turn, (width, height), borderMode=cv2.BORDER_REFLECT)


def building(plane, number, to_go):
    """Bare table gives way to the boxes, a part at a time."""
    height, width = plane.shape
    bare = np.tile(plane[:, : width // 5], 5)
    built = plane.copy()
    if to_go > 0.1:
        top = round(height * (0.0, 0.35, 0.64)[int((1 - to_go) * 3)])
        built[top:] = bare[top:]
    return built


def reaching(plane, number, to_go):
    """A forearm lies across the board, and is drawn back."""
    height, width = plane.shape
    hand = round(width * 0.52), round(height * (1.1 - 0.8 * min(1, 3 * to_go)))
    return cv2.line(plane.copy(), (width * 2 // 5, 2 * height), hand, (160, 110, 150)[number], width // 12)


@pytest.mark.parametrize("opening", [black, aiming, building, reaching])
def test_an_opening_before_play_changes_no_call(opening, tmp_path):
    def draw(index):
        to_go = 1 - index / OPENING
        still = originals()[max(0, index - OPENING)]
        return redrawn(still, lambda plane, number: opening(plane, number, to_go)) if to_go > 0 else still

    form, watcher = Form("opening.mp4", draw=draw, indexes=range(OPENING + COUNT)), Watcher(None)
    events = [event for frame in Video(form.write(tmp_path)) for event in watcher.see(frame)]
    assert_true_calls(events + watcher.finish(), form, OPENING / FPS)
