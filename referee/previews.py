"""The picture that a command's `--preview` saves."""

from pathlib import Path

import cv2

from calibration.camera import Picture
from referee.errors import RefereeError

SUFFIXES = (".png", ".jpg", ".jpeg")


def check_preview(path: Path, *others: Path | str | None) -> None:
    """Refuses a name that is no picture's, or is that of another file which the command reads or writes."""
    if path.suffix.lower() not in SUFFIXES:
        raise RefereeError(f"The preview cannot be saved as {path}. Give it a name that ends in .png or .jpg.")
    for other in (Path(other).expanduser() for other in others if other):
        if path.samefile(other) if path.exists() and other.exists() else path.resolve() == other.resolve():
            raise RefereeError(f"The preview would replace {other}. Give it another name.")


def save_preview(path: Path, picture: Picture) -> None:
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
