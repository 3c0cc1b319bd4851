"""From whatever a decoder gives to the one form of picture that the referee reads."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain
from typing import Self

import av
import cv2
import numpy as np
from av.filter import Graph
from av.video.plane import VideoPlane
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc, VideoReformatter

from vision.frame import Frame, Plane

BT709_MATRICES = (1, 2)  # tagged so, or untagged
HDR_CURVES = (ColorTrc.ARIB_STD_B67, ColorTrc.SMPTE2084)


class Converter:
    """Makes a stream's pictures upright, square-pixelled, 8-bit BT.709 limited 4:2:0, all the size of its first.

    A picture that is already so is neither converted nor copied.
    """

    def __init__(self, first: av.VideoFrame, pixel_aspect: float = 1.0) -> None:
        stretched = 0.25 <= pixel_aspect <= 4 and abs(pixel_aspect - 1) > 0.01
        self._stored = (round(first.width * pixel_aspect / 2) * 2 if stretched else first.width, first.height)
        matrix = first.side_data.get("DISPLAYMATRIX")
        a, b, _, c, d = np.frombuffer(matrix, np.int32)[:5].tolist() if matrix else (1, 0, 0, 0, 1)
        self._transposed = abs(b) > abs(a)
        across, down = (c, b) if self._transposed else (a, d)
        self._flip = {(True, True): -1, (True, False): 1, (False, True): 0}.get((across < 0, down < 0))
        self.size = (self._stored[1], self._stored[0]) if self._transposed else self._stored
        self._reformatter = VideoReformatter()

    def fresh(self) -> Self:
        """The same conversion, for another thread."""
        other = copy(self)
        other._reformatter = VideoReformatter()
        return other

    def __call__(self, t: float, picture: av.VideoFrame) -> Frame:
        return Frame(t, *(self._upright(_array(plane)) for plane in self._plain(picture).planes))

    def _plain(self, picture: av.VideoFrame) -> av.VideoFrame:
        hdr = picture.color_trc in HDR_CURVES
        bt709 = picture.colorspace in BT709_MATRICES
        if (
            bt709
            and not hdr
            and picture.format.name == "yuv420p"
            and picture.color_range != ColorRange.JPEG
            and (picture.width, picture.height) == self._stored
        ):
            return picture
        return self._reformatter.reformat(
            picture,
            *self._stored,
            "yuv420p",
            src_colorspace=Colorspace.ITU709 if bt709 else None,
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            dst_color_trc=ColorTrc.BT709 if hdr else None,
            dst_color_primaries=ColorPrimaries.BT709 if hdr else None,
        )

    def _upright(self, plane: Plane) -> Plane:
        if self._transposed:
            plane = np.asarray(cv2.transpose(plane), np.uint8)
        return plane if self._flip is None else np.asarray(cv2.flip(plane, self._flip), np.uint8)


def _array(plane: VideoPlane) -> Plane:
    array: Plane = np.ndarray((plane.height, plane.width), np.uint8, plane, strides=(plane.line_size, 1))
    array.flags.writeable = False  # the decoder predicts later pictures from it
    return array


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
