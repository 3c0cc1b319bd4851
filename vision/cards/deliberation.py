"""A second opinion on each settled place: one more look at a clear one, and up to eight at the others."""

import cmath
import math
from collections.abc import Sequence
from statistics import fmean

from vision.cards.card import SURE
from vision.cards.pyramid import Pose
from vision.cards.settling import LIKELY, Place
from vision.cards.survey import Survey

View = tuple[float, float]  # a zoom and a turn

OTHER_WAY_UP = ((1.0, math.pi),)
# Both ways up and at two sizes, so that a reading is sure only if they agree. Closer views read better than wider.
FIRST_VIEWS = ((1.0, 0.0), (1.0, math.pi), (0.88, 0.0), (0.88, math.pi))
LAST_VIEWS = ((0.96, 0.05), (0.96, math.pi - 0.05), (0.82, -0.05), (0.82, math.pi + 0.05))
WORTH_FIRST_VIEWS, WORTH_LAST_VIEWS = 0.03, 0.1  # the least chances of any face
MOST = 6  # places, which bounds how long a cluttered picture takes


def deliberated(survey: Survey, clear: list[Place], unclear: list[Place]) -> list[Place]:
    """If too many are in doubt, the likeliest and the least likely get only one more look."""
    checked = _viewed(survey, clear, OTHER_WAY_UP)
    confirmed = [place for place in checked if place.chances.max() > SURE]
    doubted = [place for place in checked if place.chances.max() <= SURE]
    hopeful = [place for place in unclear if place.chances.sum() > WORTH_FIRST_VIEWS]
    hopeful = sorted(doubted + hopeful, key=lambda place: -place.chances.max())
    spared = min(sum(place.chances.max() > SURE for place in hopeful), max(len(hopeful) - MOST, 0))
    viewed = _viewed(survey, hopeful[spared : spared + MOST], FIRST_VIEWS)
    others = hopeful[:spared] + [place for place in hopeful[spared + MOST :] if place.chances.sum() > LIKELY]
    hopeful = [place for place in viewed if place.chances.sum() > WORTH_LAST_VIEWS]
    return confirmed + _viewed(survey, hopeful, LAST_VIEWS) + _viewed(survey, others, OTHER_WAY_UP)


def _viewed(survey: Survey, places: list[Place], views: Sequence[View]) -> list[Place]:
    """Each place where the views on average put it, with the chances that all the looks so far give it there."""
    looks = survey.look([place.pose.zoomed(zoom).turned(turn) for place in places for zoom, turn in views])
    poses = [_mean([each.better for each in looks[at : at + len(views)]]) for at in range(0, len(looks), len(views))]
    return [
        Place(pose, place.log_odds, chances)
        for place, pose, chances in zip(places, poses, survey.chances(poses), strict=True)
    ]


def _mean(poses: list[Pose]) -> Pose:
    xs, ys, heights, angles = zip(*poses, strict=True)
    return Pose(fmean(xs), fmean(ys), fmean(heights), cmath.phase(sum(cmath.exp(2j * angle) for angle in angles)) / 2)
