import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sample_videos.simulator.geier.game import Game
from vision.frame import Frame
from vision.geier.watcher import Watcher
from vision.video import Video

SAMPLE = Path(__file__).parents[3] / "sample_videos" / "geier.mp4"


def watch(frames, colours):
    watcher = Watcher(colours)
    return [reveal for frame in frames for reveal in watcher.see(frame)] + watcher.finish()


def cards(rounds):
    return [(played.prize, played.bids) for played in rounds]


def test_the_sample_video_is_read_without_being_told_the_players():
    truth = json.loads(SAMPLE.with_suffix(".truth.json").read_text())["rounds"]
    seen = watch(Video(SAMPLE), None)
    assert cards(seen) == [(played["prize"], played["bids"]) for played in truth]
    assert all(reveal.sure for reveal in seen)


# In the second game a hard shadow falls across one bid.
@pytest.mark.parametrize(("seed", "players"), [(3, 2), (4, 5)])
def test_rounds_are_called_soon_after_the_last_card(seed, players):
    game = Game(seed, players, rounds=2, size=(800, 720))
    seen = watch(game.frames(5), game.colours)
    assert cards(seen) == cards(game.rounds)
    assert not any(reveal.doubts for reveal in seen)
    for reveal, true in zip(seen, game.rounds, strict=True):
        assert 0 < reveal.called_at - true.t < 2


def test_a_shaking_camera_does_not_stop_the_call():
    game = Game(3, 2, rounds=1, size=(800, 720))
    shaken = (replace(frame, y=np.roll(frame.y, n % 3, n % 2)) for n, frame in enumerate(game.frames(5)))
    assert cards(watch(shaken, game.colours)) == cards(game.rounds)


def test_an_empty_table_gives_nothing_even_if_the_picture_changes_size():
    sizes = [(240, 320), (320, 240)] * 2
    assert watch((Frame.from_bgr(t, np.full((*size, 3), 128, np.uint8)) for t, size in enumerate(sizes)), None) == []
