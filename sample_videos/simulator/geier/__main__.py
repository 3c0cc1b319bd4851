"""Films a game of Hol's der Geier, and writes the truth beside it.

python -m sample_videos.simulator.geier OUT.mp4 [--seed N] [--players N] [--rounds N]
"""

import argparse
import json
from pathlib import Path

from sample_videos.simulator.geier.game import Game
from vision.mp4 import Mp4Writer

SIZE, FPS = (1280, 720), 15


def main() -> None:
    parser = argparse.ArgumentParser(description="Film a simulated game of Hol's der Geier.")
    parser.add_argument("out", type=Path, metavar="OUT.mp4")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--players", type=int, default=4, choices=range(2, 6))
    parser.add_argument("--rounds", type=int, default=15, choices=range(1, 16))
    wanted = parser.parse_args()
    game = Game(wanted.seed, wanted.players, wanted.rounds, SIZE)
    with Mp4Writer(wanted.out, SIZE, FPS, crf=27) as video:
        for frame in game.frames(FPS):
            video.write(frame)
    rounds = [{"t": round(played.t, 2), "prize": played.prize, "bids": played.bids} for played in game.rounds]
    truth = {"version": 1, "seed": wanted.seed, "players": game.colours, "rounds": rounds, "scores": game.scores}
    wanted.out.with_suffix(".truth.json").write_text(json.dumps(truth, indent=1) + "\n")


if __name__ == "__main__":
    main()
