"""A second opinion on each settled place: one more look at the clear ones, and up to eight at the others."""

import cmath
import math
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from vision.cards.card import SURE
from vision.cards.looks import look
from vision.cards.pyramid import Pose, Pyramid
from vision.cards.settling import LIKELY, Place

View = tuple[float, float]  # a zoom and a turn

# Both ways up and at two sizes, so that a reading is sure only if they all agree.
FIRST_VIEWS = ((1.06, 0.0), (1.06, math.pi), (0.94, 0.0), (0.94, math.pi))
LAST_VIEWS = ((1.1, 0.05), (1.1, math.pi - 0.05), (0.92, -0.05), (0.92, math.pi + 0.05))
WORTH_FIRST_VIEWS, WORTH_LAST_VIEWS = 0.03, 0.1  # the least chances of any face
MOST = 8  # places, which bounds how long a cluttered picture takes


def confirmed(pyramid: Pyramid, clear: list[Place]) -> list[Place]:
    return _viewed(pyramid, clear, [(1, math.pi)], weight=0.5)


def deliberated(pyramid: Pyramid, unclear: list[Place]) -> list[Place]:
    """If there are too many, the likeliest and the least likely get only one more look."""
    hopeful = [place for place in unclear if place.chances.sum() > WORTH_FIRST_VIEWS]
    spared = min(sum(place.chances.max() > SURE for place in hopeful), max(len(hopeful) - MOST, 0))
    viewed = _viewed(pyramid, hopeful[spared : spared + MOST], FIRST_VIEWS, weight=1)
    others = hopeful[:spared] + [place for place in hopeful[spared + MOST :] if place.chances.sum() > LIKELY]
    hopeful = [place for place in viewed if place.chances.sum() > WORTH_LAST_VIEWS]
    return _viewed(pyramid, hopeful, LAST_VIEWS, weight=0.5) + confirmed(pyramid, others)


def _viewed(pyramid: Pyramid, places: list[Place], views: Sequence[View], weight: float) -> list[Place]:
    """Each place where the views on average put it. They have `weight` in its chances, and earlier looks the rest."""
    looks = look(pyramid, [place.pose.zoomed(zoom).turned(turn) for place in places for zoom, turn in views])
    viewed = []
    for index, place in enumerate(places):
        own = looks[index * len(views) : (index + 1) * len(views)]
        chances = weight * np.mean([each.chances for each in own], axis=0) + (1 - weight) * place.chances
        viewed.append(Place(_mean([each.better for each in own]), place.log_odds, chances))
    return viewed


def _mean(poses: list[Pose]) -> Pose:
    xs, ys, heights, angles = zip(*poses, strict=True)
    return Pose(fmean(xs), fmean(ys), fmean(heights), cmath.phase(sum(cmath.exp(2j * angle) for angle in angles)) / 2)
