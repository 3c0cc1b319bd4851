"""With a stand-in for the driver: there is no camera in a test."""

from itertools import islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision.errors import SourceError
from vision.sources import open_source, webcam
from vision.sources.trouble import Fault, Trouble


class Driver:
    """Agrees to every mode, but gives 60 fps only at 720p."""

    busy = False

    def __init__(self, index, backend):
        self.asked, self.ms = {}, 5000.0

    def isOpened(self):
        return not self.busy

    def set(self, name, value):
        self.asked[name] = value

    def grab(self):
        self.ms += 1000 / (self.asked[cv2.CAP_PROP_FPS] if self.asked[cv2.CAP_PROP_FRAME_HEIGHT] == 720 else 30)
        return bool(webcam.enumerate_cameras(0))

    def retrieve(self):
        return True, np.zeros((self.asked[cv2.CAP_PROP_FRAME_HEIGHT], 16, 3), np.uint8)

    def get(self, name):
        return self.ms

    def release(self):
        pass


@pytest.fixture
def plugged(monkeypatch):
    names = {0: "Integrated Camera", 2: "HD Webcam C920", 4: "HD Webcam C920"}
    cameras = [SimpleNamespace(index=index, name=name, path=__file__) for index, name in names.items()]
    monkeypatch.setattr(webcam, "enumerate_cameras", lambda _: cameras)
    monkeypatch.setattr(webcam.os, "access", lambda *_: True)
    monkeypatch.setattr(cv2, "VideoCapture", Driver)
    return cameras


@pytest.mark.parametrize(
    ("wanted", "name"),
    [
        (None, "HD Webcam C920"),
        ("0", "Integrated Camera"),
        ("4", "HD Webcam C920 (2)"),
        ("INTEG", "Integrated Camera"),
        ("hd webcam c920", "HD Webcam C920"),
    ],
)
def test_a_camera_by_name_or_number(plugged, wanted, name):
    assert open_source(wanted).name == name


@pytest.mark.parametrize(("wanted", "words"), [("9", "No file or camera"), ("c920", "Several cameras")])
def test_an_unclear_name_lists_the_cameras(plugged, wanted, words):
    with pytest.raises(SourceError, match=f"{words}.*0: Integrated Camera; 2: HD Webcam C920"):
        open_source(wanted)


def test_the_mode_is_chosen_by_what_arrives(plugged):
    frames = list(islice(open_source("2"), 4))
    assert frames[0].size[1] == 720
    assert [frame.t for frame in frames] == pytest.approx(np.arange(4) / 60)


def test_busy_and_unplugged_are_told_apart(plugged, monkeypatch):
    camera = open_source("2")
    frames = iter(camera)
    next(frames)
    monkeypatch.setattr(Driver, "busy", True)
    with pytest.raises(Trouble, match="privacy settings"):
        next(iter(camera))
    plugged.clear()
    with pytest.raises(Trouble) as raised:
        list(frames)
    assert raised.value.fault == Fault.UNPLUGGED
