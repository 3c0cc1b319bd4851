import json
from itertools import count
from pathlib import Path

import cv2
import numpy as np
import pytest

import vision.sources
from calibration.memory import recall, remember
from calibration.store import load_table
from tests.calibration.views import rendered
from vision.frame import Frame
from vision.mp4 import Mp4Writer

SAMPLE = Path(__file__).parents[2] / "sample_videos" / "round.mp4"
TRUE_DOORS = json.loads(SAMPLE.with_suffix(".truth.json").read_text())["doors"]


class Webcam:
    name, live = "Webcam 9000", True

    def __init__(self):
        self.picture, self.fps = rendered("glare", 1)[0], 15

    def __iter__(self):
        planes = Frame.from_bgr(0, self.picture)
        yield from (Frame(index / self.fps, planes.y, planes.u, planes.v) for index in count())


@pytest.fixture
def webcam(monkeypatch):
    camera = Webcam()
    monkeypatch.setattr(vision.sources, "open_source", lambda name: camera)
    return camera


def film(path, pictures, fps=10):
    with Mp4Writer(path, pictures[0].shape[1::-1], fps=fps, crf=18, preset="ultrafast") as writer:
        for index, picture in enumerate(pictures):
            writer.write(Frame.from_bgr(index / fps, picture))
    return path


@pytest.mark.parametrize("marks", [(), ("--marks", SAMPLE.with_suffix(".marks.json"))])
def test_calibrate_prints_the_doors_and_saves_the_table(tableref, tmp_path, data_folder, marks):
    said = tableref("calibrate", SAMPLE, *marks, "--out", tmp_path / "table.json", "--json").json
    assert len(said["doors"]) == len(load_table(tmp_path / "table.json").doors) == 7
    for true in TRUE_DOORS:
        assert any(
            door["fish"] == true["fish"] and door["px"] == pytest.approx(true["px"], abs=3) for door in said["doors"]
        )
    assert said["pawns"] == []
    assert not list(data_folder.iterdir())


def test_a_photo_with_a_preview(tableref, tmp_path):
    photo, preview, picture = tmp_path / "table.png", tmp_path / "found.png", rendered("glare", 1)[0]
    cv2.imwrite(str(photo), picture)
    run = tableref("calibrate", photo, "--preview", preview)
    assert "kitchen – gym, with fish" in run.out
    assert "Blue, Green, Red and Yellow" in run.out
    korean = tableref("calibrate", photo, "--out", out := tmp_path / "our-table.json", "--language", "ko").out
    assert "부엌 – 체육관, 물고기 문" in korean and f"{out}에 저장했습니다" in korean
    drawn = cv2.imread(str(preview))
    assert drawn.shape[1] > 1.4 * picture.shape[1]
    assert 0.01 < (drawn[:, :1280] != picture).mean() < 0.3
    assert "would replace" in tableref("calibrate", photo, "--preview", photo).err
    assert "left as it is" in tableref("calibrate", photo, "--out", photo).err
    assert (cv2.imread(str(photo)) == picture).all()


def test_a_dark_opening_is_passed_over(tableref, tmp_path):
    picture = rendered("glare", 1)[0]
    video = film(tmp_path / "late.mp4", [picture * 0] * 8 + [picture] * 12)
    assert len(tableref("calibrate", video, "--json").json["doors"]) == 7


def test_a_video_with_no_board(tableref, tmp_path):
    video = film(tmp_path / "wall.mp4", [np.full((240, 320, 3), 150, np.uint8)] * 12)
    run = tableref("calibrate", video, "--out", tmp_path / "table.json", "--json")
    assert (run.status, run.out) == (1, "")
    assert "No board in sight" in run.err
    assert not (tmp_path / "table.json").exists()
    said = tableref("check", video, "--json").json
    assert (said["size"], said["frames"], said["fps"]) == ([320, 240], 12, 10)
    assert said["advice"][0].startswith("No board in sight")


def test_a_camera_keeps_its_corrections_through_a_bump(tableref, webcam, data_folder):
    assert tableref("calibrate", "--json").status == 0
    table = recall(data_folder, webcam.name)
    doors = tuple(door.model_copy(update={"fish": True}) for door in table.doors)
    remember(data_folder, webcam.name, table.model_copy(update={"doors": doors}))
    webcam.picture = np.roll(webcam.picture, 15, axis=1)
    for door, said in zip(doors, tableref("calibrate", "--json").json["doors"], strict=True):
        assert said["fish"]
        assert said["px"] == pytest.approx(np.add(table.camera.to_px(door.middle_mm), (15, 0)), abs=1)
    assert sum(door["fish"] for door in tableref("calibrate", "--afresh", "--json").json["doors"]) == 3


def test_check_reports_the_rate_that_arrives(tableref, webcam):
    assert "Only 15 frames a second arrive" in tableref("check").out
    webcam.fps = 30
    assert "30.0 a second" in tableref("check").out
    assert "초당 30.0장" in tableref("check", "--language", "ko").out
