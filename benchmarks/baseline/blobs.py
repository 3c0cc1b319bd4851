"""Pawns as patches of colour, kept by Norfair from frame to frame."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from norfair import Detection, Tracker

from benchmarks.baseline.board import Array, Board

# Hues are those of the picture with red and blue swapped, so that red does not wrap round.
HSV = {
    "red": ((118, 70, 70), (155, 255, 255)),
    "yellow": ((65, 60, 110), (98, 255, 255)),
    "green": ((28, 80, 85), (64, 255, 255)),
    "blue": ((2, 100, 60), (16, 255, 255)),
}
SKIN = (103, 50, 50), (117, 200, 255)
BLUE_SURE, BLUE_RISE = 180, 30  # the floor is blue too: want this saturation, or this much more than at first
SMALLEST_MM2, PAWN_MM2, LARGEST_MM2 = 70, 330, 1100
HELD = 0.08  # the share of skin round a pawn in a hand
KERNEL = np.ones((5, 5), np.uint8)


@dataclass
class Blob:
    colour: str
    at: Array
    held: bool
    score: float
    outline: Array


def _pictures(video: str, board: Board) -> Iterator[tuple[float, Array]]:
    capture = cv2.VideoCapture(video)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    while (frame := capture.read()[1]) is not None:
        crop = frame[board.low[1] : board.high[1], board.low[0] : board.high[0]]
        small = cv2.resize(crop, None, fx=1 / board.scale, fy=1 / board.scale)
        yield capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, cv2.cvtColor(small, cv2.COLOR_RGB2HSV)


def _blobs(hsv: Array, floor: Array, blue_bar: Array) -> Iterator[Blob]:
    for colour, (low, high) in HSV.items():
        mask = cv2.bitwise_and(cv2.inRange(hsv, low, high), floor)
        if colour == "blue":
            mask = cv2.bitwise_and(mask, cv2.compare(cv2.extractChannel(hsv, 1), blue_bar, cv2.CMP_GT))
        mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, KERNEL)
        for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            moments = cv2.moments(contour)
            if not SMALLEST_MM2 < (area := moments["m00"]) < LARGEST_MM2:
                continue
            if (roundness := area / math.pi / cv2.minEnclosingCircle(contour)[1] ** 2) > 0.25:
                at = np.array([moments["m10"], moments["m01"]]) / area
                x, y = at.astype(int)
                skin = cv2.inRange(hsv[max(y - 20, 0) : y + 21, max(x - 20, 0) : x + 21], *SKIN)
                yield Blob(colour, at, skin.mean() > 255 * HELD, roundness * min(area / PAWN_MM2, 1), contour[:, 0])


def track(video: str, board: Board) -> Iterator[tuple[float, dict[str, Blob]]]:
    """Each frame's time and its best blob of each colour."""
    tracker = Tracker("euclidean", distance_threshold=400, hit_counter_max=15, initialization_delay=0)
    for k, (t, hsv) in enumerate(_pictures(video, board)):
        if k == 0:
            floor = np.zeros(hsv.shape[:2], np.uint8)
            for shape, value in [(board.inside, 255), *((fish, 0) for fish in board.fish)]:
                cv2.fillPoly(floor, [np.array(shape.exterior.coords, np.int32)], value)
            blue_bar = np.minimum(cv2.dilate(hsv[..., 1], KERNEL[:3, :3]), BLUE_SURE - BLUE_RISE) + BLUE_RISE
        found = [Detection(blob.at[None], label=blob.colour, data=blob) for blob in _blobs(hsv, floor, blue_bar)]
        # The detections themselves, since the Kalman estimate lags at a bounce.
        kept = [thing.last_detection.data for thing in tracker.update(found) if thing.last_detection in found]
        yield t, {blob.colour: blob for blob in sorted(kept, key=lambda blob: blob.score)}
