from random import Random

import cv2
import numpy as np
import pytest

from referee.card_list import print_table
from sample_videos.simulator.geier.designs import Edition
from sample_videos.simulator.geier.scene import Camera, Lying, lay
from sample_videos.simulator.geier.typeface import held_out_fonts
from vision.cards.card import Card, Face
from vision.photo import read_photo


@pytest.fixture
def photo(tmp_path):
    edition, faces = Edition(1, held_out_fonts()), [Face("bid", 6, "blue"), Face("prize", -3), Face("fish", 2)]
    cards = [Lying(edition.front(face), n - 1, 0, 0) for n, face in enumerate(faces)]
    picture, *_ = lay(np.full((300, 600, 3), 90, np.uint8), Camera(Random(0), (600, 300), 160, tilt_deg=0), cards)
    path = tmp_path / "카드 1.jpg"
    path.write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    return path


def test_json_follows_the_contract(tableref, photo):
    cards = sorted(tableref("cards", photo, "--json").json["cards"], key=lambda card: card["px"])
    assert [card.pop("px")[0] for card in cards] == pytest.approx([140, 300, 460], abs=8)
    assert cards == [
        {"kind": "bid", "colour": "blue", "value": 6, "sure": True},
        {"kind": "prize", "value": -3, "sure": True},
        {"kind": "fish", "value": 2, "sure": True},
    ]


def test_people_get_a_table_and_a_marked_picture(tableref, photo):
    run = tableref("cards", photo, "--preview", preview := photo.with_suffix(".png"))
    assert all(words in " ".join(run.out.split()) for words in ("Blue bid 6", "Prize -3", "Fish cards: 1, worth 2."))
    assert 0 < (read_photo(preview) != read_photo(photo)).any(axis=2).mean() < 0.2


@pytest.mark.parametrize(("language", "words"), [("en", "unsure: or Red bid 9"), ("ko", "불확실: 빨강 카드 9일 수도")])
def test_a_doubtful_card_names_what_else_it_may_be(capsys, language, words):
    six, nine = Face("bid", 6, "red"), Face("bid", 9, "red")
    print_table([Card(six, (10, 10), 30, {six: 0.6, nine: 0.4})], language)
    assert words in capsys.readouterr().out


def test_a_photo_with_no_cards_says_so(tableref, tmp_path):
    cv2.imwrite(blank := str(tmp_path / "blank.png"), np.zeros((100, 100), np.uint8))
    assert tableref("cards", blank, "--json").json == {"cards": []}
    assert "No face-up card" in tableref("cards", blank).out


def test_the_preview_never_replaces_the_photo(tableref, photo):
    before = photo.read_bytes()
    run = tableref("cards", photo, "--preview", photo)
    assert (run.status, photo.read_bytes()) == (1, before)
    assert "would replace" in run.err


def test_a_file_that_is_no_photo_is_refused(tableref, tmp_path):
    (notes := tmp_path / "notes.jpg").write_text("not a picture")
    run = tableref("cards", notes)
    assert run.status == 1
    assert "notes.jpg" in run.err
