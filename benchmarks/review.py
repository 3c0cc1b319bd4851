"""What the exports cost, and how soon the review page of a one-hour game opens."""

import math
import os
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from playwright.sync_api import sync_playwright

from benchmarks.footage import ROOT
from benchmarks.programs import TABLEREF, run
from benchmarks.speed import repeat
from benchmarks.tables import print_table
from referee.icecool.entries import Seen
from referee.icecool.match import IcecoolMatch
from referee.journal import Journal
from referee.match import Footage
from referee.review.shelf import find_game
from vision.video import Video

SAMPLE = ROOT / "sample_videos" / "round.mp4"
HOUR_S = 3600
MOST_ADDED, MOST_OPENING_S = 0.2, 2.0

Row = dict[str, object]


def _row(what: str, figure: str, goal: str = "", met: bool = True) -> Row:
    return {"what": what, "measured": figure, "goal": goal, "": "" if met else "MISSED"}


def _exports(folder: Path, seconds: float, repeats: int) -> list[Row]:
    """Whole processes, taking turns so that a busy spell slows them alike; each one's best run counts."""
    replay = *TABLEREF.command, "replay", SAMPLE, "--json"
    pairs = [(run(*replay), run(*replay, "--report", folder / "report.html")) for _ in range(repeats)]
    plain_s, report_s = (min(one.wall_s for one in runs) for runs in zip(*pairs, strict=True))
    added = report_s / plain_s - 1
    video = run(*TABLEREF.command, "review", "1", "--json", "--video", folder / "annotated.mp4")
    pace = seconds / video.wall_s
    return [
        _row(f"replay of {seconds:.0f} s at 720p", f"{plain_s:.2f} s"),
        _row("with --report", f"{report_s:.2f} s ({added:+.0%})", f"under {MOST_ADDED:+.0%}", added < MOST_ADDED),
        _row("writing --video", f"{video.wall_s:.1f} s ({pace:.1f}× real time)", "over 1×", pace > 1),
    ]


def _hour_game(folder: Path, seconds: float) -> tuple[Path, int]:
    """The sample's round over and over, the players moving on a seat each time. Returns its journal and flicks."""
    sample, times = find_game("1"), math.ceil(HOUR_S / seconds)
    assert isinstance(sample, IcecoolMatch) and sample.cards
    seats = list(sample.cards)
    events = [entry.event for entry in sample.entries.values() if isinstance(entry, Seen)]
    repeat(SAMPLE, video := folder / "hour.mp4", times)
    match = IcecoolMatch(Journal("icecool", str(video)))
    match.add(Footage(path=str(video)))
    for count in range(times):
        seat, late_s = {one: seats[(k + count) % len(seats)] for k, one in enumerate(seats)}, count * seconds
        for event in events:
            path = tuple((t + late_s, x, y, height) for t, x, y, height in event.path)
            moved = replace(event, t=event.t + late_s, pawns=tuple(seat[pawn] for pawn in event.pawns), path=path)
            match.see([moved], sample.table)
    match.journal.save_as(journal := folder / "hour.jsonl")
    return journal, len(match.history())


def _page(journal: Path, flicks: int) -> list[Row]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    words = [*map(str, TABLEREF.command), "review", str(journal)]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, channel=None if chromium else "chrome").new_page()
        started = time.perf_counter()
        no_browser = {**os.environ, "BROWSER": f'"{sys.executable}" -c pass %s'}
        with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, env=no_browser) as server:
            try:
                assert server.stderr
                url = next(word for word in server.stderr.readline().decode().split() if word.startswith("http"))
                serving = time.perf_counter()
                page.goto(url)
                for part in "#calls .call", "canvas[width]", "#statistics .charts":
                    page.wait_for_selector(part)
                shown = time.perf_counter()
                page.locator(".round button.told").nth(3).click()
                clicked = time.perf_counter()
                page.click("#evidence .overrule")
                page.wait_for_selector("#undo")
                corrected_s = time.perf_counter() - clicked
            finally:
                server.terminate()
    opening_s = shown - serving
    return [
        _row(f"`review` of one hour, {flicks} flicks, until it serves", f"{serving - started:.2f} s"),
        _row("its page, all drawn", f"{opening_s:.2f} s", f"under {MOST_OPENING_S:.0f} s", opening_s < MOST_OPENING_S),
        _row("overruling one of its first calls", f"{corrected_s:.2f} s"),
    ]


def main(repeats: Annotated[int, typer.Option(min=1, help="Runs of each replay.")] = 3) -> None:
    """Measures on rendered footage. Fails if a goal is missed."""
    seconds = Video(SAMPLE).duration_s or 0.0
    with TemporaryDirectory() as name:
        os.environ["TABLEREF_DATA"] = name
        rows = _exports(Path(name), seconds, repeats) + _page(*_hour_game(Path(name), seconds))
    print_table("Exports and the review page", rows)
    if any(row[""] for row in rows):
        sys.exit("A goal was missed.")


if __name__ == "__main__":
    typer.run(main)
