"""A video file, read as upright frames on a clock of real time."""

import math
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from queue import Empty, Queue
from threading import Event, Thread

import av
from av.container import InputContainer
from av.stream import Disposition

from calibration.wording import Text
from vision.convert import Converter, deinterlaced
from vision.errors import SourceError
from vision.frame import Frame
from vision.timing import clock, steady

MAX_SIDE_PX, MAX_FPS = 8192, 2000
SUFFIXES = {".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mts", ".m2ts", ".ts", ".mpg", ".3gp", ".wmv", ".flv"}
# Left to itself FFmpeg also plays text files, and playlists that point at other files.
FORMATS = "mov,matroska,avi,mpegts,mpeg,asf,flv,ogg,mxf,nut,ivf,h264,hevc,yuv4mpegpipe"
# The tracker is slower than the decoder during a flick and faster between flicks, so a second of video is kept ready.
AHEAD_PX, AHEAD_FRAMES = 64_000_000, 40  # 30 frames of 1080p, 7 of 4K
INDEXED = ("mov,mp4,m4a,3gp,3g2,mj2", "matroska,webm")
LONGEST_GAP_S = 1.0
SEEK_EARLY_S = 3.0  # without an index, a seek may land after the key frame
SLOW_MOTION_FPS = 90  # a video with sound and a lower capture rate is an ordinary one, slowed by dim light


class Video:
    """Each iteration reads the file afresh, from `start_s` to `end_s`, decoding ahead on another thread.

    Times count from the file's first frame. The planes are the decoder's own: read them, never write to them.
    """

    def __init__(
        self, path: Path | str, *, start_s: float = 0.0, end_s: float = math.inf, capture_fps: float | None = None
    ) -> None:
        self.path, self.start_s, self.end_s = Path(path), start_s, end_s
        self._damaged_s: list[float] = []
        self._cut_s: float | None = None
        with self._open() as container:
            stream = self._track(container)
            first = next(self._decode(container, stream, 0.0, 1.0), None)
            if first is None:
                raise SourceError(
                    f"No picture in {self.path} can be decoded. Copy it from the camera again.",
                    f"{self.path}에서 읽을 수 있는 화면이 없습니다. 카메라에서 다시 복사하세요.",
                )
            self._shape = Converter(first, float(stream.sample_aspect_ratio or 1))
            self.size = self._shape.size
            self._zero_s = first.time or 0.0
            # Whether a browser that knows the codec would show the same pictures at the same times.
            self.plain = container.format.name in INDEXED and abs(self._zero_s) < 0.02 and not self._shape.mirrors
            self.comment = container.metadata.get("comment")
            stored_fps = float(stream.guessed_rate or stream.average_rate or 30)
            if stored_fps > 500:  # a recorder with no fixed rate states its clock's instead
                stored_fps = 30.0
            self.slowed = (capture_fps or _slow_motion_fps(container, stored_fps) or stored_fps) / stored_fps
            self.fps = stored_fps * self.slowed  # nominal: only the frames' times are to be trusted
            stored_s = _stored_s(container, stream, self._zero_s)
            self.duration_s = stored_s / self.slowed if stored_s else None  # of the whole file, if it says

    @property
    def warnings(self) -> list[Text]:
        """What the latest reading found wrong with the file, and where."""
        name, found = self.path.name, []
        if places := list(dict.fromkeys(clock(t) for t in sorted(self._damaged_s))):
            at = ", ".join(places[:5]) + ", …" * (len(places) > 5)
            found.append(
                Text(
                    f"{name} is damaged at {at}. Calls there may be wrong.",
                    f"{name} 영상의 {at} 부분이 손상되었습니다. 그곳의 판정은 틀릴 수 있습니다.",
                )
            )
        if self._cut_s is not None and self.duration_s:
            at, whole = clock(self._cut_s), clock(self.duration_s)
            found.append(
                Text(
                    f"{name} is cut off at {at} of {whole}. It was read as far as it goes.",
                    f"{name} 영상이 전체 {whole} 중 {at}에서 끊겼습니다. 거기까지만 읽었습니다.",
                )
            )
        return found

    def __iter__(self) -> Generator[Frame, None, None]:
        return self.between(self.start_s, self.end_s)

    def between(self, start_s: float, end_s: float = math.inf) -> Generator[Frame, None, None]:
        return _ahead(self._frames(start_s, end_s), max(2, min(AHEAD_FRAMES, AHEAD_PX // math.prod(self.size))))

    def _frames(self, start_s: float, end_s: float) -> Generator[Frame, None, None]:
        self._damaged_s, self._cut_s = [], None
        with self._open() as container:
            stream = self._track(container)
            stream.codec_context.thread_type = "AUTO"
            seek_s = start_s * self.slowed - (0.1 if container.format.name in INDEXED else SEEK_EARLY_S)
            if seek_s > 0:
                with suppress(av.FFmpegError):  # then it is read from the start
                    container.seek(int((self._zero_s + seek_s) * av.time_base))
            pictures = deinterlaced(self._decode(container, stream, self._zero_s, self.slowed))
            stamped = ((_seconds(picture, self._zero_s, self.slowed), picture) for picture in pictures)
            convert = self._shape.fresh()
            t = shown_until_s = math.inf
            for t, picture in steady(stamped, 1 / self.fps):
                if start_s <= shown_until_s < t - LONGEST_GAP_S:  # some demuxers pass over damage without a word
                    self._damaged_s.append(shown_until_s)
                shown_until_s = t + float(picture.duration * picture.time_base) / self.slowed
                if t > end_s:
                    return
                if t >= start_s:
                    yield convert(t, picture)
            if self.duration_s and shown_until_s < self.duration_s - max(0.5, 3 / self.fps):
                self._cut_s = t
                self._damaged_s = [at for at in self._damaged_s if at < t - 0.5]

    def _decode(
        self, container: InputContainer, stream: av.VideoStream, zero_s: float, slowed: float
    ) -> Iterator[av.VideoFrame]:
        """Every picture that can be had, noting where the file is damaged."""
        t = None
        for packet in chain(self._packets(container, stream), [None]):
            try:
                pictures = stream.decode(packet)
                damaged = packet is not None and packet.is_corrupt
            except av.FFmpegError:
                pictures, damaged = [], True
            for picture in pictures:
                picture.time_base = stream.time_base  # the last few come without one
                if container.format.name == "avi":  # it stores no times of showing, and FFmpeg's guesses are disordered
                    picture.pts = picture.dts
                t = _seconds(picture, zero_s, slowed) or t or 0.0
                damaged |= picture.is_corrupt
            if damaged and t is not None and t >= self.start_s:
                self._damaged_s.append(t)
            yield from pictures

    @staticmethod
    def _packets(container: InputContainer, stream: av.VideoStream) -> Iterator["av.Packet[av.VideoStream]"]:
        with suppress(av.FFmpegError):  # an early end is noticed from the times
            yield from (packet for packet in container.demux(stream) if packet.size)

    def _open(self) -> InputContainer:
        if self.path.is_dir():
            raise SourceError(
                f"{self.path} is a folder, not a video. Check the name.",
                f"{self.path}: 영상이 아니라 폴더입니다. 이름을 확인하세요.",
            )
        if not self.path.is_file():
            raise SourceError(
                f"{self.path} does not exist. Check the name.", f"{self.path} 파일이 없습니다. 이름을 확인하세요."
            )
        try:
            return av.open(
                f"file:{self.path}",
                "r",
                options={"max_pixels": str(MAX_SIDE_PX**2)},
                container_options={"format_whitelist": FORMATS},
            )
        except PermissionError:
            raise SourceError(
                f"{self.path} may not be read. Check its permissions.",
                f"{self.path} 파일을 읽을 권한이 없습니다. 권한을 확인하세요.",
            ) from None
        except av.FFmpegError:
            if begins_as_mp4(self.path):
                raise SourceError(
                    f"{self.path} is cut off or damaged: the index at its end is missing, and no picture can be read "
                    "without it. Copy it from the camera again, or mend it with a tool such as untrunc.",
                    f"{self.path} 파일이 잘렸거나 손상되었습니다. 끝에 있어야 할 색인이 없어 화면을 읽을 수 없습니다. "
                    "카메라에서 다시 복사하거나 untrunc 같은 도구로 복구하세요.",
                ) from None
            raise SourceError(
                f"{self.path} is not a video. Give an MP4, MOV, MKV, WebM, AVI or MTS file.",
                f"{self.path}: 영상이 아닙니다. MP4, MOV, MKV, WebM, AVI, MTS 파일을 주세요.",
            ) from None

    def _track(self, container: InputContainer) -> av.VideoStream:
        """The first video track; cover art does not count."""
        for stream in container.streams.video:
            if not stream.disposition & Disposition.attached_pic and stream.codec_context is not None:
                if max(stream.codec_context.width, stream.codec_context.height) > MAX_SIDE_PX:
                    raise SourceError(
                        f"{self.path} is over {MAX_SIDE_PX} pixels a side. Export it at 4K or less.",
                        f"{self.path}: 한 변이 {MAX_SIDE_PX}픽셀을 넘습니다. 4K 이하로 내보내세요.",
                    )
                return stream
        raise SourceError(
            f"{self.path} has no video track that can be played. Export it as an H.264 MP4.",
            f"{self.path}에 재생할 수 있는 영상 트랙이 없습니다. H.264 MP4로 내보내세요.",
        )


def begins_as_mp4(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(8)[4:] == b"ftyp"


def _seconds(picture: av.VideoFrame, zero_s: float, slowed: float) -> float | None:
    return None if picture.time is None else (picture.time - zero_s) / slowed


def _slow_motion_fps(container: InputContainer, stored_fps: float) -> float | None:
    with suppress(ValueError):
        tagged = float(container.metadata.get("com.android.capture.fps", 0))
        if 1.5 * stored_fps <= tagged <= MAX_FPS and (tagged >= SLOW_MOTION_FPS or not container.streams.audio):
            return tagged
    return None


def _stored_s(container: InputContainer, stream: av.VideoStream, zero_s: float) -> float | None:
    """How long the header says that the video track is; the sound may go on longer."""
    if container.format.name == "avi" and stream.frames:  # its `duration` shrinks with a cut-off file
        return float(stream.frames * stream.time_base)
    if stream.duration:
        return float(stream.duration * stream.time_base)
    with suppress(KeyError, ValueError):
        hours, minutes, seconds = map(float, stream.metadata["DURATION"].split(":"))  # Matroska
        return hours * 3600 + minutes * 60 + seconds - zero_s
    return container.duration / av.time_base - zero_s if container.duration else None


def _ahead(frames: Generator[Frame, None, None], count: int) -> Generator[Frame, None, None]:
    """The same frames, made on another thread at most `count` before they are wanted."""
    made: Queue[Frame | Exception | None] = Queue(count)
    unwanted = Event()

    def make() -> None:
        try:
            with closing(frames):
                for frame in frames:
                    made.put(frame)
                    if unwanted.is_set():
                        return
            made.put(None)
        except Exception as error:
            made.put(error)

    maker = Thread(target=make, name="decoder", daemon=True)
    maker.start()
    try:
        while (item := made.get()) is not None:
            if isinstance(item, Exception):
                raise item
            yield item
    finally:
        unwanted.set()
        with suppress(Empty):
            while True:
                made.get_nowait()
        maker.join(1.0)
