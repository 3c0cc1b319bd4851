"""How many flicks are called wholly right: overall, by condition and by style of flick."""

import sys
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.footage import HELD_OUT, SAMPLES, Clip, clips_in, rendered
from benchmarks.programs import TABLEREF, ProgramError, Referee, referees
from benchmarks.scoring import Result, Verdict, compare, figures
from benchmarks.tables import print_table

Folders = Annotated[list[Path] | None, typer.Option("--clips", help="A folder of further clips; may be repeated.")]
HeldOut = Annotated[bool, typer.Option("--held-out", help="Also the held-out set, which is long.")]
Baseline = Annotated[bool, typer.Option(help="Also run the Norfair baseline.")]
Results = dict[Referee, dict[Clip, Result]]


def score(referee: Referee, clip: Clip) -> Result:
    """A clip on which the referee fails counts as one on which it said nothing."""
    try:
        with TemporaryDirectory() as folder:
            table = Path(folder, "table.json")
            layout = referee.calibrate(clip, table).printed
            return compare(clip.truth, layout, referee.replay(clip.video, table, clip.truth["players"]).printed)
    except ProgramError as error:
        print(f"{referee.name} failed on {clip.name}: {error}", file=sys.stderr)
        return compare(clip.truth, {"doors": []}, {"events": [], "cards": None})


def _overall(referee: Referee, results: list[Result]) -> dict[str, object]:
    flicks = [flick for result in results for flick in result.flicks]
    games, total = [result.cards_right for result in results if result.cards_right is not None], figures(flicks)
    return {
        "program": referee.name,
        "right": f"{total.right:.1f}% ({sum(flick.right for flick in flicks)}/{len(flicks)})",
        "silently wrong": f"{total.silently_wrong:.1f}%",
        "asked": f"{total.asked:.1f}%",
        "layouts": "from marks" if referee.needs_marks else f"{sum(r.layout_right for r in results)}/{len(results)}",
        "games": f"{sum(games)}/{len(games)}",
        "delay p95": f"{total.delay_p95_s:.2f} s",
        "rest p95": f"{total.rest_p95_mm:.1f} mm",
    }


def _split(heading: str, results: Results, group_of: Callable[[Clip, Verdict], str]) -> list[dict[str, object]]:
    groups: dict[str, dict[Referee, list[Verdict]]] = defaultdict(lambda: defaultdict(list))
    for referee, by_clip in results.items():
        for clip, result in by_clip.items():
            for flick in result.flicks:
                groups[group_of(clip, flick)][referee].append(flick)
    rows: list[dict[str, object]] = []
    for name, flicks in sorted(groups.items()):
        ours = figures(flicks[TABLEREF])
        rights = {f"{referee.name} right": f"{figures(its).right:.1f}%" for referee, its in flicks.items()}
        more = {"tableref silently wrong": f"{ours.silently_wrong:.1f}%", "tableref asked": f"{ours.asked:.1f}%"}
        rows.append({heading: name, "flicks": len(flicks[TABLEREF]), **rights, **more})
    return rows


def report(title: str, clips: list[Clip], rivals: list[Referee], errors: bool) -> None:
    with ThreadPoolExecutor(2) as pool:  # each thread waits on a process
        pending = {referee: pool.map(partial(score, referee), clips) for referee in rivals}
        results = {referee: dict(zip(clips, its, strict=True)) for referee, its in pending.items()}
    print_table(f"Accuracy on {title}", [_overall(referee, list(its.values())) for referee, its in results.items()])
    print_table("By condition", _split("condition", results, lambda clip, _: clip.condition))
    print_table("By style of flick", _split("style", results, lambda _, flick: flick.style))
    for clip, result in results[TABLEREF].items() if errors else ():
        for flick in result.flicks:
            if not flick.right:
                print(
                    f"{clip.name} {flick.t:.2f} s: missed {flick.missed}, false {flick.false}", "(asked)" * flick.asked
                )


def main(
    clips: Folders = None,
    held_out: HeldOut = False,
    baseline: Baseline = True,
    errors: Annotated[bool, typer.Option("--errors", help="List the flicks that tableref got wrong.")] = False,
) -> None:
    """Scores the samples, and any further clips. tableref finds the board itself; the baseline is given marks."""
    sets = {"the samples": clips_in(SAMPLES)} | {str(folder): clips_in(folder) for folder in clips or ()}
    if held_out:
        sets["the held-out set"] = rendered(HELD_OUT, "held-out")
    for title, members in sets.items():
        report(title, members, referees(baseline), errors)


if __name__ == "__main__":
    typer.run(main)
