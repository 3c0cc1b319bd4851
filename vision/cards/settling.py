"""Centring, scaling and levelling each place that the finder proposes on its numeral."""

import math
from collections.abc import Collection, Iterator
from itertools import islice
from statistics import median
from typing import NamedTuple

from vision.cards.looks import Look
from vision.cards.pyramid import Pose
from vision.cards.survey import Survey
from vision.network import Singles

WORTH_A_LOOK = 0.03  # the least chance of a numeral at which a place is looked at again
CLEAR = 0.97  # a reading this likely is settled, and nothing else near it needs a look
ASKEW_WORTH = 0.2  # of a numeral that cannot be named yet, against one that can
LIKELY = 0.5  # a place with this chance of some face is never dropped to save time
PLAIN = 2.0  # the finder's log odds for a numeral in full view
TURNS = (math.pi / 4, math.pi / 2, 3 * math.pi / 4)  # a 4's slant, or another card's edge, passes for a baseline
ZOOMS = (0.72, 1.4)  # the finder misjudges the size of a card that is mostly hidden
SAME_ANGLE = 0.2  # in radians; the reader levels this much in one look
HEIGHT_SPREAD = 2.6  # a bid's numeral is up to twice as high as a prize's, and a near card looks larger
ENOUGH_TO_COMPARE = 5  # numerals, so that one or two on a box lid do not set the usual height
# Each look costs time, so these bound how long a cluttered picture takes.
MOST_FAINT, MOST_ZOOMED, MOST_TURNED, MOST_UNCLEAR = 60, 5, 4, 10


class Place(NamedTuple):
    pose: Pose
    log_odds: float  # the finder's best, among the proposals that led here
    chances: Singles  # of each face


def settle(survey: Survey, proposed: dict[Pose, float]) -> tuple[list[Place], list[Place]]:
    """The places that read clearly, and those that may hold a numeral, the likeliest first."""
    clear: list[Place] = []
    unclear = _step(survey, {pose: odds for pose, odds in proposed.items() if odds > PLAIN}, clear)
    faint = islice(_unexplained([pose for pose in proposed if proposed[pose] <= PLAIN], clear), MOST_FAINT)
    unclear = _step(survey, _again(unclear) | {pose: proposed[pose] for pose in faint}, clear)
    doubted = list(islice(_unexplained(proposed, clear), MOST_ZOOMED))
    turned = {pose.turned(turn): proposed[pose] for pose in doubted[:MOST_TURNED] for turn in TURNS}
    zoomed = {pose.zoomed(zoom): proposed[pose] for pose in doubted for zoom in ZOOMS}
    unclear = _step(survey, _again(unclear) | turned | zoomed, clear)
    return clear, _step(survey, _again(unclear), clear)


def _step(survey: Survey, poses: dict[Pose, float], clear: list[Place]) -> list[Place]:
    """Looks at each pose once. Adds to `clear`, and returns what is still open, with poses that agree merged."""
    looks = zip(survey.look(list(poses)), poses.values(), strict=True)
    unclear: dict[Pose, Place] = {}
    for (numeral, chances, pose), odds in sorted(looks, key=lambda pair: -_promise(pair[0])):
        if numeral < WORTH_A_LOOK or any(pose.overlaps(place.pose) for place in clear):
            continue
        if chances.max() > CLEAR:
            clear.append(Place(pose, odds, chances))
        elif same := next((place for place in unclear.values() if _agree(pose, place.pose)), None):
            unclear[same.pose] = same._replace(log_odds=max(odds, same.log_odds))
        else:
            unclear[pose] = Place(pose, odds, chances)
    places = list(unclear.values())
    return places[:MOST_UNCLEAR] + [place for place in places[MOST_UNCLEAR:] if place.chances.sum() > LIKELY]


def _promise(seen: Look) -> float:
    return float(seen.chances.max()) + ASKEW_WORTH * seen.numeral


def _again(places: list[Place]) -> dict[Pose, float]:
    """The other way up, so that the reader does not repeat its mistake."""
    return {place.pose.turned(math.pi): place.log_odds for place in places}


def _unexplained(poses: Collection[Pose], clear: list[Place]) -> Iterator[Pose]:
    """Those away from the clear numerals, and of a height that goes with theirs."""
    if len(clear) >= ENOUGH_TO_COMPARE:
        usual = median(place.pose.height for place in clear)
        poses = [pose for pose in poses if 1 / HEIGHT_SPREAD < pose.height / usual < HEIGHT_SPREAD]
    return (pose for pose in poses if not any(pose.overlaps(place.pose) for place in clear))


def _agree(first: Pose, second: Pose) -> bool:
    return first.covers(second) and abs(math.sin(first.angle - second.angle)) < SAME_ANGLE
