"""A phone's or network camera's stream: RTSP, or MJPEG over HTTP."""

import math
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from urllib.parse import quote, unquote

import av
from av.container import InputContainer

from vision.convert import Converter
from vision.errors import SourceError
from vision.frame import Frame
from vision.sources.arrivals import evened
from vision.sources.trouble import Fault, Trouble
from vision.timing import RESTART_S
from vision.video import MAX_SIDE_PX

SCHEMES = ("http", "https", "rtsp", "rtsps")
TIMEOUT_S = 5.0
UNTIMED = ("mpjpeg", "mjpeg")  # FFmpeg invents 25 fps for these
OPTIONS = {
    "format_whitelist": "rtsp,mpjpeg,mjpeg,mpegts",  # no playlists, which could point anywhere
    "analyzeduration": "1",
    "fpsprobesize": "0",
}
RTSP_OPTIONS = {"rtsp_transport": "tcp", "allowed_media_types": "video"}  # UDP's lost packets would smear the picture


class Stream:
    live = True

    def __init__(self, address: str) -> None:
        scheme, _, rest = address.partition("://") if "://" in address else ("http", "", address)
        scheme = scheme.lower()
        if scheme not in SCHEMES:
            raise SourceError(
                "A stream's address begins with rtsp:// or http://. Copy it from the camera app.",
                "스트림 주소는 rtsp:// 또는 http:// 로 시작합니다. 카메라 앱에서 복사하세요.",
            )
        login, at, place = rest.rpartition("@")
        self._address = f"{scheme}://{quote(unquote(login), safe=':')}{at}{place}"
        # Some cameras take the password in the path or the query, so neither is shown.
        self.name = f"{scheme}://{place.split('/')[0].split('?')[0]}"

    def __iter__(self) -> Generator[Frame, None, None]:
        with self._connect() as container:
            convert, zero_s, width = None, 0.0, 0
            for t, picture in self._timed(container):
                if convert is None:
                    convert, zero_s, width = Converter(picture), t, picture.width
                elif picture.width != width:
                    break  # the phone was turned: the next connection has the new shape
                yield convert(t - zero_s, picture)
            if convert is None:  # a sleeping phone still answers, but sends nothing
                raise Trouble(Fault.FROZEN if container.streams.video else Fault.NOT_A_STREAM, self.name)
        raise Trouble(Fault.UNREACHABLE, self.name)

    def _connect(self) -> InputContainer:
        options = OPTIONS | (RTSP_OPTIONS if self._address.startswith("rtsp") else {})
        # FFmpeg's own errors quote the address, password and all, so none is passed on.
        try:
            return av.open(self._address, "r", None, {"max_pixels": str(MAX_SIDE_PX**2)}, options, timeout=TIMEOUT_S)
        except (av.HTTPUnauthorizedError, av.HTTPForbiddenError):
            fault = Fault.PASSWORD
        except (av.HTTPClientError, ValueError):
            fault = Fault.NOT_A_STREAM
        except av.FFmpegError:
            fault = Fault.UNREACHABLE
        raise Trouble(fault, self.name)

    def _timed(self, container: InputContainer) -> Iterator[tuple[float, av.VideoFrame]]:
        if not container.streams.video:
            return
        stream = container.streams.video[0]
        stream.codec_context.thread_type = "SLICE"  # frame threads would each hold a picture back
        if container.format.name in UNTIMED:
            for t, packet in evened((time.monotonic(), packet) for packet in _packets(container)):
                yield from ((t, picture) for picture in _decode(stream, packet))
            return
        last_s = -math.inf
        for picture in (picture for packet in _packets(container) for picture in _decode(stream, packet)):
            if picture.time is None:  # as the first of an RTSP stream is
                continue
            if picture.time < last_s - RESTART_S:
                return  # the camera's clock has begun again, and so must the connection
            if picture.time > last_s:
                yield (last_s := picture.time), picture


def _packets(container: InputContainer) -> Iterator["av.Packet[av.VideoStream]"]:
    with suppress(av.FFmpegError):
        yield from container.demux(container.streams.video[0])


def _decode(stream: av.VideoStream, packet: "av.Packet[av.VideoStream]") -> list[av.VideoFrame]:
    try:
        return stream.decode(packet)
    except av.FFmpegError:  # one spoilt picture does not end a stream
        return []
