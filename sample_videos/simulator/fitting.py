"""Building and fitting the convolutional networks, in a way that gets far on one processor core."""

from collections.abc import Callable
from statistics import mean
from typing import NamedTuple

import torch
from torch import nn

DECAY = 0.05
WARM_UP_STEPS, COOLING_SHARE = 100, 0.7
REPORT_STEPS = 500


class Layer(NamedTuple):
    channels: int
    stride: int = 1
    kernel: int = 3
    padding: int = 1


def convolutions(before: int, *layers: Layer) -> list[nn.Module]:
    """`before` is how many channels go in."""
    modules = []
    for channels, stride, kernel, padding in layers:
        convolution = nn.Conv2d(before, channels, kernel, stride, padding, bias=False)
        modules += [convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True)]
        before = channels
    return modules


def fit(name: str, network: nn.Module, steps: int, top_rate: float, next_loss: Callable[[], torch.Tensor]) -> None:
    """The inner layers learn by Muon, which needs fewer steps than Adam; the first, the last and the norms by Adam."""
    network.train().to(memory_format=torch.channels_last)
    inner = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    matrices = {weights: _matrix(weights.data) for weights in inner}
    muon = torch.optim.Muon(matrices.values(), weight_decay=DECAY, adjust_lr_fn="match_rms_adamw")
    others = [weights for weights in network.parameters() if weights not in matrices]
    adam = torch.optim.AdamW(others, weight_decay=0, fused=True)
    losses = []
    for step in range(steps):
        loss = next_loss()
        network.zero_grad()
        loss.backward()
        for weights, matrix in matrices.items():
            matrix.grad = _matrix(weights.grad)
        rate = top_rate * min((step + 1) / WARM_UP_STEPS, 1, (1 - step / steps) / COOLING_SHARE)
        for optimiser in muon, adam:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
        losses.append(loss.item())
        if len(losses) % REPORT_STEPS == 0:
            print(f"{name}: step {len(losses)} of {steps}, loss {mean(losses[-REPORT_STEPS:]):.4f}", flush=True)


def _matrix(weights: torch.Tensor) -> torch.Tensor:
    """Muon takes only matrices. This one shares the weights' memory, in which the channels come last."""
    return weights.movedim(1, -1).view(len(weights), -1)
