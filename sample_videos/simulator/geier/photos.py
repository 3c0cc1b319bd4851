"""Still pictures of cards strewn about: alone, fanned out and stacked."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from calibration.camera import Picture
from rules.geier.events import COLOURS
from sample_videos.simulator.geier.designs import Edition, Print, fingers
from sample_videos.simulator.geier.scene import Camera, Lying, Numeral, lay, tabletop
from vision.cards.card import FACES, Card
from vision.cards.pyramid import Pose

KINDS = [[face for face in FACES if face.kind == kind] for kind in ("bid", "prize", "fish")]
KINDS[0] += [face for face in KINDS[0] if face.value in (6, 9)]  # the hard ones come twice as often

Deal = Callable[[Random, list[Path]], Print]


class Photo(NamedTuple):
    picture: Picture
    numerals: list[Numeral]
    decoys: list[Pose]


def any_print(rng: Random, fonts: list[Path], kind_weights: Sequence[int] = (55, 34, 11)) -> Print:
    edition, draw = Edition(rng.getrandbits(48), fonts), rng.random()
    if draw < 0.08:
        return edition.back(rng.choice([*COLOURS, None]))
    if draw < 0.14:
        return edition.stranger()
    return edition.front(rng.choice(rng.choices(KINDS, kind_weights)[0]))


def photo(
    rng: Random,
    fonts: list[Path],
    size: tuple[int, int],
    card_px: float,
    deal: Deal = any_print,
) -> Photo:
    """`card_px` is the long side of a card in the middle of the picture."""
    camera, cards = Camera(rng, size, card_px), []
    tidy, room = rng.random() < 0.3, rng.uniform(1.05, 1.5) * card_px
    places = grid(size, room)
    for x_px, y_px in rng.sample(places, min(math.ceil(0.85 * len(places)), 24)):
        x, y = camera.on_table(x_px + rng.gauss(0, 0.1 * card_px), y_px + rng.gauss(0, 0.1 * card_px))
        angle = rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.06) if tidy else rng.uniform(0, math.tau)
        # Stacked, fanned sideways, fanned lengthways, or dropped anyhow.
        along, down, twist = rng.choice(
            [(0.02, 0.02, 0.06), (rng.uniform(0.1, 0.6), 0, 0.08), (0, rng.uniform(0.15, 0.5), 0.04), (0.3, 0.3, 1)]
        )
        along *= rng.choice([-1, 1])
        count = rng.choice([1, 1, 1, 2, 2, 3])
        for step in np.arange(count) - (count - 1) / 2:
            at = Pose(x, y, 1, angle).beside(step * along, step * down)
            cards.append(Lying(deal(rng, fonts), *at, angle + rng.gauss(0, twist)))
        if rng.random() < 0.07:
            reach = Pose(x, y, 1, rng.uniform(0, math.tau))
            cards.append(Lying(fingers(rng), *reach.beside(rng.gauss(0, 0.2), rng.uniform(0.2, 0.6)), reach.angle))
    return taken(rng, fonts, camera, cards)


def grid(size: tuple[int, int], room_px: float) -> list[tuple[float, float]]:
    columns, rows = (max(1, round(side / room_px)) for side in size)
    return [((i + 0.5) * size[0] / columns, (j + 0.5) * size[1] / rows) for i in range(columns) for j in range(rows)]


def taken(rng: Random, fonts: list[Path], camera: Camera, cards: list[Lying]) -> Photo:
    """The cards on some table, as a JPEG file would hold them."""
    scene, numerals, decoys = lay(tabletop(rng, camera.size, fonts), camera, cards)
    _, jpeg = cv2.imencode(".jpg", camera.expose(scene), [cv2.IMWRITE_JPEG_QUALITY, rng.randint(50, 95)])
    return Photo(np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8), numerals, decoys)


def marked(cards: list[Card], numerals: list[Numeral]) -> Counter[str]:
    """Counts the legible numerals as right, misread or missed; and cards that are not there as invented."""
    tally, left = Counter[str](), list(cards)
    for numeral in sorted(numerals, key=lambda numeral: -numeral.shown):
        near = (card for card in left if math.dist(card.px, numeral.pose[:2]) < 0.5 * numeral.pose.height)
        card = None if numeral.covered else next(near, None)
        if card:
            left.remove(card)
        if numeral.legible:
            tally["cards"] += 1
            tally["missed" if not card else "right" if card.face == numeral.face else "misread"] += 1
            tally["unsure"] += bool(card and not card.sure)
        elif card and card.face != numeral.face:
            tally["invented"] += 1
        tally["wrong and sure"] += bool(card and card.sure and card.face != numeral.face)
    return tally + Counter({"invented": len(left), "wrong and sure": sum(card.sure for card in left)})
