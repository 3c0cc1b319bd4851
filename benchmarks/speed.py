"""How fast `tableref replay` is as a whole process, beside the baseline and decoding alone, and how it scales."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import av
import typer

from benchmarks.accuracy import Baseline
from benchmarks.footage import TIMED, Clip, rendered
from benchmarks.programs import TABLEREF, Referee, Run, referees, run
from benchmarks.tables import print_table

LONGER = 10
SLACK = 1.15  # for noise in the measurement


def _compare(clip: Clip, rivals: list[Referee], repeats: int, folder: Path) -> None:
    """The programs take turns, so that a busy spell slows them alike; each one's best run counts."""
    jobs: dict[str, Callable[[], Run]] = {}
    for k, referee in enumerate(rivals):
        referee.calibrate(clip, table := folder / f"table-{k}.json")
        jobs[referee.name] = partial(referee.replay, clip.video, table)
    jobs["tableref, finding the board too"] = partial(TABLEREF.replay, clip.video, None)
    jobs["decoding alone"] = partial(run, sys.executable, "-m", "benchmarks.decode", clip.video)
    rounds = [{name: job() for name, job in jobs.items()} for _ in range(repeats)]
    best = {name: min((runs[name] for runs in rounds), key=lambda run: run.wall_s) for name in jobs}
    frames = best["decoding alone"].printed["frames"]
    rows: list[dict[str, object]] = [
        {
            "program": name,
            "time": f"{run.wall_s:.2f} s",
            "against tableref": f"{run.wall_s / best[TABLEREF.name].wall_s:.2f}×",
            "real time": f"{clip.truth['seconds'] / run.wall_s:.1f}×",
            "frames/s": round(frames / run.wall_s),
            "CPU ms/frame": f"{1000 * run.cpu_s / frames:.2f}",
            "memory": f"{run.peak_mb:.0f} MB",
        }
        for name, run in best.items()
    ]
    print_table(
        f"Speed on {clip.name}: {min(clip.truth['size'])}p, {clip.truth['seconds']:.0f} s, {frames} frames", rows
    )


def repeat(video: Path, longer: Path, times: int = LONGER) -> None:
    with av.open(longer, "w") as target:
        with av.open(video) as source:
            stream = target.add_stream_from_template(source.streams.video[0])
        for k in range(times):
            with av.open(video) as source:
                offset = k * (source.streams.video[0].duration or 0)
                for packet in source.demux(video=0):
                    if packet.pts is not None and packet.dts is not None:
                        packet.pts, packet.dts, packet.stream = packet.pts + offset, packet.dts + offset, stream
                        target.mux(packet)


def _scales(clip: Clip, folder: Path) -> bool:
    repeat(clip.video, longer := folder / "longer.mp4")
    once, often = (TABLEREF.replay(video, None) for video in (clip.video, longer))
    rows: list[dict[str, object]] = [
        {
            "video": f"{times * clip.truth['seconds']:.0f} s",
            "flicks called": sum(event["kind"] == "flick" for event in run.printed["events"]),
            "time": f"{run.wall_s:.1f} s ({run.wall_s / once.wall_s:.1f}×)",
            "memory": f"{run.peak_mb:.0f} MB ({run.peak_mb / once.peak_mb:.2f}×)",
        }
        for times, run in ((1, once), (LONGER, often))
    ]
    print_table(f"tableref on {clip.name}, once and {LONGER} times over", rows)
    return often.wall_s < once.wall_s * LONGER * SLACK and often.peak_mb < once.peak_mb * SLACK


def main(
    truths: Annotated[
        list[Path] | None, typer.Argument(help="Truth files of other clips to time.", exists=True)
    ] = None,
    baseline: Baseline = True,
    repeats: Annotated[int, typer.Option(min=1, help="Runs of each program.")] = 1,
) -> None:
    """Times one play at 720p and 1080p. Fails if a longer video takes more than its share of time, or more memory."""
    clips = [Clip(path.resolve()) for path in truths] if truths else rendered(TIMED, "timed")
    with TemporaryDirectory() as folder:
        for clip in clips:
            _compare(clip, referees(baseline), repeats, Path(folder))
        if not _scales(clips[0], Path(folder)):
            sys.exit("Time grew faster than the video, or memory grew.")


if __name__ == "__main__":
    typer.run(main)
