"""The shapes of the card reader's two networks. Each starts shallow, and is deepened once it has learnt the basics."""

import torch
from torch import nn

from sample_videos.simulator.fitting import Layer, convolutions
from vision.cards.networks import NUDGE


class Detour(nn.Sequential):  # type: ignore[misc]
    """Adds what its layers give to what it is given. That is nothing at first, so no learning is lost."""

    def __init__(self, *layers: nn.Module) -> None:
        super().__init__(*layers)
        nn.init.zeros_(self[-1].weight)

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        return features + super().forward(features)


def _dense(before: int, after: int) -> list[nn.Module]:
    return [nn.Linear(before, after, bias=False), nn.BatchNorm1d(after), nn.ReLU()]


def new_finder() -> nn.Sequential:
    head = nn.Conv2d(64, 6, 1)
    head.bias.data[0] = -4  # numerals are rare
    body = convolutions(3, Layer(16, 2), Layer(32, 2), Layer(32), Layer(64, 2), Layer(64), Layer(64))
    return nn.Sequential(*body, head)


def new_reader() -> nn.Sequential:
    body = convolutions(3, Layer(32, 2), Layer(64, 2), Layer(64), Layer(96, 2), Layer(96), Layer(64, 2))
    return nn.Sequential(*body, nn.Flatten(), *_dense(64 * 3 * 3, 192), nn.Linear(192, NUDGE.stop))


def deepen(finder: nn.Sequential, reader: nn.Sequential) -> None:
    """Adds a detour before each one's last convolution, and one before the reader's answers."""
    # At half the resolution, where a layer takes a quarter of the time.
    back_up = nn.Conv2d(96, 4 * 64, 1, bias=False), nn.PixelShuffle(2), nn.BatchNorm2d(64)
    finder.insert(-4, Detour(*convolutions(64, Layer(96, 2), Layer(96), Layer(96)), *back_up))
    reader.insert(-8, Detour(*convolutions(96, Layer(64), Layer(96))[:-1]))
    reader.insert(-1, Detour(*_dense(192, 256), *_dense(256, 192)[:-1]))
