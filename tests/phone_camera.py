"""Stream servers on loopback that behave as a phone's camera app does."""

import base64
import queue
import socketserver
import struct
import threading
import time
from contextlib import suppress

import av
import cv2


class PhoneCamera(socketserver.ThreadingTCPServer):
    """Sends whatever the test puts in `outbox` to whoever is connected; None hangs up."""

    daemon_threads = allow_reuse_address = True

    def __init__(self, handler, login=None):
        super().__init__(("127.0.0.1", 0), handler)
        self.place = f"127.0.0.1:{self.server_address[1]}"
        self.login = login and "Basic " + base64.b64encode(login.encode()).decode()
        self.outbox = queue.Queue()
        self.viewer = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.viewer = None
        self.shutdown()
        self.server_close()

    def send(self, *items):
        for item in items:
            self.outbox.put(item)


class Handler(socketserver.StreamRequestHandler):
    disable_nagle_algorithm = True

    def read_request(self):
        lines = list(iter(lambda: self.rfile.readline().decode().strip(), ""))
        return lines and lines[0].split(), {k.lower(): v for k, _, v in (line.partition(": ") for line in lines[1:])}

    def pour(self, write):
        self.server.viewer = self
        with suppress(OSError):
            while self.server.viewer is self:
                with suppress(queue.Empty):
                    if (item := self.server.outbox.get(timeout=0.02)) is None:
                        return
                    write(item)


class Mjpeg(Handler):
    """Its outbox takes pictures."""

    def handle(self):
        (_, path, _), headers = self.read_request()
        if self.server.login and headers.get("authorization") != self.server.login:
            self.wfile.write(b'HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: Basic realm="phone"\r\n\r\n')
        elif path != "/video":
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 19\r\n\r\n<h1>Camera app</h1>")
        else:
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace;boundary=cut\r\n\r\n")
            self.pour(self.write_picture)

    def write_picture(self, picture):
        jpeg = cv2.imencode(".jpg", picture)[1].tobytes()
        self.wfile.write(b"--cut\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg))
        time.sleep(0.005)


class Rtsp(Handler):
    """H.264 over RTP in the RTSP connection. Its outbox takes the items of `h264`."""

    SDP = "v=0\r\ns=phone\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:video\r\n"

    def handle(self):
        self.sequence = 0
        while (request := self.read_request())[0]:
            (method, *_), headers = request
            body = self.SDP if method == "DESCRIBE" else ""
            self.wfile.write(
                f"RTSP/1.0 200 OK\r\nCSeq: {headers['cseq']}\r\nSession: 1\r\nContent-Length: {len(body)}\r\n"
                f"Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n\r\n{body}".encode()
            )
            if method == "PLAY":
                return self.pour(self.write_picture)
        return None

    def write_picture(self, item):
        t, data = item
        parts = [part for unit in data.split(b"\0\0\1")[1:] for part in fragments(unit.rstrip(b"\0"))]
        for index, part in enumerate(parts, 1):
            self.sequence = (self.sequence + 1) % 65536
            header = struct.pack(">BBHII", 0x80, 96 | 0x80 * (index == len(parts)), self.sequence, round(t * 90000), 1)
            self.wfile.write(struct.pack(">cBH", b"$", 0, len(header + part)) + header + part)


def fragments(unit, size=1400):
    if len(unit) <= size:
        return [unit]
    pieces = [unit[start : start + size] for start in range(1, len(unit), size)]
    marks = [0x80] + [0] * (len(pieces) - 2) + [0x40] if len(pieces) > 1 else [0xC0]
    return [bytes([unit[0] & 0xE0 | 28, mark | unit[0] & 0x1F]) + p for mark, p in zip(marks, pieces, strict=True)]


def h264(path):
    """(time, bytes) for each picture of an H.264 file, in the order of decoding."""
    with av.open(path) as video:
        stream = video.streams.video[0]
        annex_b = av.bitstream.BitStreamFilterContext("h264_mp4toannexb", stream)
        packets = (out for packet in video.demux(stream) if packet.size for out in annex_b.filter(packet))
        return [(float(packet.pts * stream.time_base), bytes(packet)) for packet in packets]
