import json
import os

import pytest

from calibration.errors import CalibrationError
from calibration.memory import recall, remember, table_path
from calibration.store import MAX_BYTES, load_marks, load_table, save_table


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_an_editor_saves_them(table, marks, tmp_path, encoding):
    path = tmp_path / "표 1.json"
    for value, load in ((table, load_table), (marks, load_marks)):
        path.write_text(value.model_dump_json(indent=2), encoding=encoding, newline="\r\n")
        assert load(path) == value


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda content: json.dumps(content)[:300], "not JSON"),
        (lambda content: "[" * 100_000, "damaged"),
        (lambda content: " " * MAX_BYTES + "{}", "too large"),
        (lambda content: '{"name": "my thesis"}', "not a tableref table"),
        (lambda content: "[]", "not a tableref table"),
        (lambda content: json.dumps(content | {"version": 2}), "newer tableref"),
        (lambda content: json.dumps(content | {"rooms": content["rooms"][:2]}), "two of the table's rooms"),
        (lambda content: json.dumps(content | {"wall_height_mm": float("nan")}), "wall_height_mm"),
        (lambda content: json.dumps(content | {"camera": content["camera"] | {"focal_px": 0}}), "lens"),
    ],
)
def test_an_unsound_file_is_named_and_never_overwritten(table, tmp_path, spoil, complaint):
    path, text = tmp_path / "table.json", spoil(table.model_dump(mode="json"))
    path.write_text(text)
    with pytest.raises(CalibrationError, match=complaint):
        load_table(path)
    with pytest.raises(CalibrationError, match="left as it is"):
        save_table(table, path)
    assert path.read_text() == text


def test_a_failed_save_leaves_the_old_table(table, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "table.json"
    save_table(table, path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(CalibrationError, match="No space left"):
        save_table(table.model_copy(update={"confidence": 0.1}), path)
    assert load_table(path) == table
    assert list(tmp_path.iterdir()) == [path]


def test_marks_with_a_part_missing(marks, tmp_path):
    path = tmp_path / "marks.json"
    with pytest.raises(CalibrationError, match="Cannot read the marks file"):
        load_marks(path)
    path.write_text(marks.model_dump_json(exclude={"start"}))
    with pytest.raises(CalibrationError, match="start"):
        load_marks(path)


def test_each_camera_has_its_own_table(table, tmp_path):
    names = ["../Cam: 1", "cam 1", "웹캠", "카메라"]
    for index, name in enumerate(names):
        assert recall(tmp_path, name) is None
        remember(tmp_path, name, table.model_copy(update={"confidence": index / 10}))
    assert [recall(tmp_path, name).confidence for name in names] == [0, 0.1, 0.2, 0.3]
    assert len(list((tmp_path / "tables").iterdir())) == len(names)
    table_path(tmp_path, "cam 1").write_text("{")
    with pytest.raises(CalibrationError, match="delete that file"):
        recall(tmp_path, "cam 1")
