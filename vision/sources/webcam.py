"""A camera on this computer."""

import os
import re
import sys
import time
from collections.abc import Generator, Iterator
from itertools import chain, islice
from typing import NamedTuple

import cv2
import numpy as np
from cv2_enumerate_cameras import enumerate_cameras

from calibration.camera import Picture
from vision.errors import SourceError
from vision.frame import Frame
from vision.sources.arrivals import evened
from vision.sources.trouble import Fault, Trouble

BACKEND = {"win32": cv2.CAP_MSMF, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
FACING_THE_USER = re.compile(r"integrated|built-?in|internal|facetime|macbook|virtual|\bir\b", re.IGNORECASE)
DRIVER_BUFFERS = 10  # the most that OpenCV allows; they hold frames while the computer hiccups
SAMPLE = 12  # frames over which a mode is measured


class Mode(NamedTuple):
    width: int
    height: int
    fps: int


# Best first: a flick is over in a few frames, so their rate counts for more than their size.
MODES = (Mode(1920, 1080, 60), Mode(1280, 720, 60), Mode(1920, 1080, 30), Mode(1280, 720, 30))


class Webcam:
    """Known by its name, since its number changes when it is plugged in again. With no name, the first to appear."""

    live = True

    def __init__(self, name: str = "") -> None:
        self.name = name
        self._mode: Mode | None = None

    def __iter__(self) -> Generator[Frame, None, None]:
        capture = self._connect()
        try:
            self._mode = self._mode or _best_mode(capture)
            _ask_for(capture, self._mode)
            zero_s = None
            for t, picture in _timed(capture):
                zero_s = t if zero_s is None else zero_s
                yield Frame.from_bgr(t - zero_s, picture)
        finally:
            capture.release()
        if self.name not in _devices():
            raise Trouble(Fault.UNPLUGGED, self.name)
        raise Trouble(Fault.BUSY if zero_s is None else Fault.FROZEN, self.name)

    def glimpse(self) -> Picture | None:
        """One picture in whatever mode the camera starts in, to choose it by."""
        try:
            capture = self._connect()
        except Trouble:
            return None
        pictures = [picture for _, _, picture in islice(_read(capture), SAMPLE)]  # the first are often black
        capture.release()
        return pictures[-1] if pictures else None

    def _connect(self) -> cv2.VideoCapture:
        self.name = self.name or find_webcam(None).name
        if self.name not in (devices := _devices()):
            raise Trouble(Fault.UNPLUGGED, self.name)
        index, path = devices[self.name]
        if sys.platform == "linux" and not os.access(path, os.R_OK | os.W_OK):
            raise Trouble(Fault.DENIED, self.name)
        os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # with them, opening can take minutes
        cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
        capture = cv2.VideoCapture(index, BACKEND)
        if not capture.isOpened():
            # macOS shares a camera between programs, so there it is the permission that is lacking.
            raise Trouble(Fault.DENIED if sys.platform == "darwin" else Fault.BUSY, self.name)
        capture.set(cv2.CAP_PROP_BUFFERSIZE, DRIVER_BUFFERS)
        return capture


def webcams() -> list[Webcam]:
    """Those plugged in now, the likeliest to look at a table first."""
    return [Webcam(name) for name in sorted(_devices(), key=lambda name: bool(FACING_THE_USER.search(name)))]


def find_webcam(wanted: str | None) -> Webcam:
    """By number, device path, or any part of its name."""
    devices = _devices()
    if wanted is None:
        if not devices:
            raise Trouble(Fault.NO_CAMERA)
        return webcams()[0]
    text = wanted.casefold()
    exact = [name for name, (index, path) in devices.items() if text in (name.casefold(), str(index), path.casefold())]
    found = exact or [name for name in devices if text in name.casefold() and not text.isdecimal()]
    if len(found) == 1:
        return Webcam(found[0])
    listed = "; ".join(f"{index}: {name}" for name, (index, _) in devices.items())
    en = f"The cameras are {listed}." if devices else "No camera is plugged in."
    ko = f"연결된 카메라: {listed}." if devices else "연결된 카메라가 없습니다."
    shown = wanted.rpartition("@")[2]  # it may be a mistyped address with a password
    if found:
        raise SourceError(
            f"Several cameras are called '{shown}'. {en}", f"이름이 '{shown}'인 카메라가 여럿입니다. {ko}"
        )
    raise SourceError(
        f"No file or camera is called '{shown}'. {en}", f"이름이 '{shown}'인 파일이나 카메라가 없습니다. {ko}"
    )


def _devices() -> dict[str, tuple[int, str]]:
    """Each camera's number and path by its name; cameras of one make are told apart as "name (2)"."""
    devices: dict[str, tuple[int, str]] = {}
    names: list[str] = []
    for camera in sorted(enumerate_cameras(BACKEND), key=lambda camera: camera.index):
        names.append(camera.name)
        twins = names.count(camera.name)
        devices[camera.name if twins == 1 else f"{camera.name} ({twins})"] = camera.index, camera.path or ""
    return devices


def _ask_for(capture: cv2.VideoCapture, mode: Mode) -> None:
    # The format goes first: uncompressed, USB 2 carries only a few large frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, mode.width)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, mode.height)
    capture.set(cv2.CAP_PROP_FPS, mode.fps)


def _best_mode(capture: cv2.VideoCapture) -> Mode:
    """Drivers agree to anything, so each mode is judged by what arrives."""
    merits = {}
    for mode in MODES:
        _ask_for(capture, mode)
        sample = [(t, len(picture)) for t, picture in islice(_timed(capture), SAMPLE)][2:]
        if len(sample) < 2:
            continue
        fps, height = (len(sample) - 1) / (sample[-1][0] - sample[0][0]), sample[-1][1]
        if fps >= 0.8 * mode.fps and height >= mode.height:
            return mode
        merits[mode] = (min(height, 720), round(fps / 10), height)
    return max(merits, key=merits.__getitem__, default=MODES[-1])


def _read(capture: cv2.VideoCapture) -> Iterator[tuple[float, float, Picture]]:
    """When each picture arrived, when the driver says it was taken, and the picture."""
    spoilt = 0
    while spoilt < 3 and capture.grab():
        arrived_s = time.monotonic()
        try:
            whole, picture = capture.retrieve()
        except cv2.error:  # an empty JPEG, as a loose cable gives
            whole = False
        spoilt = 0 if whole else spoilt + 1
        if whole:
            yield arrived_s, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, np.asarray(picture, np.uint8)


def _timed(capture: cv2.VideoCapture) -> Iterator[tuple[float, Picture]]:
    """By the driver's clock where it has one (Linux and Windows), otherwise by arrival."""
    read = _read(capture)
    first = list(islice(read, 3))
    if len(first) < 3 or not 0 < first[2][1] - first[1][1] < 1:
        yield from evened((arrived_s, picture) for arrived_s, _, picture in chain(first, read))
        return
    last_s = -1.0
    for _, taken_s, picture in chain(first[1:], read):  # the very first may be stale, or have no time
        if 0 < last_s >= taken_s:
            return  # a driver that has lost its camera repeats itself
        yield (last_s := taken_s), picture
