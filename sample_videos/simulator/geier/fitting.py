"""Gradient descent for the card reader's networks, made to get far on one processor core."""

from collections.abc import Callable
from statistics import mean

import torch
from torch import nn

DECAY, MOMENTUM = 0.05, 0.95
WARM_UP_STEPS, COOLING_SHARE = 100, 0.7
REPORT_STEPS = 500


def fit(name: str, network: nn.Module, steps: int, top_rate: float, next_loss: Callable[[], torch.Tensor]) -> None:
    """The inner layers learn by Muon, which needs fewer steps than Adam; the first, the last and the norms by Adam."""
    network.to(memory_format=torch.channels_last)
    inner = [weights for weights in network.parameters() if weights.ndim > 1][1:-1]
    momenta = {weights: torch.zeros_like(weights) for weights in inner}
    others = [weights for weights in network.parameters() if weights not in momenta]
    adam = torch.optim.AdamW(others, weight_decay=0, fused=True)
    step, losses = 0, []
    while step < steps:
        rate = top_rate * min((step + 1) / WARM_UP_STEPS, 1, (1 - step / steps) / COOLING_SHARE)
        loss = next_loss()
        network.zero_grad()
        loss.backward()
        adam.param_groups[0]["lr"] = rate
        adam.step()
        for weights, momentum in momenta.items():
            momentum.lerp_(weights.grad, 1 - MOMENTUM)
            weights.data.mul_(1 - rate * DECAY).sub_(_evened(weights.grad.lerp(momentum, MOMENTUM)), alpha=rate)
        losses.append(loss.item())
        step += 1
        if step % REPORT_STEPS == 0:
            print(f"{name}: step {step} of {steps}, loss {mean(losses[-REPORT_STEPS:]):.4f}", flush=True)


def _evened(gradient: torch.Tensor) -> torch.Tensor:
    """With its singular values brought near each other by Newton-Schulz steps, and as large as a step of Adam's."""
    matrix = gradient.flatten(1).bfloat16()
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix.view(gradient.shape) * (0.2 * matrix.shape[1] ** 0.5)
