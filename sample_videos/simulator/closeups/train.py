"""Trains the network that judges a pawn's height from a close-up, and writes its weights into vision/icecool/picture.

python -m sample_videos.simulator.closeups.train
"""

import numpy as np
import torch
from torch import nn

from sample_videos.simulator.closeups.lessons import closeups
from sample_videos.simulator.export import export
from sample_videos.simulator.fitting import Layer, convolutions, fit
from vision.icecool.picture.closeup import WEIGHTS

DOORWAYS, EACH, STEPS, BATCH, RATE = 5000, 40, 12_000, 128, 4e-3
UNIT = 40  # the lessons are kept as bytes, with this for 1
LAYERS = Layer(32, 2, kernel=4), Layer(48, 2), Layer(48), Layer(48, 2), Layer(48), Layer(64, 2), Layer(64, padding=0)


def main() -> None:
    pool = [
        ((close_up.measures() * UNIT).round().clip(-127, 127).astype(np.int8).transpose(1, 2, 0), under)
        for doorway in range(DOORWAYS)
        for close_up, under in closeups(np.random.default_rng([9, doorway]), EACH)
    ]
    measures, under = (torch.from_numpy(np.array(column)) for column in zip(*pool, strict=True))
    torch.manual_seed(0)
    body = convolutions(measures.shape[-1], *LAYERS)
    network = nn.Sequential(*body, nn.Conv2d(LAYERS[-1].channels, 1, 1), nn.Flatten())

    def loss() -> torch.Tensor:
        chosen = torch.randint(len(measures), (BATCH,))
        batch = measures[chosen].flip([axis for axis in (1, 2) if torch.rand(1) < 0.5])
        batch = batch.transpose(1, 2) if torch.rand(1) < 0.5 else batch
        with torch.autocast("cpu"):
            odds = network((batch.contiguous().bfloat16() / UNIT).permute(0, 3, 1, 2))
        return nn.functional.binary_cross_entropy_with_logits(odds.float()[:, 0], under[chosen].float())

    fit("close-ups", network, STEPS, RATE, loss)
    export(network, measures[0].permute(2, 0, 1).shape, WEIGHTS)


if __name__ == "__main__":
    main()
