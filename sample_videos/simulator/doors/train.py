"""Trains the networks that tell under from over, and writes their weights into vision/icecool/calls.

python -m sample_videos.simulator.doors.train
"""

from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from sample_videos.simulator.doors.lessons import Lesson, flick_at_doors, lessons
from vision.icecool.calls.approach import AT_WALL, SIDEWAYS
from vision.icecool.calls.under import DILATIONS, LIFT_MM, WEIGHTS

SCHOOLS, CURLING, CAMERAS, STEPS, BATCH = 380, 80, 6, 12_000, 192
NETWORKS, CHANNELS = 3, 64


def new_network(measures: int) -> nn.ModuleList:
    widths = (measures, *[CHANNELS] * (len(DILATIONS) - 1))
    return nn.ModuleList([*(nn.Linear(3 * width, CHANNELS) for width in widths), nn.Linear(CHANNELS, 2)])


def answers(network: nn.ModuleList, state: torch.Tensor) -> torch.Tensor:
    """As `vision.icecool.calls.under` works them out."""
    *layers, last = network
    for depth, (layer, gap) in enumerate(zip(layers, DILATIONS, strict=True)):
        padded = functional.pad(state, (0, 0, gap, gap))
        found = layer(torch.cat([padded[:, : -2 * gap], state, padded[:, 2 * gap :]], 2)).relu()
        state = state + found if depth else found
    return last(state)


def train(network: nn.ModuleList, pool: list[Lesson], steps: int) -> None:
    measures = torch.from_numpy(np.stack([lesson.measures for lesson in pool]))
    lifts = torch.from_numpy(np.stack([lesson.lifts_mm for lesson in pool]))
    under = torch.tensor([float(lesson.under) for lesson in pool])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.05)
    recent = []
    for step in range(1, steps + 1):
        chosen = torch.randint(len(pool), (BATCH,))
        batch, lift = measures[chosen].float(), lifts[chosen].float() / LIFT_MM
        batch[::2, :, SIDEWAYS] *= -1
        with torch.autocast("cpu"):
            said = answers(network, batch).float()
        odds = said[:, AT_WALL, 0].sum(1)
        calling = functional.binary_cross_entropy_with_logits(odds, under[chosen])
        placing = functional.smooth_l1_loss(said[..., 1] * (lift >= 0), lift.relu(), beta=0.1) * 1.5
        optimiser.zero_grad()
        (calling + placing).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
        recent.append((calling.item(), placing.item() * LIFT_MM))
        if step % 1000 == 0:
            print("step {}: log loss {:.4f}, height {:.1f} mm".format(step, *np.mean(recent[-1000:], 0)), flush=True)


def save(networks: list[nn.ModuleList], path: Path) -> None:
    """An array for each depth: every network's weights there, and below them its bias."""
    depths = zip(*networks, strict=True)
    stacks = (torch.stack([torch.vstack([layer.weight.T, layer.bias]) for layer in layers]) for layers in depths)
    np.savez(path, *(stack.detach().half().numpy() for stack in stacks))


def main() -> None:
    pool: list[Lesson] = []
    for school in range(SCHOOLS):
        flicks = flick_at_doors(np.random.default_rng([7, school]), curling=school >= SCHOOLS - CURLING)
        rng = np.random.default_rng([8, school])
        pool += [lesson for _ in range(CAMERAS) for lesson in lessons(flicks, rng)]
    networks = []
    for seed in range(NETWORKS):
        torch.manual_seed(seed)
        networks.append(new_network(pool[0].measures.shape[1]))
        train(networks[-1], pool, STEPS)
    save(networks, WEIGHTS)


if __name__ == "__main__":
    main()
