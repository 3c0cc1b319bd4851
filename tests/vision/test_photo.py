import struct
import zlib

import cv2
import numpy as np
import pytest

from vision.errors import SourceError
from vision.photo import read_photo

UPRIGHT = np.kron(np.arange(18).reshape(2, 3, 3) * 14, np.ones((32, 32, 1))).astype(np.uint8)
STORED = {
    1: UPRIGHT,
    2: UPRIGHT[:, ::-1],
    3: UPRIGHT[::-1, ::-1],
    5: UPRIGHT.transpose(1, 0, 2),
    6: np.rot90(UPRIGHT),
    8: np.rot90(UPRIGHT, -1),
}


@pytest.mark.parametrize("orientation", STORED)
def test_exif_rotation_is_applied(orientation, tmp_path):
    exif = b"Exif\0\0II*\0" + struct.pack("<IHHHIII", 8, 1, 0x112, 3, 1, orientation, 0)
    jpeg = cv2.imencode(".jpg", np.ascontiguousarray(STORED[orientation]))[1].tobytes()
    path = tmp_path / "탁자 사진.JPG"
    path.write_bytes(jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:])
    assert cv2.absdiff(read_photo(path), UPRIGHT).mean() < 2


@pytest.mark.parametrize("suffix", [".png", ".webp", ".bmp", ".tif"])
def test_other_formats(suffix, tmp_path):
    path = tmp_path / f"table{suffix}"
    path.write_bytes(cv2.imencode(suffix, UPRIGHT)[1])
    assert cv2.absdiff(read_photo(path), UPRIGHT).mean() < 2


def test_a_small_file_of_a_huge_picture_is_refused(tmp_path):
    png = cv2.imencode(".png", UPRIGHT)[1].tobytes()
    header = b"IHDR" + struct.pack(">II", 15_000, 15_000) + png[24:29]
    (tmp_path / "huge.png").write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    with pytest.raises(SourceError, match="over 210 megapixels"):
        read_photo(tmp_path / "huge.png")


@pytest.mark.parametrize("content", [b"", b"not a photo"])
def test_what_is_no_photo_is_refused(content, tmp_path):
    (tmp_path / "table.jpg").write_bytes(content)
    with pytest.raises(SourceError, match="is not a photo"):
        read_photo(tmp_path / "table.jpg")


def test_a_missing_photo_is_named(tmp_path):
    with pytest.raises(SourceError, match=r"gone\.jpg cannot be read"):
        read_photo(tmp_path / "gone.jpg")
