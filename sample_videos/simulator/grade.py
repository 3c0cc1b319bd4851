"""What a camera's colour mode does to a picture."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from vision.frame import Frame


class Grade(NamedTuple):
    saturation: float = 1.0
    contrast: float = 1.0  # about mid grey, so that less lifts the blacks as a hazy lens does
    turn_deg: float = 0.0  # of every hue

    def apply(self, frame: Frame) -> Frame:
        if self == Grade():
            return frame
        cos, sin = (self.saturation * part(math.radians(self.turn_deg)) for part in (math.cos, math.sin))
        planes = (
            cv2.addWeighted(one, weight, other, more, 128 * (1 - weight - more))
            for one, weight, other, more in (
                (frame.y, self.contrast, frame.y, 0),
                (frame.u, cos, frame.v, -sin),
                (frame.u, sin, frame.v, cos),
            )
        )
        return Frame(frame.t, *(np.asarray(plane, np.uint8) for plane in planes))
