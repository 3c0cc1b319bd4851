"""`python -m sample_videos.simulator` remakes the samples; with a condition and a seed it makes any other clip."""

from pathlib import Path
from typing import Annotated

import typer

from sample_videos.simulator.clip import Recipe, make
from sample_videos.simulator.conditions import NAMES

SAMPLES = Path(__file__).parents[1] / "clips"
RECIPES = (
    Recipe("hard-calls", 1, flicks=12, preset="veryfast", crf=27),
    Recipe("lamplight", 2, flicks=8, preset="veryfast", crf=31),
    Recipe("tilted", 3, players=3, rounds=1, preset="veryfast", crf=27),
)


def main(
    condition: Annotated[str | None, typer.Argument(help=f"One of {', '.join(NAMES)}.")] = None,
    seed: int = 0,
    flicks: Annotated[int, typer.Option(min=1, help="How many, in free practice.")] = 14,
    players: Annotated[int | None, typer.Option(min=2, max=4, help="Play a whole game instead.")] = None,
    out: Annotated[Path, typer.Option(help="The folder for the clip.")] = Path(),
) -> None:
    """Renders a clip of ICECOOL with its true calls. Without a condition, remakes the samples."""
    if condition is None:
        for recipe in RECIPES:
            print(make(recipe, SAMPLES))
    elif condition in NAMES:
        print(make(Recipe(condition, seed, flicks, players or 0), out, debugging=True))
    else:
        raise typer.BadParameter(f"choose one of {', '.join(NAMES)}")


if __name__ == "__main__":
    typer.run(main)
