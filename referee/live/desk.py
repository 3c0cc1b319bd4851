"""What the table screen can ask of the camera: its picture, another camera, a saved call, a count of cards."""

import json
import shutil
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

import cv2

from calibration.camera import Picture
from calibration.wording import cause_of
from referee.folders import data_folder
from referee.live.eye import Eye
from referee.match import Json
from rules.errors import RuleError
from rules.wording import Phrase
from vision.frame import Frame
from vision.sources.stream import Stream
from vision.sources.webcam import Webcam, webcams

PICTURE_ROWS = 720
THUMBNAIL_ROWS = 240


class Refusal(Phrase):
    NO_TAKE = "Only the last few flicks are kept on video", "최근 몇 번의 튕기기만 영상으로 남아 있습니다"
    NOT_WRITTEN = "The call could not be saved ({cause})", "판정을 저장하지 못했습니다({cause})"
    NO_CARDS = (
        "The camera sees no fish cards. Lay them face up, side by side",
        "카메라에 물고기 카드가 보이지 않습니다. 앞면이 보이게 나란히 놓으세요",
    )


class Desk:
    def __init__(self, eye: Eye, cameras: list[Webcam]) -> None:
        """Looks through each of several cameras, so call it on the main thread."""
        self.eye = eye
        self._glimpses = {camera.name: camera.glimpse() for camera in cameras} if len(cameras) > 1 else {}
        self._listed: list[str] = []
        self._undecided = bool(self._glimpses)

    def act(self, request: Json) -> object:
        """Anything that is not about the camera goes to the session. Raises RuleError or SourceError to refuse."""
        match request:
            case {"type": "cameras"}:
                self._listed = [camera.name for camera in webcams()]
                return {"names": self._listed, "undecided": self._undecided}
            case {"type": "camera", "name": str(name)}:
                self._undecided = False
                if self.eye.source is None or self.eye.source.name != name:
                    self.eye.source = Webcam(name)
            case {"type": "camera", "address": str(address)}:
                self.eye.source = Stream(address.strip())
            case {"type": "camera"}:
                self.eye.source = None
            case {"type": "save_call", "t": int(t) | float(t)}:
                return str(self._save_call(t))
            case {"type": "read_cards"}:
                return self._read_fish_cards()
            case _:
                self.eye.session.act(request)
        return None

    def picture(self, box: list[int]) -> bytes | None:
        """The newest frame as a JPEG, or the part of it at left, top, width and height."""
        if (frame := self.eye.frame) is None:
            return None
        left, top, width, height = (number // 2 for number in box or (0, 0, *frame.size))
        u, v = (plane[top : top + height, left : left + width] for plane in (frame.u, frame.v))
        y = frame.y[2 * top : 2 * (top + height), 2 * left : 2 * (left + width)]
        return _jpeg(Frame(0.0, _within(y, PICTURE_ROWS), u, v).bgr()) if y.size else None

    def thumbnail(self, number: int) -> bytes | None:
        name = self._listed[number] if 0 <= number < len(self._listed) else None
        if self.eye.source and self.eye.source.name == name and self.eye.frame:
            return self.picture([])
        glimpse = self._glimpses.get(name or "")
        return None if glimpse is None else _jpeg(_within(glimpse, THUMBNAIL_ROWS))

    def _save_call(self, t: float) -> Path:
        """A folder with the clip, and what the referee knew and said, on the clip's own clock."""
        status, session = self.eye.status, self.eye.session
        take = next((take for take in status["takes"] if take["from"] <= t <= take["to"]), None)
        if take is None:
            raise RuleError(Refusal.NO_TAKE())
        with session.lock:
            lines = [line for line in session.match.lines() if take["from"] <= line.t <= take["to"]]
            calls = [line.show("en", {}) | {"t": round(line.t - take["from"], 3)} for line in lines]
        report = {"format": "tableref-calls", "version": 1, "tableref": version("tableref"), "calls": calls}
        folder = data_folder() / "calls" / f"{datetime.now():%Y-%m-%d-%H%M%S}-{take['name'][:4]}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.eye.folder / take["name"], folder / "clip.mp4")
            for name, content in ("table.json", status["scene"].get("table")), ("calls.json", report):
                (folder / name).write_text(json.dumps(content, indent=1), encoding="utf-8")
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise RuleError(Refusal.NOT_WRITTEN(cause=cause_of(error))) from error
        return folder

    def _read_fish_cards(self) -> Json:
        from vision.cards.reader import read_cards

        frame = self.eye.frame
        cards = [card for card in read_cards(frame.bgr()) if card.kind == "fish"] if frame else []
        if not cards:
            raise RuleError(Refusal.NO_CARDS())
        return {"values": sorted(card.value for card in cards), "sure": all(card.sure for card in cards)}


def _within(picture: Picture, rows: int) -> Picture:
    if len(picture) <= rows:
        return picture
    return cv2.resize(picture, (max(1, picture.shape[1] * rows // len(picture)), rows)).astype("uint8", copy=False)


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()
