"""The table screen and phones in Chromium."""

import re
import subprocess
import sys
import time
from contextlib import contextmanager
from random import Random

import httpx
import numpy as np
from playwright.sync_api import expect

from referee.commands.demo import SAMPLE
from referee.journal import Journal
from referee.live.desk import Desk
from referee.live.eye import Eye
from referee.live.session import Session
from referee.web.live import live_app
from sample_videos.simulator.geier.designs import Edition
from sample_videos.simulator.geier.scene import Camera, Lying, lay
from sample_videos.simulator.geier.typeface import held_out_fonts
from tests.phone_camera import PhoneCamera, Rtsp, h264
from tests.referee.playing import Playing
from vision.cards.card import Face
from vision.frame import Frame

# Phones come in on loopback too, and the stream may rush and pause as the test pleases.
TABLEREF = """
from referee import cli
from referee.web import invitation, server
from vision.sources import feed, stream
invitation.lan_addresses = lambda: ["127.0.0.1"]
server.has_browser = lambda: False
feed.BEHIND_S = feed.SILENT_S = stream.TIMEOUT_S = 600
cli.main()
"""
STUCK, KEY_FRAME = 500, 750  # frames at which Red rests in a door, and Blue has taken a fish
LISTEN = """() => {
  window.heard = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => [{ lang: "en-US", localService: false }, { lang: "en-GB", localService: true }];
  speechSynthesis.speak = (utterance) => heard.push([utterance.text, utterance.voice.localService]);
}"""


@contextmanager
def running(camera):
    """`tableref live` until it is killed with no warning."""
    viewer = camera.viewer
    command = [sys.executable, "-c", TABLEREF, "live", "--source", f"rtsp://min:secret@{camera.place}/live"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = next(found[0] for line in process.stderr if (found := re.search(r"http://\S+", line)))
            while camera.viewer is viewer and process.poll() is None:
                time.sleep(0.02)
            yield url
        finally:
            process.kill()


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def seat_players(table, *colours, deck="real"):
    press(table, "Players")
    for colour in colours:
        table.locator(f"[data-seat={colour}]").click()
    table.get_by_label("Blue: Name").fill("<i>Mina")
    table.locator(f"[value={deck}]").check()
    press(table, "Save")
    expect(table.locator("dialog")).to_have_count(0)


def join(table, visit, name, **options):
    press(table, "Invite phones")
    phone = visit(table.locator("dialog code").inner_text(), phone=True, **options)
    press(phone, name)
    expect(table.get_by_text("Free the seat")).to_be_visible()
    table.keyboard.press("Escape")
    return phone


def test_a_round_from_a_stream_with_an_overruled_call_a_phone_and_a_restart(visit, data_folder, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(data_folder))
    pictures = h264(SAMPLE)
    with PhoneCamera(Rtsp) as camera:
        with running(camera) as url:
            table = visit(url)
            table.evaluate(LISTEN)
            seat_players(table, "yellow", "blue", "red", "green", deck="virtual")
            phone = join(table, visit, "<i>Mina")
            camera.send(*pictures[:STUCK])
            expect(table.locator(".board .target[data-colour=red]")).to_have_count(2)
            expect(table.locator(".board .trail")).to_have_count(1)
            expect(table.locator(".again video")).to_have_js_property("videoWidth", 1280)
            camera.send(*pictures[STUCK:KEY_FRAME])
            expect(table.locator(".cards")).to_have_text(["0", "1", "0", "0"])
            expect(phone.locator(".fish-card")).to_have_count(1)
            expect(table.locator(".fish-card")).to_have_count(0)
            assert any(text.startswith("<i>Mina takes") and local for text, local in table.evaluate("heard"))

            press(table, re.compile("<i>Mina passes.*takes a fish"))
            press(table, "It did not happen")
            expect(phone.locator(".fish-card")).to_have_count(0)
        expect(phone.get_by_text("Reconnecting")).to_be_visible()

        with running(camera) as url:
            table.goto(url)
            press(table, "Resume it")
            expect(table.locator("h1")).to_have_text("Red's turn")
            camera.send(*pictures[KEY_FRAME:])
            expect(table.locator(".round")).to_have_text("Round 2 of 4")
            expect(table.locator(".cards")).to_have_text(["1", "2", "4", "2"])
            expect(phone.locator(".fish-card")).to_have_count(2)
            assert "secret" not in table.content()
    assert not any(b"secret" in path.read_bytes() for path in data_folder.rglob("*.*"))


def test_a_whole_game_by_buttons_with_a_real_deck(screen):
    table = screen(Session(Playing(journal=Journal("icecool")).match))
    seat_players(table, "red", "blue")
    for round_, (catcher, runner) in enumerate(2 * [("red", "blue"), ("blue", "red")], 1):
        expect(table.locator(".round")).to_have_text(f"Round {round_} of 4")
        table.locator(f"[data-flick={runner}]").click()
        expect(table.locator(f".turn[data-player={catcher}]")).to_be_visible()
        for door in (1, 2):
            table.locator(f"[data-add='pass {runner} {door}']").click()
            expect(table.locator(f"[data-add='pass {runner} {door}']")).to_be_disabled()
        if round_ == 1:
            press(table, "Skate")
            expect(table.locator("h1")).to_have_text("<i>Mina's turn")
            press(table, "Undo")
            press(table, "Undo this")
            expect(table.locator("h1")).to_have_text("Red's turn")
        table.locator(f"[data-add='pass {runner} 6']").click()
    expect(table.locator(".cards")).to_have_text(["10", "10"])
    for colour, value in ("red", "2"), ("blue", "3"):
        table.locator(f"[data-player={colour}]").click()
        for _ in range(10):
            table.get_by_role("button", name=value, exact=True).click()
        press(table, "Save")
    expect(table.locator(".score")).to_have_text(["20", "30"])
    expect(table.locator(".winner")).to_contain_text("<i>Mina")


def test_a_phone_answers_in_korean_and_keeps_its_seat_and_strangers_see_nothing(screen, visit):
    playing = Playing(("yellow", "blue", "red"))
    playing.set_up("yellow")
    session = Session(playing.match)
    table = screen(session)
    phone = join(table, visit, "파랑", locale="ko")
    expect(phone.locator(".placings .good")).to_contain_text("노랑")
    phone.goto("about:blank")
    with session.lock:
        session.announce(lines=playing.flick("blue", 1, sure=False))
    expect(table.locator(".question")).to_contain_text("Did Blue pass")
    expect(table.locator(".cards")).to_have_text(["0", "1", "0"])
    phone.go_back()
    press(phone, "아니요")
    expect(table.locator(".question")).to_have_count(0)
    expect(table.locator(".cards")).to_have_text(["0", "0", "0"])

    entrance, token = phone.url.split("?")
    with httpx.Client(trust_env=False, timeout=60) as guest:
        for path in "", f"api/picture?{token}", f"api/history?{token}":
            assert guest.get(entrance + path).status_code == 403


def test_an_early_call_is_overruled_and_the_camera_counts_the_cards(served, visit, tmp_path):
    playing = Playing(("red", "blue"))
    playing.set_up("red")
    playing.flick("blue", 1)
    for _ in range(4):
        playing.flicks("red", "blue")
    for _ in range(4):
        playing.act("end_round")
    edition = Edition(1, held_out_fonts())
    cards = [Lying(edition.front(Face("fish", value)), n - 1.5, 0, 0) for n, value in enumerate((3, 2, 2, 3))]
    picture, *_ = lay(np.full((300, 800, 3), 90, np.uint8), Camera(Random(0), (800, 300), 160, tilt_deg=0), cards)
    eye = Eye(Session(playing.match), None, None, tmp_path)
    eye.frame, eye.status["camera"]["state"] = Frame.from_bgr(0.0, picture), "on"

    with live_app(Desk(eye, [])) as app:
        table = visit(served(app))
        expect(table.locator(".cards")).to_have_text(["4", "5"])
        press(table, "All calls")
        table.locator(".history [data-kind=pass] .overrule").click()
        expect(table.locator(".cards")).to_have_text(["4", "4"])
        table.keyboard.press("Escape")
        press(table, "Blue · Card values")
        press(table, "Read them under the camera")
        press(table, "Save")
        expect(table.locator(".score")).to_have_text(["?", "10"])
