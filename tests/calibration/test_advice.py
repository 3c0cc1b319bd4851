import cv2
import numpy as np
import pytest

from calibration.advice import advise
from calibration.detect import find_table
from calibration.quality import measure
from tests.calibration.views import rendered, turned


def topics(picture, table, fps=30):
    return list(advise(measure(picture, table, fps)))


def glaring(picture):
    veil = cv2.GaussianBlur(
        cv2.circle(np.zeros(picture.shape, np.float32), (840, 250), 110, (0.8,) * 3, -1), (0, 0), 20
    )
    return (picture + (255 - picture) * veil).astype(np.uint8)


def test_a_good_view_needs_none(picture, table):
    assert topics(picture, table) == []


@pytest.mark.parametrize(
    ("spoil", "topic"),
    [
        (lambda picture: picture // 3, "dark"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2), "blur"),
        (glaring, "glare"),
    ],
)
def test_a_poor_picture(picture, table, spoil, topic):
    assert topics(spoil(picture), table) == [topic]


def test_a_poorly_placed_camera(picture):
    views = {
        "small": turned(picture, [], zoom=0.7)[0],
        "cut off": turned(picture, [], shift=(0, 70))[0],
        "tilt": rendered("plain", 1, tilt_deg=35)[0],
    }
    for topic, view in views.items():
        assert topic in topics(view, find_table([view]))


def test_advice_needs_no_board():
    assert topics(np.zeros((480, 640, 3), np.uint8), None, fps=15) == ["board", "dark", "frame rate", "small"]
