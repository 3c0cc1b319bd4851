"""Runs one of the small convolutional networks that ship with the referee."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]

_one_at_a_time = threading.Lock()  # a network keeps its input between calls


def run(weights: Path, batch: Singles) -> Singles:
    with _one_at_a_time:
        network = _load(weights)
        network.setInput(np.ascontiguousarray(batch))
        return np.array(network.forward(), np.float32)


@cache
def _load(weights: Path) -> cv2.dnn.Net:
    # From bytes, since OpenCV cannot open every path on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(weights, np.uint8))
