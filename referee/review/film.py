"""A video's frames as JPEGs, a short stretch at a time: exact, and shown by any browser whatever the codec."""

import math
from base64 import b64encode
from collections.abc import Generator
from threading import Lock

import cv2

from referee.match import Footage
from vision.frame import Frame
from vision.video import Video

STRETCH_FRAMES = 15
LONGEST_SIDE_PX = 1600
QUALITY = 82


class Film:
    """Stretch n runs from n × `stretch_s` to the next. Asking for them in order reads straight on."""

    def __init__(self, video: Video) -> None:
        self.video = video
        self.stretch_s = STRETCH_FRAMES / video.fps
        self._lock = Lock()
        self._due: int | None = None
        self._frames: Generator[Frame, None, None] | None = None
        self._held: Frame | None = None

    def stretch(self, number: int) -> list[tuple[float, str]]:
        """Each frame's time, and its picture as a data address."""
        with self._lock:
            if self._frames is None or number != self._due:
                self.close()
                self._frames = self.video.between(number * self.stretch_s)
                self._held = next(self._frames, None)
            self._due = number + 1
            pictures = []
            while self._held is not None and self._held.t < self._due * self.stretch_s:
                pictures.append((self._held.t, _jpeg(self._held)))
                self._held = next(self._frames, None)
            return pictures

    def close(self) -> None:
        if self._frames is not None:
            self._frames.close()
        self._frames = self._held = None


def open_footage(footage: Footage) -> Video:
    return Video(footage.path, start_s=footage.from_s, end_s=footage.to_s or math.inf, capture_fps=footage.capture_fps)


def shrunk(frame: Frame, longest_px: int, size: tuple[int, int] | None = None) -> Frame:
    """A copy that may be drawn on, with even sides: of `size`, or else no longer than `longest_px`."""
    scale = min(1.0, longest_px / max(frame.size))
    width, height = (
        (max(1, int(side * scale / 2)) for side in frame.size) if size is None else (side // 2 for side in size)
    )
    how = cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR
    y = cv2.resize(frame.y, (2 * width, 2 * height), interpolation=how)
    u, v = (cv2.resize(plane, (width, height), interpolation=how) for plane in (frame.u, frame.v))
    return Frame(frame.t, *(plane.astype("uint8", copy=False) for plane in (y, u, v)))


def _jpeg(frame: Frame) -> str:
    _, data = cv2.imencode(".jpg", shrunk(frame, LONGEST_SIDE_PX).bgr(), [cv2.IMWRITE_JPEG_QUALITY, QUALITY])
    return f"data:image/jpeg;base64,{b64encode(data.tobytes()).decode()}"
