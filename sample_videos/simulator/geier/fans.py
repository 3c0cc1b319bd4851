"""Photos of fanned cards, each laid so that its edge cuts the numeral below. Few strewn cards happen to lie so."""

import cmath
import math
from pathlib import Path
from random import Random

import numpy as np

from sample_videos.simulator.geier.designs import HIGH, OUTLINE, WIDE, Print, fingers
from sample_videos.simulator.geier.photos import Deal, Photo, grid, taken
from sample_videos.simulator.geier.scene import Camera, Lying

MOST_HIDDEN = 0.55  # of a numeral's ink: well past what is legible, so that both sides of that line are seen
FINGERTIPS = 0.35  # how far the longest finger reaches from the middle of the hand, in card lengths


def fanned_photo(rng: Random, fonts: list[Path], size: tuple[int, int], card_px: float, deal: Deal) -> Photo:
    camera, cards = Camera(rng, size, card_px), []
    for place in grid(size, rng.uniform(1.2, 1.6) * card_px):
        cards.append(Lying(deal(rng, fonts), *camera.on_table(*place), rng.uniform(0, math.tau)))
        bearing = rng.randrange(4) * math.pi / 2
        for _ in range(rng.choice([0, 1, 1, 2, 2, 3])):
            if not cards[-1].print.glyphs:
                break
            askew = rng.gauss(0, 0.08) if rng.random() < 0.5 else rng.uniform(-1.2, 1.2)
            cover = fingers(rng) if rng.random() < 0.1 else deal(rng, fonts)
            cards.append(_over(rng, cards[-1], cover, bearing + askew))
    return taken(rng, fonts, camera, cards)


def _over(rng: Random, under: Lying, cover: Print, bearing: float) -> Lying:
    """`cover`, pushed in over the numeral from the side at `bearing` on the card under it."""
    ink = (np.concatenate(under.print.glyphs) - (WIDE / 2, HIGH / 2)) @ (1, 1j) / HIGH * cmath.exp(-1j * bearing)
    edge = float(np.quantile(ink.real, 1 - rng.triangular(0, MOST_HIDDEN, 0.1)))
    if cover.outline is OUTLINE:
        quarters = rng.choice([0, 0, 1, 2, 3])
        reach = 0.5 if quarters % 2 else WIDE / HIGH / 2
    else:
        quarters, reach = 3, FINGERTIPS
    centre = complex(edge + reach, ink.imag.mean() + rng.gauss(0, 0.2)) * cmath.exp(1j * (under.angle + bearing))
    return Lying(cover, under.x + centre.real, under.y + centre.imag, under.angle + bearing + quarters * math.pi / 2)
