"""The picture that a command's `--preview` saves."""

from pathlib import Path

import cv2

from calibration.camera import Picture
from referee.errors import RefereeError

SUFFIXES = (".png", ".jpg", ".jpeg")


def check_preview(path: Path, *others: Path | str | None) -> None:
    """Refuses a name that is no picture's, or is that of another file which the command reads or writes."""
    if path.suffix.lower() not in SUFFIXES:
        raise RefereeError(
            f"The preview cannot be saved as {path}. Give it a name that ends in .png or .jpg.",
            f"미리보기를 {path}에 저장할 수 없습니다. .png나 .jpg로 끝나는 이름을 주세요.",
        )
    for other in (Path(other).expanduser() for other in others if other):
        if path.samefile(other) if path.exists() and other.exists() else path.resolve() == other.resolve():
            raise RefereeError(
                f"The preview would replace {other}. Give it another name.",
                f"미리보기가 {other} 파일을 덮어쓰게 됩니다. 다른 이름을 주세요.",
            )


def save_preview(path: Path, picture: Picture) -> None:
    path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
