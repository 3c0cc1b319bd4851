import threading

import numpy as np
import pytest

from vision.frame import Frame
from vision.sources.arrivals import evened
from vision.sources.feed import Feed
from vision.sources.trouble import Fault


class Camera:
    """Delivers all its frames at once, as if the referee had stalled."""

    name, live = "camera", True

    def __init__(self, pictures):
        self.pictures, self.delivered = pictures, threading.Event()

    def __iter__(self):
        yield from (Frame.from_bgr(index / 30, picture) for index, picture in enumerate(self.pictures))
        self.delivered.set()


def test_a_referee_that_falls_behind_loses_only_still_frames():
    noise = np.random.default_rng(1)
    pictures = [noise.integers(120, 130, (96, 1280, 3), np.uint8) for _ in range(150)]
    for index, picture in enumerate(pictures):
        x = 8 * np.clip(index - 90, 0, 30)
        picture[40:56, x : x + 16] = (200, 120, 60)
    camera = Camera(pictures)
    feed, seen = Feed(camera), set()
    for frame in filter(None, feed):
        assert camera.delivered.wait(60)
        seen.add(round(frame.t * 30))
    assert seen >= set(range(91, 121))
    assert feed.skipped == 150 - len(seen) > 40
    assert round(feed.fps) == 30


def test_a_camera_that_repeats_its_picture_is_frozen():
    feed = Feed(Camera([np.zeros((32, 32, 3), np.uint8)] * 400))
    assert next(feed.trouble for _ in feed if feed.trouble).fault == Fault.FROZEN


def stalled(taken):
    return np.where((taken > 2) & (taken < 2.5), 2.5 + (taken - 2) / 50, taken)


@pytest.mark.parametrize("fps", [15, 30, 60])
@pytest.mark.parametrize(
    ("lost", "deliver"),
    [
        (slice(0), lambda taken: taken + np.random.default_rng(1).uniform(0, 0.008, len(taken))),
        (slice(0), stalled),
        (slice(100, 104), lambda taken: taken),
    ],
    ids=["jitter", "stall", "loss"],
)
def test_arrival_times_are_evened_to_when_the_pictures_were_taken(fps, lost, deliver):
    taken = np.delete(np.arange(10 * fps) / fps, lost)
    times, order = zip(*evened(zip(deliver(taken), range(len(taken)), strict=True)), strict=True)
    assert list(order) == list(range(len(taken)))
    assert min(np.diff(times)) > 0
    assert np.abs(np.diff(times) - np.diff(taken))[25:].max() < 0.35 / fps
