"""The shipped networks, on simulated flicks that they were not trained on."""

import numpy as np
import pytest

from sample_videos.simulator.closeups.lessons import closeups
from sample_videos.simulator.doors.lessons import flick_at_doors, lessons
from vision.icecool.calls.approach import AT_WALL
from vision.icecool.calls.under import LIFT_MM, answers


@pytest.mark.parametrize("curling", [False, True])
def test_under_is_told_from_over_and_heights_are_near(curling):
    rng = np.random.default_rng(1)
    pool = list(lessons(flick_at_doors(rng, curling=curling), rng))
    said = answers(np.array([lesson.measures for lesson in pool], np.float32))
    under, lifts_mm = np.array([lesson.under for lesson in pool]), np.array([lesson.lifts_mm for lesson in pool])
    assert 0.2 < under.mean() < 0.9
    assert np.mean((said[:, AT_WALL, 0].sum(1) > 0) == under) > 0.95
    assert np.abs(said[..., 1] * LIFT_MM - lifts_mm)[lifts_mm >= 0].mean() < 10


def test_one_close_up_mostly_tells_a_pawn_on_the_floor_from_one_over_the_wall():
    pool = [pair for doorway in range(100) for pair in closeups(np.random.default_rng([1, doorway]), 4)]
    odds = np.array([close_up.odds_low * (1 if under else -1) for close_up, under in pool])
    assert np.mean(odds > 0) > 0.85
    assert np.mean(odds[np.abs(odds) > 3] > 0) > 0.97
