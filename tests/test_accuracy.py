"""Fails when the referee gets worse on the samples. They are rendered, and few: the benchmarks give the figures."""

from benchmarks.footage import SAMPLES, clips_in
from benchmarks.scoring import compare, figures


def test_the_samples_are_called_right_with_no_clicks(tableref, tmp_path):
    results = {}
    for clip in clips_in(SAMPLES):
        layout = tableref("calibrate", clip.video, "--out", tmp_path / "table.json", "--json").json
        seats = ("--players", ",".join(clip.truth["players"])) if clip.truth["players"] else ()
        results[clip.name] = compare(clip.truth, layout, tableref("replay", clip.video, *seats, "--json").json)
    flicks = [flick for result in results.values() for flick in result.flicks]
    wrong = [(name, flick) for name, result in results.items() for flick in result.flicks if not flick.right]
    total = figures(flicks)

    assert all(result.layout_right for result in results.values())
    assert all(result.cards_right is not False for result in results.values())
    assert len(wrong) <= 1, wrong
    assert total.silently_wrong == 0, wrong
    assert sum(flick.asked for flick in flicks) <= 3
    assert total.delay_p95_s <= 0.25
    assert total.rest_p95_mm <= 2
