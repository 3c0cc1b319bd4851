"""How well and how fast cards are read, on drawn photos and games whose seeds and fonts were kept out of training."""

import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import median
from typing import Annotated

import cv2
import typer

from benchmarks.tables import print_table
from referee.geier.replay import analyse
from referee.journal import Journal
from sample_videos.simulator.geier.game import Game
from sample_videos.simulator.geier.photos import marked, photo
from sample_videos.simulator.geier.typeface import held_out_fonts
from vision.cards.reader import read_cards

FIRST_SEED, FIRST_GAME = 9000, 9600
CARD_PX = (70, 90), (90, 130), (130, 260)  # the long side
LEAST_RIGHT, MOST_MS = 0.995, 150
FPS = 5  # as often as the watcher looks, whatever the camera's rate


def _read(seed: int) -> Counter[str]:
    rng = Random(seed)
    card_px = rng.uniform(*CARD_PX[seed % len(CARD_PX)])
    picture, numerals, _ = photo(rng, held_out_fonts(), (round(6 * card_px), round(4.5 * card_px)), card_px)
    return marked(read_cards(picture), numerals)


def _play(seed: int) -> dict[str, object]:
    """Nobody answers a question or corrects a card."""
    game = Game(seed, players=2 + seed % 4)
    match, outcome = analyse(game.frames(FPS), Journal("geier"), ",".join(game.colours))
    pairs = list(zip(match.reveals, game.rounds, strict=False))
    return {
        "seed": seed,
        "players": len(game.colours),
        "rounds right": sum((seen.prize, seen.bids) == (true.prize, true.bids) for seen, true in pairs),
        "asked about": sum(not seen["sure"] for seen in match.rounds()),
        "scores right": outcome["over"] and outcome["scores"] == game.scores,
    }


def _time(seed: int) -> dict[str, float]:
    picture = photo(Random(seed), held_out_fonts(), (1920, 1080), 130 + 20 * (seed % 5)).picture
    cards = read_cards(picture)  # the first reading at a size sets the networks up
    started, cpu_started = time.perf_counter(), time.process_time()
    read_cards(picture)
    return {
        "cards": len(cards),
        "ms": 1e3 * (time.perf_counter() - started),
        "CPU ms": 1e3 * (time.process_time() - cpu_started),
    }


def _row(sizes: str, tally: Counter[str]) -> dict[str, object]:
    faults = {fault: tally[fault] for fault in ("misread", "missed", "invented", "wrong and sure", "unsure")}
    return {"card size": sizes, "cards": tally["cards"], "right": f"{tally['right'] / tally['cards']:.2%}", **faults}


def main(
    photos: Annotated[int, typer.Option(min=len(CARD_PX), help="Photos to read.")] = 300,
    games: Annotated[int, typer.Option(min=1, help="Whole games to referee.")] = 4,
) -> None:
    """Fails if under 99.5% of cards are right, a game ends with a wrong score, or a 1080p picture takes 150 ms."""
    timings = [_time(FIRST_SEED + n) for n in range(10)]
    print_table(
        "Reading a 1080p picture",
        [
            {"of 10": how.__name__} | {key: round(how([timing[key] for timing in timings])) for key in timings[0]}
            for how in (median, max)
        ],
    )
    with ProcessPoolExecutor(mp_context=get_context("spawn"), initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        seeds = range(FIRST_SEED, FIRST_SEED + photos)
        tallies = [Counter[str]() for _ in CARD_PX]
        for seed, tally in zip(seeds, pool.map(_read, seeds, chunksize=10), strict=True):
            tallies[seed % len(CARD_PX)] += tally
        total = sum(tallies, Counter[str]())
        rows = [_row(f"{low}–{high} px", tally) for (low, high), tally in zip(CARD_PX, tallies, strict=True)]
        print_table(f"Cards in {photos} drawn photos", [*rows, _row("all", total)])
        played = list(pool.map(_play, range(FIRST_GAME, FIRST_GAME + games)))
        print_table(f"{games} simulated games at 720p", played)
    if total["right"] < LEAST_RIGHT * total["cards"]:
        sys.exit(f"Under {LEAST_RIGHT:.1%} of the cards were read right.")
    if not all(game["scores right"] for game in played):
        sys.exit("A game ended with a wrong score.")
    if max(timing["ms"] for timing in timings) >= MOST_MS:
        sys.exit(f"A 1080p picture took {MOST_MS} ms or more.")


if __name__ == "__main__":
    typer.run(main)
