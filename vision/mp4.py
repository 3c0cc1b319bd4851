"""Writes H.264 MP4 files that phones and browsers play."""

from fractions import Fraction
from pathlib import Path
from typing import Self

import av
import numpy as np
from av.video.reformatter import ColorRange

from vision.convert import BT709, planes_of
from vision.frame import Frame

TICKS_PER_S = 90_000


class Mp4Writer:
    """Keeps each frame's own time. An odd last row or column is dropped, as H.264 asks.

    A `growing` file plays up to its last second even if the program dies, and can be read while it is written.
    """

    def __init__(
        self,
        path: Path,
        size: tuple[int, int],
        fps: float = 30.0,
        *,
        crf: int = 23,
        preset: str = "veryfast",
        growing: bool = False,
        comment: str = "",
        threads: int = 0,  # by default, as many as suit the processor
    ) -> None:
        layout = {"movflags": "frag_keyframe+empty_moov+default_base_moof", "flush_packets": "1"}
        self._file = av.open(f"file:{path}", "w", "mp4", None, layout if growing else {"movflags": "faststart"})
        self._file.metadata["comment"] = comment
        options = {"crf": str(crf), "preset": preset} | ({"tune": "zerolatency"} if growing else {})
        self._stream = self._file.add_stream("libx264", Fraction(fps).limit_denominator(1001), dict(options))
        self._size = size[0] & ~1, size[1] & ~1
        codec = self._stream.codec_context
        codec.width, codec.height = self._size
        codec.pix_fmt = "yuv420p"
        codec.time_base = self._stream.time_base = Fraction(1, TICKS_PER_S)
        codec.colorspace = codec.color_primaries = codec.color_trc = BT709
        codec.color_range = ColorRange.MPEG
        codec.gop_size = max(1, round(fps * (1 if growing else 2)))  # short, so that seeking is quick
        codec.max_b_frames = 0  # reordering shifts the times of a growing file, and of uneven frames
        codec.thread_type, codec.thread_count = "AUTO", threads
        self._frame_ticks = round(TICKS_PER_S / fps)
        self._last_tick = -1

    def write(self, frame: Frame) -> None:
        picture = av.VideoFrame(*self._size, "yuv420p")
        for target, source in zip(planes_of(picture, np.uint8), (frame.y, frame.u, frame.v), strict=True):
            target[:] = source[: target.shape[0], : target.shape[1]]
        picture.pts = self._last_tick = max(round(frame.t * TICKS_PER_S), self._last_tick + 1)
        picture.time_base = Fraction(1, TICKS_PER_S)
        self._encode(picture)

    def close(self) -> None:
        with self._file:
            self._encode(None)

    def _encode(self, picture: av.VideoFrame | None) -> None:
        for packet in self._stream.encode(picture):
            packet.duration = self._frame_ticks  # or the last frame would have no length, and not be shown
            self._file.mux(packet)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
