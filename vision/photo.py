"""A photo, read upright."""

from io import BytesIO
from pathlib import Path

import av
import cv2
import numpy as np

from calibration.camera import Picture
from calibration.wording import cause_of
from vision.errors import SourceError

MAX_PIXELS = 210_000_000  # the largest phone cameras take 200 million
MAX_BYTES = 256 * 2**20
SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif"}
FORMATS = "jpeg_pipe,mjpeg,png_pipe,apng,webp_pipe,bmp_pipe,tiff_pipe,mov"


def is_photo(path: Path | str) -> bool:
    return Path(path).suffix.lower() in SUFFIXES


def read_photo(path: Path | str) -> Picture:
    """The picture as a photo viewer shows it, with its EXIF rotation applied."""
    path = Path(path)
    try:
        if path.stat().st_size > MAX_BYTES:
            raise SourceError(
                f"{path} is over {MAX_BYTES // 2**20} MB. Save a smaller copy as a JPEG.",
                f"{path}: {MAX_BYTES // 2**20} MB가 넘습니다. 더 작은 JPEG로 저장하세요.",
            )
        return _decoded(path.read_bytes(), path)
    except OSError as error:
        en, ko = cause_of(error)
        raise SourceError(
            f"{path} cannot be read: {en}. Check the name.", f"{path} 파일을 읽을 수 없습니다: {ko}. 이름을 확인하세요."
        ) from None


def _decoded(data: bytes, name: Path) -> Picture:
    unreadable = SourceError(
        f"{name} is not a photo that can be read. Save it as a JPEG or PNG.",
        f"{name}: 읽을 수 있는 사진이 아닙니다. JPEG나 PNG로 저장하세요.",
    )
    try:
        # Only the header is read here, so a small file that unpacks to gigabytes costs nothing.
        with av.open(BytesIO(data), "r", None, {"skip_frame": "all"}, {"format_whitelist": FORMATS}) as header:
            pixels = max((s.codec_context.width * s.codec_context.height for s in header.streams.video), default=0)
    except av.FFmpegError:
        raise unreadable from None
    if not 0 < pixels <= MAX_PIXELS:
        raise SourceError(
            f"{name} is damaged or over {MAX_PIXELS // 10**6} megapixels. Save a smaller copy as a JPEG.",
            f"{name}: 손상되었거나 {MAX_PIXELS // 10**6}메가픽셀이 넘습니다. 더 작은 JPEG로 저장하세요.",
        )
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise unreadable
    return np.asarray(picture, np.uint8)
