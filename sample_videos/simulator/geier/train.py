"""Trains the card reader on drawn cards, one course at a time, and writes its weights into vision/cards.

python -m sample_videos.simulator.geier.train COURSE FONT_FOLDER CHECKPOINT_FOLDER
"""

import argparse
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from sample_videos.simulator.export import export
from sample_videos.simulator.fitting import fit
from sample_videos.simulator.geier.layers import deepen, new_finder, new_reader
from sample_videos.simulator.geier.lessons import UNGRADED, Lesson, draw_lessons, exercises, finder_patch
from sample_videos.simulator.geier.typeface import has_lining_digits, is_black, is_bold
from vision.cards.networks import CROP_PX, FINDER, NUDGE, NUMBER, READER, SUIT, for_finder, for_reader
from vision.network import Singles

Losses = Iterator[torch.Tensor]


class Course(NamedTuple):
    seed: str  # tests and benchmarks use whole numbers
    photos: int
    rate: float
    finder_steps: int = 0
    reader_steps: int = 0
    rough: bool = True  # crops of a misjudged size, and in restyled type
    deep: bool = False  # whether the networks have their detours
    fanned_share: float = 0  # of the photos
    strict: bool = False  # no wrong answer is allowed in a borderline case, and more crops are a little off
    placing_weight: float = 0.4  # of centring a numeral, against naming it
    black: bool = False  # more of the heaviest type, whose counters close up
    terms: int = 1  # each has so many new photos, and its share of the steps


FANS = Course("hard photos 1", photos=14_000, rate=3e-3, deep=True, fanned_share=0.75)
FEWER_FANS = Course("hard photos 2", photos=11_000, rate=1.5e-3, deep=True, fanned_share=0.35, black=True)
# The reader has new photos each time, since it gets the hardest of the last by heart.
COURSES = {
    1: Course("training", photos=16_000, rate=4e-3, finder_steps=26_000, reader_steps=40_000, rough=False),
    2: Course("more training", photos=7_000, rate=1e-3, reader_steps=8_000),
    3: FANS._replace(finder_steps=36_000, reader_steps=18_000),
    4: FEWER_FANS._replace(reader_steps=19_000, strict=True, placing_weight=0.6),
    5: FEWER_FANS._replace(finder_steps=14_000, rate=8e-4),
    6: FEWER_FANS._replace(
        seed="long", terms=5, photos=6_000, reader_steps=45_000, rate=1.6e-3, strict=True, placing_weight=0.6
    ),
}
HELD_OUT = re.compile("fjalla|fredoka|hanken|hk.?grotesk|source|cjk", re.IGNORECASE)  # CJK fonts borrow Source's digits


def training_fonts(folder: Path, black: bool) -> list[Path]:
    fonts = [font for font in sorted(folder.rglob("*.[ot]tf")) if not HELD_OUT.search(font.name)]
    # Most cards are set in bold, and few in italics.
    weights = {
        font: (1 if re.search("Ital|Obli|It\\b", font.name) else 4) * (2 if is_bold(font) else 1)
        for font in fonts
        if has_lining_digits(font)
    }
    return [font for font, weight in weights.items() for _ in range(weight * (3 if black and is_black(font) else 1))]


def recoloured(pictures: Sequence[NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """As other lamps and cameras would show them."""
    count = len(pictures)
    vividness = 1 + 0.18 * torch.randn(count, 1, 1)
    gains = torch.exp(0.06 * torch.randn(count, 3, 1) - 0.5 * torch.rand(count, 1, 1) ** 3)
    mixing = (vividness * torch.eye(3) + (1 - vividness) / 3) * gains
    return np.array([cv2.transform(*pair) for pair in zip(pictures, mixing.numpy(), strict=True)], np.uint8)


def answers(network: nn.Module, batch: Singles) -> torch.Tensor:
    with torch.autocast("cpu"):
        return network(torch.from_numpy(batch).contiguous(memory_format=torch.channels_last)).float()


def surprise(log_odds: torch.Tensor, allowed: torch.Tensor) -> torch.Tensor:
    """Cross entropy, where more than one answer may be right."""
    return log_odds.logsumexp(1) - log_odds.masked_fill(~allowed, -torch.inf).logsumexp(1)


def finder_losses(network: nn.Module, rng: Random, lessons: list[Lesson]) -> Losses:
    while True:
        patches, truths = zip(*(finder_patch(rng, lesson) for lesson in rng.sample(lessons, 16)), strict=True)
        cells, truth = answers(network, for_finder(recoloured(patches))), torch.from_numpy(np.stack(truths))
        there = (truth[:, 0] == 1).float()
        weight = (truth[:, 0] != UNGRADED) + 2 * there  # a miss cannot be mended later
        finding = functional.binary_cross_entropy_with_logits(cells[:, 0], there, weight, reduction="sum")
        placing = functional.smooth_l1_loss(cells[:, 1:], truth[:, 1:], reduction="none", beta=0.1).sum(1) * there
        yield (finding + placing.sum()) / there.sum().clamp(min=20)


def reader_losses(network: nn.Module, course: Course, rng: Random, lessons: list[Lesson]) -> Losses:
    pool = [exercise for lesson in lessons for exercise in exercises(rng, lesson)]
    # What it got wrong comes round sooner.
    least = np.array([0.06 if exercise.numeral else 0.012 for exercise in pool])
    trouble, queue = np.full(len(pool), 0.06), list[int]()
    placing_weights = torch.tensor([course.placing_weight if exercise.numeral else 0.03 for exercise in pool])
    while True:
        if not queue:
            queue.extend(rng.choices(range(len(pool)), (least + trouble).tolist(), k=128 * 100))
        chosen = [queue.pop() for _ in range(128)]
        cut = (pool[index].crop(rng, course.rough, course.strict) for index in chosen)
        crops, masks, nudges = zip(*cut, strict=True)
        said, allowed = answers(network, for_reader(recoloured(crops))), torch.from_numpy(np.stack(masks))
        naming = surprise(said[:, SUIT], allowed[:, SUIT]) + surprise(said[:, NUMBER], allowed[:, NUMBER])
        truth = torch.tensor(nudges, dtype=torch.float32)
        placing = functional.smooth_l1_loss(said[:, NUDGE], truth, reduction="none", beta=0.05).sum(1)
        trouble[chosen] = 0.6 * trouble[chosen] + 0.4 * np.minimum(naming.detach().numpy(), 0.7)
        yield (naming + placing * placing_weights[chosen]).mean()


def take_course(number: int, fonts: list[Path], checkpoints: Path) -> None:
    """Carries on from the checkpoint of the course before."""
    course = COURSES[number]
    torch.manual_seed(number - 1)
    networks = nn.ModuleList([finder := new_finder(), reader := new_reader()])
    was_deep = number > 1 and COURSES[number - 1].deep
    if was_deep:
        deepen(finder, reader)
    if number > 1:
        networks.load_state_dict(torch.load(checkpoints / f"{number - 1}.pt"))
    if course.deep and not was_deep:
        deepen(finder, reader)

    @lru_cache(maxsize=1)  # the two networks share a single term's photos
    def drawn(term: int) -> tuple[Random, list[Lesson]]:
        rng = Random(f"{course.seed}, term {term + 1}" if course.terms > 1 else course.seed)
        return rng, draw_lessons(rng, fonts, course.photos, course.fanned_share)

    def in_terms(steps: int, losses: Callable[[Random, list[Lesson]], Losses]) -> Losses:
        for term in range(course.terms):
            yield from islice(losses(*drawn(term)), steps // course.terms)

    if steps := course.finder_steps:
        fit("finder", finder, steps, course.rate, in_terms(steps, partial(finder_losses, finder)).__next__)
        export(finder, (3, CROP_PX, CROP_PX), FINDER, any_size=True)
    if steps := course.reader_steps:
        fit("reader", reader, steps, course.rate, in_terms(steps, partial(reader_losses, reader, course)).__next__)
        export(reader, (3, CROP_PX, CROP_PX), READER)
    torch.save(networks.state_dict(), checkpoints / f"{number}.pt")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the card reader on drawn cards.")
    parser.add_argument("course", type=int, choices=COURSES, help="take them in order")
    parser.add_argument("fonts", type=Path, help="a folder with .ttf and .otf files anywhere below it")
    parser.add_argument("checkpoints", type=Path, help="a folder in which each course leaves its networks for the next")
    given = parser.parse_args()
    fonts = training_fonts(given.fonts, COURSES[given.course].black)
    if not fonts:
        parser.error("that folder holds no usable font")
    if given.course > 1 and not (given.checkpoints / f"{given.course - 1}.pt").exists():
        parser.error(f"take course {given.course - 1} first")
    given.checkpoints.mkdir(parents=True, exist_ok=True)
    take_course(given.course, fonts, given.checkpoints)


if __name__ == "__main__":
    main()
