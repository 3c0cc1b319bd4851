"""One way to open whatever a user names as SOURCE."""

import re
from collections.abc import Generator
from pathlib import Path
from typing import Protocol

from vision import photo, video
from vision.frame import Frame
from vision.sources.stream import Stream
from vision.sources.webcam import find_webcam


class Source(Protocol):
    """Each iteration connects afresh, counts time from its first frame, and lets go when it is closed."""

    name: str  # never holds a password, so it may be shown and stored
    live: bool  # if so it has no end, and raises `Trouble` when it fails

    def __iter__(self) -> Generator[Frame, None, None]: ...


class Clip(video.Video):
    live = False

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.name = path.name


class Photo:
    """A source of one frame."""

    live = False

    def __init__(self, path: Path) -> None:
        self.name, self.picture = path.name, photo.read_photo(path)

    def __iter__(self) -> Generator[Frame, None, None]:
        yield Frame.from_bgr(0.0, self.picture)


def open_source(name: str | None) -> Source:
    """A stream's address, a file, or a camera's name or number; None is the likeliest camera."""
    if name is None:
        return find_webcam(None)
    name = name.strip().strip('"')
    if "://" in name or re.match(r"(.*@)?\d+(\.\d+){3}[:/]", name):
        return Stream(name)
    path = Path(name).expanduser()
    if not name.startswith("/dev/") and (path.exists() or path.suffix.lower() in photo.SUFFIXES | video.SUFFIXES):
        return Photo(path) if photo.is_photo(path) else Clip(path)
    return find_webcam(name)
