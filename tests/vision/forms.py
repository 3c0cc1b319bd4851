"""Re-encodes a few seconds of the sample in the forms in which people have their videos."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import islice
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import Interpolation

SAMPLE = Path(__file__).parents[2] / "sample_videos" / "round.mp4"
FIRST, COUNT, FPS = 795, 75, 30  # from 0:26.5, mid-round: Red passes under a door
EXACT = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
FAST = {
    "libx264": {"preset": "ultrafast", "crf": "18"},
    "libx265": {"preset": "ultrafast", "crf": "18", "x265-params": "log-level=none"},
    "libvpx": {"deadline": "realtime", "cpu-used": "16", "b": "6M"},
    "libvpx-vp9": {"deadline": "realtime", "cpu-used": "8", "b": "4M"},
    "libsvtav1": {"preset": "12", "crf": "24", "svtav1-params": "lp=1:pred-struct=1"},
    "mjpeg": {"qmin": "3", "qmax": "3"},
}


@cache
def originals():
    with av.open(SAMPLE) as sample:
        sample.seek(FIRST * av.time_base // FPS)
        return list(islice((each for each in sample.decode(video=0) if round(each.time * FPS) >= FIRST), COUNT))


def redrawn(picture, change):
    """`change` is given each plane, and its number."""
    planes = np.split(picture.to_ndarray().ravel(), np.array([4, 5]) * picture.width * picture.height // 4)
    y, u, v = (change(plane.reshape(picture.height // (2 if n else 1), -1), n) for n, plane in enumerate(planes))
    joined = np.concatenate([y.ravel(), u.ravel(), v.ravel()])
    return av.VideoFrame.from_ndarray(joined.reshape(-1, y.shape[1]), "yuv420p")


def turned(change):
    return lambda index: redrawn(originals()[index], lambda plane, _: change(plane))


def woven(index):
    """The odd rows are from half a frame later."""
    now, then = (originals()[min(index + step, COUNT - 1)].to_ndarray() for step in (0, 1))
    both = now.copy()
    both[1:720:2] = cv2.addWeighted(now, 0.5, then, 0.5, 0)[1:720:2]
    return av.VideoFrame.from_ndarray(both, "yuv420p")


def hlg(nits):
    scene = (nits / 1000) ** (1 / 1.2)
    return np.where(
        scene < 1 / 12, (3 * scene) ** 0.5, 0.17883 * np.log(np.maximum(12 * scene - 0.28467, 1e-9)) + 0.5599
    )


def pq(nits):
    power = (nits / 10_000) ** 0.1593018
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def graded(curve):
    """As BT.2408 puts an ordinary picture into HDR: BT.2020 primaries, white at 203 nits."""
    light = np.rint(np.linspace(0, 1, 256) ** 2.4 * 65535).astype(np.uint16)
    signal = np.rint(curve(np.linspace(0, 203, 65536)) * 65535).astype(np.uint16)
    widen = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])
    to_yuv = np.array([[0.2627, 0.678, 0.0593], [-0.13963, -0.36037, 0.5], [0.5, -0.45979, -0.04021]])
    to_yuv = np.column_stack([to_yuv * [[876], [896], [896]] / 65535, (64, 512, 512)])

    def draw(index):
        rgb = originals()[index].to_ndarray(format="rgb24")
        y, u, v = cv2.split(cv2.transform(cv2.LUT(cv2.transform(cv2.LUT(rgb, light), widen), signal), to_yuv))
        picture = av.VideoFrame(1280, 720, "yuv420p10le")
        for plane, values in zip(picture.planes, (y, u, v), strict=True):
            plane.update(cv2.resize(values, (plane.width, plane.height), interpolation=cv2.INTER_AREA))
        return picture

    return draw


@dataclass
class Form:
    file: str
    codec: str = "libx264"
    layout: str = "yuv420p"
    stored: tuple[int, int] = (1280, 720)
    draw: Callable = lambda index: originals()[index]
    indexes: tuple[int, ...] = tuple(range(COUNT))
    stamp: Callable = lambda index: index / FPS
    rate: int = FPS
    matrix: int = 1
    full_range: bool = False
    curve: int = 1
    turn: dict = field(default_factory=dict)
    pixel_aspect: Fraction | None = None
    options: dict = field(default_factory=dict)
    tags: dict = field(default_factory=dict)
    second_track: bool = False
    sound: bool = False
    shown: tuple[int, int] = (1280, 720)
    seen: Callable = lambda picture: picture  # what a player makes of the original picture

    def write(self, folder):
        path = folder / self.file
        movflags = {"movflags": "use_metadata_tags+faststart"} if path.suffix in (".mp4", ".mov") else {}
        with av.open(path, "w", container_options=movflags) as file:
            file.metadata.update(self.tags)
            stream = self._add_stream(file)
            other = (
                file.add_stream("mjpeg", 1, width=1920, height=1080, pix_fmt="yuvj420p") if self.second_track else None
            )
            if self.sound:
                sound = file.add_stream("aac", 8000, layout="mono")
                silence = av.AudioFrame.from_ndarray(np.zeros((1, 32_000), np.float32), "fltp", "mono")
                silence.sample_rate, silence.pts = 8000, 0
                file.mux(sound.encode(silence) + sound.encode(None))
            stamps = iter(round(self.stamp(index) * self.rate) for index in self.indexes)
            for count, index in enumerate([*self.indexes, None]):
                picture = None if index is None else self._picture(index, count)
                for packet in stream.encode(picture):
                    if "bf" not in self.options:  # encoders refuse odd stamps, so they are put on afterwards
                        packet.pts = packet.dts = next(stamps)
                    file.mux(packet)
            if other:
                file.mux(other.encode(av.VideoFrame(1920, 1080, "yuvj420p")) + other.encode(None))
        return path

    def _add_stream(self, file):
        stream = file.add_stream(self.codec, self.rate, FAST[self.codec] | self.options)
        codec = stream.codec_context
        codec.width, codec.height = self.stored
        codec.pix_fmt, codec.thread_count = self.layout, 1
        codec.colorspace, codec.color_range, codec.color_trc = self.matrix, 1 + self.full_range, self.curve
        codec.color_primaries = 9 if self.matrix == 9 else 1
        codec.max_b_frames = int(self.options.get("bf", 0))
        if self.turn:
            stream.set_display_rotation(**self.turn)
        if self.pixel_aspect:
            codec.sample_aspect_ratio = self.pixel_aspect
        return stream

    def _picture(self, index, count):
        picture = self.draw(index)
        if self.curve == 1:
            picture = picture.reformat(*self.stored, self.layout, 1, self.matrix, EXACT, 1, 1 + self.full_range)
        picture.pts, picture.time_base, picture.pict_type = count, Fraction(1, self.rate), 0
        return picture


UPRIGHT = (720, 1280)
FORMS = {
    "clean": Form("clean.mp4", sound=True),
    "Korean and spaced name": Form("우리 가족 게임 (1): 100%.MP4"),
    "HEVC in MOV": Form("hevc.mov", "libx265"),
    "VP8 in WebM": Form("vp8.webm", "libvpx", matrix=5),
    "VP9 in WebM": Form("vp9.webm", "libvpx-vp9"),
    "AV1 in MKV": Form("av1.mkv", "libsvtav1"),
    "MJPEG in AVI": Form("mjpeg.avi", "mjpeg", "yuvj422p", matrix=5, full_range=True),
    "reordered frames in AVI": Form("reordered.avi", options={"bf": "2"}),
    "10-bit HLG": Form("hlg.mov", layout="yuv420p10le", draw=graded(hlg), matrix=9, curve=18),
    "10-bit PQ": Form("pq.mp4", layout="yuv420p10le", draw=graded(pq), matrix=9, curve=16),
    "full range": Form("full.mp4", full_range=True),
    "BT.601": Form("601.mp4", matrix=6),
    "rotated": Form("rotated.mov", stored=UPRIGHT, draw=turned(np.rot90), turn={"degrees": -90}),
    "upside down": Form("down.mp4", draw=turned(lambda plane: plane[::-1, ::-1]), turn={"degrees": 180}),
    "portrait": Form("portrait.mp4", turn={"degrees": 90}, shown=UPRIGHT, seen=np.rot90),
    "mirror flag": Form("flag.mp4", draw=turned(np.fliplr), turn={"degrees": 0, "hflip": True}),
    "rotated with a mirror flag": Form(
        "both.mp4", stored=UPRIGHT, draw=turned(np.transpose), turn={"degrees": -90, "hflip": True}
    ),
    "mirrored pixels": Form("selfie.mp4", draw=turned(np.fliplr), seen=np.fliplr),
    "variable frame rate": Form("vfr.mp4", indexes=tuple(index for index in range(COUNT) if index % 6 != 4)),
    "repeated timestamps": Form("repeats.mkv", stamp=lambda index: (index - (index % 3 == 2)) / FPS),
    "late first timestamp": Form("late.mkv", stamp=lambda index: 7200 + index / FPS),
    "interlaced MTS": Form("camcorder.mts", draw=woven, options={"flags": "+ildct", "x264-params": "tff=1"}),
    "stretched pixels": Form("narrow.mts", stored=(960, 720), pixel_aspect=Fraction(4, 3)),
    "slow motion": Form("slow.mp4", rate=6, stamp=lambda index: index / 6, tags={"com.android.capture.fps": "30.0"}),
    "two video tracks": Form("two.mkv", second_track=True),
    "540p": Form("messenger.mp4", stored=(960, 540), options={"crf": "25"}, shown=(960, 540)),
    "4K": Form("4k.mp4", stored=(3840, 2160), options={"crf": "24"}, shown=(3840, 2160)),
}
