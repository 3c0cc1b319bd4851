"""The calibration page in Chromium, behind the real command."""

import json
import queue
import threading
from pathlib import Path

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from calibration.memory import recall, table_path
from calibration.pawns import find_pawns
from calibration.store import load_table
from referee.cli import main
from referee.setting_up import look_at
from referee.web import calibrate
from tests.phone_camera import Mjpeg, PhoneCamera
from vision.sources import open_source

CLIP = Path(__file__).parents[3] / "sample_videos" / "clips" / "drill-hard-calls-1.mp4"
MARKS = json.loads(CLIP.with_suffix(".marks.json").read_text())
TRUTH = json.loads(CLIP.with_suffix(".truth.json").read_text())


@pytest.fixture(scope="module")
def found():
    return look_at(open_source(str(CLIP)))


@pytest.fixture
def photo(found, tmp_path):
    cv2.imwrite(tmp_path / "board.png", found.picture)
    return tmp_path / "board.png"


class Calibrating:
    """`tableref calibrate` on a thread, and its page."""

    def __init__(self, page, command, out):
        self.page, self.command, self.out = page, command, out

    def on_screen(self, px):
        place = (
            "([x, y]) => new DOMPoint(x, y).matrixTransform(document.querySelector('.editor').getScreenCTM()).toJSON()"
        )
        point = self.page.evaluate(place, list(map(float, px)))
        return point["x"], point["y"]

    def click(self, *points):
        for px in points:
            expect(self.page.locator(".editor.picking")).to_be_visible()
            self.page.mouse.click(*self.on_screen(px))

    def drag(self, start, end):
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=3)
        expect(self.page.locator(".magnifier")).to_be_visible()
        self.page.mouse.up()

    def save(self):
        self.page.click("#accept")
        expect(self.page.locator(".saved")).to_be_visible()
        self.command.join(60)
        assert not self.command.is_alive()
        return self.out and load_table(self.out)


@pytest.fixture
def calibrating(visit, monkeypatch, tmp_path):
    addresses, benches = queue.SimpleQueue(), []
    workbench = calibrate.Workbench
    monkeypatch.setattr(calibrate, "show", lambda url, language: addresses.put(url))
    monkeypatch.setattr(calibrate, "Workbench", lambda *parts: benches.append(workbench(*parts)) or benches[-1])

    def run(words):
        with pytest.raises(SystemExit):
            main(words)

    def start(source, out=tmp_path / "table.json", **browser):
        words = ["calibrate", str(source), *(("--page", "--out", str(out)) if out else ())]
        commands.append(threading.Thread(target=run, args=(words,), daemon=True))
        commands[-1].start()
        page = visit(addresses.get(timeout=60), **browser)
        expect(page.locator("#accept")).to_be_visible()
        return Calibrating(page, commands[-1], out)

    commands = []
    yield start
    for bench, command in zip(benches, commands, strict=True):
        bench.finished = True
        command.join(60)


def rim_px(table, places_mm):
    return table.camera.to_px(places_mm, table.wall_height_mm)


def jambs_px(table):
    return np.array([rim_px(table, door.jambs_mm) for door in table.doors])


def misses_px(table):
    """From each true door to the nearest of the table's."""
    ours = table.camera.to_px([door.middle_mm for door in table.doors])
    return np.array([np.linalg.norm(ours - door["px"], axis=1).min() for door in TRUTH["doors"]])


def test_one_click_accepts_what_was_found(calibrating, photo, data_folder):
    tool = calibrating(photo, out=None)
    expect(tool.page.locator("#verdict")).to_contain_text("5 rooms, 7 doors, 3 with fish")
    expect(tool.page.locator("#advice")).to_contain_text("tilt")
    assert tool.page.locator("#top img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 500
    tool.out = table_path(data_folder, f"{photo.name} {photo.resolve()}")
    assert misses_px(tool.save()).max() < 3
    expect(tool.page.locator(".saved")).to_contain_text(str(tool.out))


def test_a_dragged_door_is_saved_where_it_was_dropped(calibrating, photo):
    before = look_at(open_source(str(photo))).table
    tool, wanted = calibrating(photo), jambs_px(before)
    along = (wanted[2, 1] - wanted[2, 0]) / 4
    tool.drag(wanted[2].mean(0), wanted[2].mean(0) + along)
    wanted[2] += along
    tool.drag(wanted[2, 1], wanted[2, 1] + along)
    wanted[2, 1] += along
    tool.page.click("#fishDoor")
    after = tool.save()
    np.testing.assert_allclose(jambs_px(after), wanted, atol=1)
    assert [a.fish != b.fish for a, b in zip(before.doors, after.doors, strict=True)] == [k == 2 for k in range(7)]


def test_a_finger_drags_a_door_on_a_phone_in_korean(calibrating, photo):
    before = jambs_px(look_at(open_source(str(photo))).table)
    tool = calibrating(photo, phone=True, locale="ko")
    expect(tool.page.locator("#verdict")).to_contain_text("문 7개")
    assert tool.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    start, along = before[0].mean(0), (before[0, 1] - before[0, 0]) / 2
    screen = tool.page.context.new_cdp_session(tool.page)
    for kind, share in ("touchStart", 0), ("touchMove", 0.9), ("touchMove", 1):
        x, y = tool.on_screen(start + share * along)
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(tool.page.locator(".magnifier")).to_be_visible()
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    np.testing.assert_allclose(jambs_px(tool.save())[0], before[0] + along, atol=2)


def test_the_keyboard_moves_a_wall(calibrating, photo):
    before = look_at(open_source(str(photo))).table
    rims = np.array([rim_px(before, room.corners_mm) for room in before.rooms])
    room = rims[..., 0].min(1).argmin()
    corners = rims[room, :, 0].argsort()[:2]
    tool = calibrating(photo)
    tool.page.press(f"#room-{room}", "Enter")
    for corner in corners:
        tool.page.press(f"#room-{room}-rim-{corner}", "Shift+ArrowLeft")
    expect(tool.page.locator(".magnifier")).to_be_visible()
    after = tool.save()
    moved = np.sort(rim_px(after, after.rooms[room].corners_mm)[:, 0])[:2] - rims[room, corners, 0]
    assert moved == pytest.approx([-10, -10], abs=2)


def test_marks_that_make_no_sense_cannot_be_saved_until_undone(calibrating, photo, found):
    tool = calibrating(photo)
    tool.drag(jambs_px(found.table)[0].mean(0), found.table.camera.to_px(found.table.start_mm))
    expect(tool.page.locator("#complaint")).to_contain_text("not on a wall")
    expect(tool.page.locator("#accept")).to_be_disabled()
    tool.page.click("#language")
    expect(tool.page.locator("#complaint")).to_contain_text("벽")
    tool.page.click("#undo")
    assert misses_px(tool.save()).max() < 3


def test_rooms_and_doors_are_removed_added_and_named(calibrating, photo):
    tool, lounge = calibrating(photo), next(room for room in MARKS["rooms"] if room["number"] == 5)
    tool.page.mouse.click(*tool.on_screen(np.mean(lounge["rim"], axis=0)))
    tool.page.click("#remove")
    expect(tool.page.locator("#verdict")).to_contain_text("4 rooms, 4 doors")
    tool.page.click("#addRoom")
    tool.click(*lounge["rim"])
    tool.page.click("#isKitchen")
    for door in MARKS["doors"][4:]:
        tool.page.click("#addDoor")
        tool.click(np.mean(door["rim"], axis=0))
    expect(tool.page.locator("#verdict")).to_contain_text("5 rooms, 7 doors")
    table = tool.save()
    assert misses_px(table).max() < 4
    assert table.room(2).name == "kitchen"
    assert table.room(2).outline.area == min(room.outline.area for room in table.rooms)


def test_a_click_teaches_a_pawn_of_another_colour(calibrating, photo, found):
    place = find_pawns(found.table, found.picture)["green"]
    x, y = found.table.camera.to_px(place, 10).astype(int)
    picture = found.picture.copy()
    patch = picture[y - 22 : y + 22, x - 22 : x + 22]
    green = patch[..., 1].astype(int) > patch[..., 0].astype(int) + 10
    patch[green] = patch[green][:, [1, 2, 1]]
    cv2.imwrite(photo, picture)
    tool = calibrating(photo)
    tool.page.click("#teach")
    tool.click((x, y))
    tool.page.get_by_role("button", name="Purple").click()
    expect(tool.page.locator("#verdict")).to_contain_text("Purple")
    tool.page.click("#snap")  # which must not forget it
    assert find_pawns(tool.save(), picture)["purple"] == pytest.approx(place, abs=4)


@pytest.fixture
def grey_photo(photo, found):
    """With no red lines to find."""
    cv2.imwrite(photo, cv2.cvtColor(found.picture, cv2.COLOR_BGR2GRAY))
    return photo


def test_four_clicks_mark_a_school_that_was_not_found(calibrating, grey_photo):
    tool = calibrating(grey_photo)
    expect(tool.page.locator("#accept")).to_be_disabled()
    expect(tool.page.locator("#advice")).to_contain_text("No board in sight")
    tool.page.click("#markStandard")
    rims = {room["number"]: room["rim"] for room in MARKS["rooms"]}
    tool.click(rims[1][3], rims[3][0], rims[2][1], rims[4][2])
    assert misses_px(tool.save()).max() < 12


def test_any_layout_can_be_marked_room_by_room(calibrating, grey_photo):
    tool, (classroom, _, canteen, *_) = calibrating(grey_photo), MARKS["rooms"]
    tool.page.click("#markOther")
    tool.click(*classroom["rim"], *classroom["red_line"], MARKS["start"])
    tool.click(*canteen["rim"], *canteen["red_line"], *MARKS["doors"][0]["rim"])
    table = tool.save()
    assert (len(table.rooms), len(table.doors)) == (2, 1)
    assert misses_px(table)[0] < 4


def test_a_door_lights_up_when_a_pawn_passes_it(calibrating, found):
    tool = calibrating(CLIP)
    tool.page.click("#practise")
    expect(tool.page.locator(".editor .door.lit").first).to_be_attached()
    lit = tool.page.locator(".editor .door").evaluate_all("doors => doors.map(door => door.matches('.lit'))")
    first = next(event for shot in TRUTH["shots"] for event in shot["events"] if event["kind"] == "pass")
    ours = found.table.camera.to_px([door.middle_mm for door in found.table.doors])
    assert lit[np.linalg.norm(ours - TRUTH["doors"][first["door"]]["px"], axis=1).argmin()]
    tool.page.click("#endLap")
    expect(tool.page.locator("#door-0")).to_be_attached()


def test_a_table_that_cannot_be_saved_is_not_lost(calibrating, photo):
    tool = calibrating(photo)
    tool.out.write_text("my notes")
    tool.page.click("#accept")
    expect(tool.page.locator(".toast")).to_contain_text("left as it is")
    assert tool.out.read_text() == "my notes"
    tool.out.unlink()
    assert len(tool.save().doors) == 7


def test_a_camera_is_watched_until_it_shows_the_board_which_is_then_remembered(
    calibrating, found, data_folder, monkeypatch
):
    monkeypatch.setattr("referee.setting_up.CAMERA_PATIENCE_S", 0)
    view, over = [np.zeros_like(found.picture)], threading.Event()

    def film():
        while not over.wait(0.1):
            if camera.outbox.empty():
                camera.send(view[0])

    with PhoneCamera(Mjpeg) as camera:
        threading.Thread(target=film, daemon=True).start()
        try:
            tool = calibrating(f"http://{camera.place}/video", out=None)
            expect(tool.page.locator("#prompt")).to_contain_text("Looking for the board")
            view[0] = found.picture
            expect(tool.page.locator("#verdict")).to_contain_text("7 doors")
            expect(tool.page.locator("#advice")).to_contain_text("frames a second arrive")
            tool.save()
        finally:
            over.set()
    assert misses_px(recall(data_folder, f"http://{camera.place}")).max() < 3
