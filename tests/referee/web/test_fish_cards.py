"""Adding up real fish cards under the camera, in Chromium."""

from random import Random

import numpy as np
from playwright.sync_api import expect

from referee.live.desk import Desk
from referee.live.eye import Eye
from referee.live.session import Session
from referee.web.live import live_app
from sample_videos.simulator.geier.designs import Edition
from sample_videos.simulator.geier.scene import Camera, Lying, lay
from sample_videos.simulator.geier.typeface import held_out_fonts
from tests.referee.playing import Playing
from tests.referee.web.test_live import press
from vision.cards.card import Face
from vision.frame import Frame


def laid_out(*values):
    edition = Edition(1, held_out_fonts())
    cards = [Lying(edition.front(Face("fish", value)), place - 1.5, 0, 0) for place, value in enumerate(values)]
    picture, *_ = lay(np.full((300, 800, 3), 90, np.uint8), Camera(Random(0), (800, 300), 160, tilt_deg=0), cards)
    return Frame.from_bgr(0, picture)


def test_each_players_cards_are_added_up_and_their_count_is_checked(served, visit, tmp_path):
    game = Playing(("red", "blue"))
    for _ in range(4):
        game.act("end_round")
    eye = Eye(Session(game.match), None, None, tmp_path)
    eye.status["camera"]["state"] = "on"
    with live_app(Desk(eye, [])) as app:
        page = visit(served(app))

        def count(*values):
            eye.frame = laid_out(*values)
            press(page, "under the camera")
            expect(page.locator("dialog .fish-card")).to_have_count(len(values))

        press(page, "Red · Card values")
        count(1, 3, 2)
        expect(page.get_by_role("button", name="Save")).to_be_disabled()
        count(1, 3, 2, 3)
        press(page, "Save")
        press(page, "Blue · Card values")
        count(2, 2, 1, 1)
        press(page, "Save")
        expect(page.locator("h1")).to_have_text("Red wins with 9 points")
