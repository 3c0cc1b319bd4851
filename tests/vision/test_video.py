import threading
from itertools import pairwise

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vision.forms import COUNT, FPS, SAMPLE, Form
from vision.errors import SourceError
from vision.frame import Frame
from vision.mp4 import Mp4Writer
from vision.timing import clock, steady
from vision.video import Video

SMALL = {"stored": (320, 180), "options": {"g": "10"}}


def times(video):
    return [frame.t for frame in video]


@pytest.mark.parametrize("name", ["part.mp4", "part.mts", "part.mkv", "part.avi"])
def test_a_part_has_the_frames_and_times_that_it_has_in_the_whole(name, tmp_path):
    path = Form(name, rate=10, stamp=lambda index: index / 10, **SMALL).write(tmp_path)
    whole = [frame for frame in Video(path) if 5.25 <= frame.t <= 6.25]
    video = Video(path, start_s=5.25, end_s=6.25)
    assert times(video) == pytest.approx([frame.t for frame in whole]) and len(whole) == 10
    assert np.array_equal(next(iter(video)).y, whole[0].y)
    assert video.warnings == []


def test_the_capture_rate_can_be_given(tmp_path):
    video = Video(Form("slow.mp4", **SMALL).write(tmp_path), capture_fps=120)
    assert times(video) == pytest.approx(np.arange(COUNT) / 120)
    assert video.duration_s == pytest.approx(COUNT / 120)


def test_a_phone_that_fell_short_of_its_capture_rate_is_not_slow_motion(tmp_path):
    path = Form("dim.mp4", tags={"com.android.capture.fps": "60"}, sound=True, **SMALL).write(tmp_path)
    assert Video(path).fps == FPS


@pytest.mark.parametrize("name", ["cut.mp4", "cut.mkv", "cut.avi", "cut.mts"])
def test_a_cut_off_video_is_read_as_far_as_it_goes(name, tmp_path):
    path = Form(name, **SMALL).write(tmp_path)
    with av.open(path) as file:
        packet = list(file.demux(video=0))[50]
        cut = packet.pos + packet.size // 2
    path.write_bytes(path.read_bytes()[:cut])
    video = Video(path)
    assert len(times(video)) in (50, 51)
    (warning,) = video.warnings
    assert name in warning.en and " at 0:01" in warning.en and "0:01" in warning.ko


@pytest.mark.parametrize("name", ["damaged.mp4", "damaged.mkv", "damaged.mts"])
def test_a_damaged_video_is_read_past_the_damage(name, tmp_path):
    path = Form(name, **SMALL).write(tmp_path)
    with av.open(path) as file:
        at = list(file.demux(video=0))[40].pos + 400
    data = bytearray(path.read_bytes())
    data[at : at + 2000] = bytes(2000)
    path.write_bytes(data)
    video = Video(path)
    assert times(video)[-1] == pytest.approx((COUNT - 1) / FPS, abs=0.01)
    (warning,) = video.warnings
    assert "damaged at 0:01" in warning.en


@pytest.mark.parametrize("content", [b"", b"Dear diary\n" * 500, b"#EXTM3U\n#EXTINF:1,\nother.ts\n"])
@pytest.mark.parametrize("name", ["notes.mp4", "notes.txt", "notes.m3u8"])
def test_what_is_no_video_is_refused(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=f"{name} is not a video"):
        Video(tmp_path / name)


def test_an_mp4_that_lost_its_index_says_so(tmp_path):
    (tmp_path / "half.mp4").write_bytes(SAMPLE.read_bytes()[:100_000])
    with pytest.raises(SourceError, match="index at its end is missing"):
        Video(tmp_path / "half.mp4")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(SourceError, match="does not exist"):
        Video(tmp_path / "gone.mp4")
    with pytest.raises(SourceError, match="is a folder"):
        Video(tmp_path)


@pytest.mark.parametrize("size", [(8200, 64), (8400, 8400)])
def test_an_oversized_picture_is_refused(size, tmp_path):
    path = tmp_path / "huge.y4m"
    path.write_bytes(b"YUV4MPEG2 W%d H%d F30:1 C420\nFRAME\n" % size)
    with pytest.raises(SourceError, match="over 8192 pixels"):
        Video(path)


def test_stopping_early_stops_the_decoder():
    before = set(threading.enumerate())
    frames = iter(Video(SAMPLE))
    next(frames)
    (decoder,) = set(threading.enumerate()) - before
    frames.close()
    decoder.join(30)
    assert not decoder.is_alive()


@pytest.mark.parametrize("growing", [False, True])
def test_written_frames_come_back_at_their_own_times(growing, tmp_path):
    stamps = [0, 0.03, 0.1, 0.11, 0.5]
    with Mp4Writer(tmp_path / "out.mp4", (65, 49), growing=growing) as writer:
        for t in stamps:
            writer.write(Frame.from_bgr(t, np.full((49, 65, 3), (200, 90, 30), np.uint8)))
    frames = list(Video(tmp_path / "out.mp4"))
    assert [frame.t for frame in frames] == pytest.approx(stamps)
    assert frames[-1].size == (64, 48)
    assert frames[-1].bgr()[20, 20].tolist() == pytest.approx([200, 90, 30], abs=3)


@given(st.lists(st.none() | st.floats(-100, 100) | st.sampled_from([0.0, 0.04, 0.08])))
def test_any_stamps_become_increasing_times(stamps):
    mended = list(steady(((stamp, index) for index, stamp in enumerate(stamps)), 0.04))
    assert [index for _, index in mended] == list(range(len(stamps)))
    assert all(early < late for (early, _), (late, _) in pairwise(mended))


def test_recordings_joined_end_to_end_run_on():
    stamps = [5.0, 5.5, 6.0, 0.0, 0.5]
    assert [t for t, _ in steady(((stamp, None) for stamp in stamps), 0.5)] == [5, 5.5, 6, 6.5, 7]


def test_a_stale_picture_after_damage_does_not_shift_the_rest():
    stamps = [1.0, 1.1, 6.0, 6.1, 1.2, 6.3, 6.4]
    assert [t for t, _ in steady(((stamp, None) for stamp in stamps), 0.1)][-2:] == pytest.approx([6.3, 6.4])


def test_clock():
    assert [clock(t) for t in (0.9, 65, 3725)] == ["0:00", "1:05", "1:02:05"]
