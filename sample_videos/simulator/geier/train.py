"""Trains the card reader on drawn cards, and writes its weights into vision/cards.

python -m sample_videos.simulator.geier.train FONT_FOLDER
"""

import argparse
import re
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from sample_videos.simulator.geier.fitting import fit
from sample_videos.simulator.geier.lessons import UNGRADED, Lesson, draw_lessons, exercises, finder_patch
from sample_videos.simulator.geier.typeface import has_lining_digits, is_bold
from vision.cards.networks import CROP_PX, NUDGE, NUMBER, SUIT, WEIGHTS, Singles, for_finder, for_reader

PHOTOS, FINDER_STEPS, READER_STEPS = 16_000, 26_000, 40_000
ROUGH_PHOTOS, ROUGH_STEPS = 7_000, 8_000
RATE, ROUGH_RATE = 4e-3, 1e-3
HELD_OUT = re.compile("fjalla|fredoka|hanken|hk.?grotesk|source|cjk", re.IGNORECASE)  # CJK fonts borrow Source's digits


def training_fonts(folder: Path) -> list[Path]:
    fonts = [font for font in sorted(folder.rglob("*.[ot]tf")) if not HELD_OUT.search(font.name)]
    # Most cards are set in bold, and few in italics.
    weights = {
        font: (1 if re.search("Ital|Obli|It\\b", font.name) else 4) * (2 if is_bold(font) else 1)
        for font in fonts
        if has_lining_digits(font)
    }
    return [font for font, weight in weights.items() for _ in range(weight)]


def convolutions(*layers: tuple[int, int]) -> list[nn.Module]:
    """From (channels, stride) pairs."""
    modules, before = [], 3
    for channels, stride in layers:
        modules += [nn.Conv2d(before, channels, 3, stride, 1, bias=False), nn.BatchNorm2d(channels), nn.ReLU(True)]
        before = channels
    return modules


def new_finder() -> nn.Module:
    head = nn.Conv2d(64, 6, 1)
    head.bias.data[0] = -4  # numerals are rare
    return nn.Sequential(*convolutions((16, 2), (32, 2), (32, 1), (64, 2), (64, 1), (64, 1)), head)


def new_reader() -> nn.Module:
    body = convolutions((32, 2), (64, 2), (64, 1), (96, 2), (96, 1), (64, 2))
    head = nn.Flatten(), nn.Linear(64 * 3 * 3, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU()
    return nn.Sequential(*body, *head, nn.Linear(192, NUDGE.stop))


def recoloured(pictures: list[NDArray[np.uint8]]) -> NDArray[np.uint8]:
    """As other lamps and cameras would show them."""
    batch, count = torch.from_numpy(np.stack(pictures)).float(), len(pictures)
    vividness = 1 + 0.18 * torch.randn(count, 1, 1)
    gains = torch.exp(0.06 * torch.randn(count, 1, 3) - 0.5 * torch.rand(count, 1, 1) ** 3)
    mixing = (vividness * torch.eye(3) + (1 - vividness) / 3) * gains
    return np.asarray((batch.view(count, -1, 3) @ mixing).clamp_(0, 255).byte().view(batch.shape), np.uint8)


def answers(network: nn.Module, batch: Singles) -> torch.Tensor:
    with torch.autocast("cpu"):
        return network(torch.from_numpy(batch).contiguous(memory_format=torch.channels_last)).float()


def export(name: str, network: nn.Module) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(2, 3, CROP_PX, CROP_PX),),
        WEIGHTS / f"{name}.onnx",
        dynamo=False,
        input_names=["pictures"],
        dynamic_axes={"pictures": [0, 2, 3] if name == "finder" else [0]},
    )


def train_finder(rng: Random, network: nn.Module, lessons: list[Lesson]) -> None:
    def next_loss() -> torch.Tensor:
        patches, truths = zip(*(finder_patch(rng, lesson) for lesson in rng.sample(lessons, 16)), strict=True)
        cells, truth = answers(network, for_finder(recoloured(list(patches)))), torch.from_numpy(np.stack(truths))
        there = (truth[:, 0] == 1).float()
        weight = (truth[:, 0] != UNGRADED) + 2 * there  # a miss cannot be mended later
        finding = functional.binary_cross_entropy_with_logits(cells[:, 0], there, weight, reduction="sum")
        placing = functional.smooth_l1_loss(cells[:, 1:], truth[:, 1:], reduction="none", beta=0.1).sum(1) * there
        return (finding + placing.sum()) / there.sum().clamp(min=20)

    fit("finder", network, FINDER_STEPS, RATE, next_loss)
    export("finder", network)


def train_reader(rng: Random, network: nn.Module, lessons: list[Lesson], rough: bool) -> None:
    pool = [exercise for lesson in lessons for exercise in exercises(rng, lesson)]
    # What it got wrong comes round sooner.
    least = np.array([0.06 if exercise.numeral else 0.012 for exercise in pool])
    trouble, queue = np.full(len(pool), 0.06), list[int]()

    def next_loss() -> torch.Tensor:
        if not queue:
            queue.extend(rng.choices(range(len(pool)), (least + trouble).tolist(), k=128 * 100))
        chosen = [queue.pop() for _ in range(128)]
        crops, truths = zip(*(pool[index].crop(rng, rough) for index in chosen), strict=True)
        said, truth = answers(network, for_reader(recoloured(list(crops)))), torch.tensor(truths, dtype=torch.float32)
        naming = sum(
            functional.cross_entropy(said[:, part], truth[:, column].long(), ignore_index=UNGRADED, reduction="none")
            for column, part in enumerate((SUIT, NUMBER))
        )
        placing = functional.smooth_l1_loss(said[:, NUDGE], truth[:, 2:], reduction="none", beta=0.05).sum(1)
        trouble[chosen] = 0.6 * trouble[chosen] + 0.4 * np.minimum(torch.as_tensor(naming).detach().numpy(), 0.7)
        return (naming + placing * torch.where(truth[:, 0] == 0, 0.03, 0.4)).mean()

    steps, rate = (ROUGH_STEPS, ROUGH_RATE) if rough else (READER_STEPS, RATE)
    fit("reader", network, steps, rate, next_loss)
    export("reader", network)


def first_course(fonts: list[Path]) -> nn.Module:
    """Trains both networks, and returns the reader."""
    rng = Random("training")  # tests and benchmarks use whole numbers as seeds
    torch.manual_seed(0)
    lessons = draw_lessons(rng, fonts, PHOTOS)
    train_finder(rng, new_finder(), lessons)
    train_reader(rng, reader := new_reader(), lessons, rough=False)
    return reader


def second_course(fonts: list[Path], reader: nn.Module) -> None:
    """New photos, since the reader has the hardest of the first by heart, and rougher crops."""
    rng = Random("more training")
    torch.manual_seed(1)
    train_reader(rng, reader.train(), draw_lessons(rng, fonts, ROUGH_PHOTOS), rough=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the card reader on drawn cards.")
    parser.add_argument("fonts", type=Path, help="a folder with .ttf and .otf files anywhere below it")
    fonts = training_fonts(parser.parse_args().fonts)
    if not fonts:
        parser.error("that folder holds no usable font")
    second_course(fonts, first_course(fonts))


if __name__ == "__main__":
    main()
