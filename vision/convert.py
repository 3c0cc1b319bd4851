"""From whatever a decoder gives to the one form of picture that the referee reads."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain
from typing import Self, TypeVar

import av
import cv2
import numpy as np
from av.filter import Graph
from av.video.reformatter import ColorRange, ColorTrc, VideoReformatter
from numpy.typing import NDArray

from calibration.camera import Floats
from vision.frame import Frame, Plane
from vision.hdr import ToneMap

Sample = TypeVar("Sample", np.uint8, np.uint16)

BT709 = 1  # FFmpeg's number for it; an untagged picture is taken to be so
# What the other standards' (u, v) add to BT.709's y, and are as its u and v.
BT601 = np.array([[-0.1155, -0.2079], [1.0186, 0.1146], [0.075, 1.0253]])
BT2020 = np.array([[0.0177, -0.093], [1.0041, 0.0513], [-0.0115, 0.9968]])
OTHER_MATRICES = {5: BT601, 6: BT601, 9: BT2020}


class Converter:
    """Makes a stream's pictures upright, square-pixelled, 8-bit BT.709 limited 4:2:0, all the size of its first.

    A picture that is already so is neither converted nor copied.
    """

    def __init__(self, first: av.VideoFrame, pixel_aspect: float = 1.0) -> None:
        stretched = 0.25 <= pixel_aspect <= 4 and abs(pixel_aspect - 1) > 0.01
        self._stored = (round(first.width * pixel_aspect / 2) * 2 if stretched else first.width, first.height)
        matrix = first.side_data.get("DISPLAYMATRIX")
        a, b, _, c, d = np.frombuffer(bytes(matrix), np.int32)[:5].tolist() if matrix else (1, 0, 0, 0, 1)
        self.mirrors = a * d < b * c
        self._transposed = abs(b) > abs(a)
        across, down = (c, b) if self._transposed else (a, d)
        self._flip = {(True, True): -1, (True, False): 1, (False, True): 0}.get((across < 0, down < 0))
        self.size = (self._stored[1], self._stored[0]) if self._transposed else self._stored
        self._reformatter = VideoReformatter()
        hdr = first.color_trc in (ColorTrc.ARIB_STD_B67, ColorTrc.SMPTE2084)
        self._tone_map = ToneMap(pq=first.color_trc == ColorTrc.SMPTE2084) if hdr else None

    def fresh(self) -> Self:
        """The same conversion, for another thread."""
        other = copy(self)
        other._reformatter = VideoReformatter()
        return other

    def __call__(self, t: float, picture: av.VideoFrame) -> Frame:
        planes: tuple[Plane, ...]
        if self._tone_map:
            planes = self._tone_map(*planes_of(self._as(picture, "yuv420p10le"), np.uint16))
        else:
            planes = planes_of(self._as(picture, "yuv420p"), np.uint8)
            if picture.colorspace in OTHER_MATRICES:
                planes = _in_bt709(OTHER_MATRICES[picture.colorspace], *planes)
        return Frame(t, *map(self._upright, planes))

    def _as(self, picture: av.VideoFrame, layout: str) -> av.VideoFrame:
        form = picture.format.name, (picture.width, picture.height)
        if form == (layout, self._stored) and picture.color_range != ColorRange.JPEG:
            return picture
        matrix = picture.colorspace if picture.colorspace in OTHER_MATRICES else BT709
        return self._reformatter.reformat(
            picture, *self._stored, layout, matrix, matrix, dst_color_range=ColorRange.MPEG
        )

    def _upright(self, plane: Plane) -> Plane:
        plane.flags.writeable = False  # the decoder predicts later pictures from it
        if self._transposed:
            plane = np.asarray(cv2.transpose(plane), np.uint8)
        return plane if self._flip is None else np.asarray(cv2.flip(plane, self._flip), np.uint8)


def _in_bt709(mix: Floats, y: Plane, u: Plane, v: Plane) -> tuple[Plane, ...]:
    """FFmpeg's way goes through RGB, and is either three levels too dark or four times as slow."""
    excess, new_u, new_v = (cv2.addWeighted(u, a, v, b, 128 * (1 - a - b)) for a, b in mix)
    new_y = cv2.addWeighted(y, 1, cv2.resize(excess, y.shape[::-1]), 1, -128)
    return tuple(np.asarray(plane, np.uint8) for plane in (new_y, new_u, new_v))


def planes_of(picture: av.VideoFrame, sample: type[Sample]) -> tuple[NDArray[Sample], ...]:
    """Views of the picture's own memory."""
    return tuple(
        np.frombuffer(memoryview(plane), sample).reshape(plane.height, -1)[:, : plane.width] for plane in picture.planes
    )


def deinterlaced(pictures: Iterable[av.VideoFrame]) -> Iterator[av.VideoFrame]:
    """One whole picture for each, at the moment of its first field: combing would show a fast pawn twice."""
    remaining = iter(pictures)
    for first in remaining:
        if not first.interlaced_frame:
            yield first
            continue
        graph = Graph()
        source = graph.add_buffer(template=first, time_base=first.time_base)
        graph.link_nodes(source, graph.add("bwdif", "mode=send_frame:deint=interlaced"), graph.add("buffersink"))
        graph.configure()
        for picture in chain([first], remaining, [None]):
            graph.vpush(picture)
            try:
                while True:
                    yield graph.vpull()
            except (BlockingIOError, EOFError):
                pass
