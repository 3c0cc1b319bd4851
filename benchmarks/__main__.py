"""`python -m benchmarks`: accuracy and speed in one run."""

import typer

from benchmarks import accuracy, speed


def main(
    clips: accuracy.Folders = None, held_out: accuracy.HeldOut = False, baseline: accuracy.Baseline = True
) -> None:
    """Prints the accuracy and speed of tableref, the Norfair baseline and decoding alone, on rendered footage."""
    accuracy.main(clips, held_out, baseline)
    speed.main(baseline=baseline)


typer.run(main)
