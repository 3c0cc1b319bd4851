import pytest

from referee.geier.match import GeierMatch
from referee.journal import Journal
from referee.review import outcomes
from referee.review.listing import NEWEST
from rules.geier.events import BIDS, PRIZES, Reveal
from tests.referee.playing import FISH, Playing


def icecool(source="", **setup):
    play = Playing(["red", "blue"], Journal.create("icecool", source), **setup)
    play.set_up("red")
    play.flick("blue", FISH[0])
    return play


def geier(rounds):
    match = GeierMatch(Journal.create("geier"))
    bids = zip(PRIZES, BIDS, reversed(BIDS), strict=True)
    match.see([Reveal(prize, {"red": red, "blue": blue}, (), 0.0) for prize, red, blue in bids][:rounds])
    return match


def standing(tableref, *words):
    return tableref("review", *words).out.splitlines()[1].strip()


def test_names_and_cards_are_shown_as_typed_and_follow_a_correction(tableref, tmp_path):
    play = icecool(str(tmp_path / "our\x1b[2J game.mp4"), names={"blue": "[b]{민수}"})
    assert tableref("review").out.splitlines()[0].endswith("ICECOOL  our?[2J game.mp4")
    assert standing(tableref) == "Fish cards: [b]{민수} 1 and Red 0 (unfinished)"
    play.act("answer", call=play.call("pass"), happened=False)
    assert standing(tableref, "--language", "ko") == "물고기 카드: 빨강 0장, [b]{민수} 0장 (끝나지 않음)"


def test_a_finished_game_has_its_points_and_winner(tableref):
    game = geier(15).game
    (winner,) = game.winners
    assert standing(tableref).startswith(f"Points: {winner.capitalize()} {game.scores[winner]} (won) and ")


def test_points_that_the_players_must_remember_are_not_given_away(tableref):
    geier(3)
    assert standing(tableref) in ("Players: Red and Blue (unfinished)", "Players: Blue and Red (unfinished)")


@pytest.mark.parametrize("line", [b"?", b'{"type":"setup","players":["red"]}'])
def test_a_damaged_game_does_not_hide_the_others(tableref, data_folder, line):
    with icecool().match.journal.path.open("ab") as file:
        file.write(line + b"\n")
    icecool()
    (data_folder / "outcomes.json").write_text("?")
    run = tableref("review")
    assert (run.status, run.out.count("is damaged"), run.out.count("Blue 1")) == (0, 1, 1)


def test_only_the_newest_are_worked_out_and_each_only_once(tableref, data_folder, monkeypatch):
    played = icecool().match.journal.path
    for number in range(NEWEST):
        played.with_name(f"1999-{number}.jsonl").write_bytes(played.read_bytes())
    worked_out, work_out = [], outcomes._work_out
    monkeypatch.setattr(outcomes, "_work_out", lambda journal: worked_out.append(journal) or work_out(journal))
    newest = tableref("review").out
    assert newest.count("Blue 1") == len(worked_out) == NEWEST and f"all {NEWEST + 1}" in newest
    assert tableref("review", "--all").out.count("Blue 1") == len(worked_out) == NEWEST + 1
    played.unlink()
    tableref("review")
    assert played.name not in (data_folder / "outcomes.json").read_text("utf-8")
