"""The reader on drawn cards, in fonts and from seeds that it was not trained on."""

import math
from collections import Counter
from random import Random

import numpy as np
import pytest

from sample_videos.simulator.geier.designs import Edition
from sample_videos.simulator.geier.photos import marked, photo
from sample_videos.simulator.geier.scene import Camera, Lying, lay
from sample_videos.simulator.geier.typeface import held_out_fonts
from vision.cards.card import FACES, Face
from vision.cards.networks import FINDER, READER
from vision.cards.reader import read_cards

FONTS = held_out_fonts()
EDITION = Edition(1, FONTS)


def pictured(cards, card_px=120, size=(400, 300)):
    table = np.full((size[1], size[0], 3), (70, 100, 140), np.uint8)
    return lay(table, Camera(Random(0), size, card_px, tilt_deg=0), cards)[:2]


def names(picture):
    return sorted(card.name for card in read_cards(picture))


def test_every_face_is_read_where_it_lies():
    cards = [Lying(EDITION.front(face), 1.2 * (n % 12) - 6.6, 1.2 * (n // 12) - 4.2, n) for n, face in enumerate(FACES)]
    picture, numerals = pictured(cards, card_px=90, size=(1340, 900))
    found = {card.face: card for card in read_cards(picture)}
    assert set(found) == set(FACES)
    assert all(math.dist(found[face].px, pose[:2]) < 0.2 * pose.height for face, pose, *_ in numerals)


def test_strewn_cards_of_many_editions_are_read():
    tally = Counter()
    for seed in range(30):
        picture, numerals, _ = photo(Random(seed), FONTS, (640, 480), 70 + 4 * seed)
        tally += marked(read_cards(picture), numerals)
    assert tally["cards"] > 300
    assert tally["right"] >= 0.985 * tally["cards"]
    assert tally["wrong and sure"] <= 2


@pytest.mark.parametrize("value", [6, 9])
@pytest.mark.parametrize("degrees", [0, 70, 180, 225])
def test_the_underline_tells_six_from_nine(value, degrees):
    picture, _ = pictured([Lying(EDITION.front(Face("bid", value, "red")), 0, 0, math.radians(degrees))])
    assert names(picture) == [f"red {value}"]


@pytest.mark.parametrize("card_px", [70, 300, 1200])
def test_a_card_is_read_once_at_any_size(card_px):
    card = Lying(EDITION.front(Face("bid", 12, "green")), 0, 0, 0.3)
    assert names(pictured([card], card_px, (2 * card_px, 3 * card_px // 2))[0]) == ["green 12"]


@pytest.mark.parametrize("shift", [0.02, 0.18, 0.32])
def test_covered_numerals_and_their_corner_indices_are_passed_over(shift):
    under, over = (EDITION.front(Face("bid", value, "blue")) for value in (14, 5))
    assert names(pictured([Lying(under, 0, 0, 0), Lying(over, shift, 0, 0)], card_px=220)[0]) == ["blue 5"]


def test_backs_are_passed_over():
    backs = [Lying(EDITION.back(colour), n - 1, 0, n) for n, colour in enumerate(["blue", "yellow", None])]
    assert names(pictured(backs)[0]) == []


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (47, 47), (480, 640)])
def test_blank_and_noisy_pictures_hold_no_card(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert names(noise) == names(noise * 0) == []


def test_the_weights_are_small():
    assert 0 < sum(path.stat().st_size for path in (FINDER, READER)) < 2_000_000
