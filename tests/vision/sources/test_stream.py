from itertools import islice
from pathlib import Path

import numpy as np
import pytest

from tests.phone_camera import Mjpeg, PhoneCamera, Rtsp, h264
from vision.errors import SourceError
from vision.sources import feed, open_source
from vision.sources.feed import Feed
from vision.sources.trouble import Fault, Trouble
from vision.video import Video

SAMPLE = Path(__file__).parents[3] / "sample_videos" / "round.mp4"


def greys(*levels):
    return [np.full((96, 128, 3), level, np.uint8) for level in levels]


def grey(frame):
    return round(frame.bgr().mean() / 10) * 10


def test_rtsp_gives_the_files_own_frames_and_times():
    with PhoneCamera(Rtsp) as camera:
        camera.send(*h264(SAMPLE)[:40])
        streamed = list(islice(open_source(f"rtsp://{camera.place}/live"), 20))
    for got, wanted in zip(streamed, islice(Video(SAMPLE), 1, None), strict=False):
        assert got.t == pytest.approx(wanted.t - 1 / 30, abs=1e-3)
        assert np.array_equal(got.y, wanted.y)


@pytest.mark.parametrize("address", ["http://min:p@ss/w#rd@{}/video", ' "min:p%40ss%2Fw%23rd@{}/video" '])
def test_mjpeg_with_a_password_as_people_type_it(address):
    with PhoneCamera(Mjpeg, login="min:p@ss/w#rd") as camera:
        camera.send(*greys(50, 100, 150, 200), None)
        source = open_source(address.format(camera.place))
        assert [grey(frame) for frame in islice(source, 4)] == [50, 100, 150, 200]
    assert source.name == f"http://{camera.place}"


@pytest.mark.parametrize(
    ("address", "fault"),
    [
        ("http://min:wrong-secret@{}/video", Fault.PASSWORD),
        ("http://{}/video?pwd=secret", Fault.PASSWORD),
        ("http://min:secret@{}/", Fault.NOT_A_STREAM),
    ],
)
def test_a_refusal_is_explained_without_the_password(address, fault, capfd):
    with PhoneCamera(Mjpeg, login="min:secret") as camera, pytest.raises(Trouble) as raised:
        next(iter(open_source(address.format(camera.place))))
    assert raised.value.fault == fault
    assert raised.value.__context__ is None
    assert "secret" not in str(raised.value) + "".join(capfd.readouterr())


def test_other_kinds_of_address_are_refused():
    with pytest.raises(SourceError, match="rtsp:// or http://"):
        open_source("file:///video.mp4")


def test_a_stream_that_breaks_is_reported_and_taken_up_again(monkeypatch):
    monkeypatch.setattr(feed, "RETRY_S", 0.1)
    with PhoneCamera(Mjpeg) as camera:
        camera.send(*greys(10, 20, 30), None, *greys(40, 50, 60), None)
        reading, frames, faults = Feed(open_source(f"http://{camera.place}/video")), [], set()
        for frame in reading:
            frames += [frame] if frame else []
            faults.add(reading.trouble and reading.trouble.fault)
            if len(frames) == 6:
                break
    assert [grey(frame) for frame in frames] == [10, 20, 30, 40, 50, 60]
    assert all(np.diff([frame.t for frame in frames]) > 0)
    assert Fault.UNREACHABLE in faults
    assert reading.trouble is None


def test_a_camera_that_answers_but_sends_no_picture_is_frozen():
    with PhoneCamera(Rtsp) as camera, pytest.raises(Trouble) as raised:
        camera.send(None)
        next(iter(open_source(f"rtsp://{camera.place}/live")))
    assert raised.value.fault == Fault.FROZEN
