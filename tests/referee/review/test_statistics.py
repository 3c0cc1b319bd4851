import csv
from io import StringIO

import pytest

from referee.geier.match import GeierMatch
from referee.journal import Journal
from referee.review.report import report
from referee.review.spreadsheet import spreadsheet
from referee.review.statistics import tally
from rules.geier.events import Reveal
from rules.icecool import Kind
from tests.referee.playing import Playing

MISSES_BLUE = "near_miss", ("red", "blue"), {"of": Kind.COLLISION, "margin_mm": 3.0}
SHORT_OF_DOOR = "near_miss", ("blue",), {"of": Kind.PASS, "door": 2, "margin_mm": 4.0}


@pytest.fixture
def play():
    play = Playing(["red", "green", "blue"])
    play.set_up("red")
    play.flick("green", 0, 1)
    play.flick("blue", 0, SHORT_OF_DOOR)
    play.flick("red", MISSES_BLUE)
    play.flick("green", ("jump", ("green",), {}))
    play.flick("blue", 2, 6, sure=False)
    play.flick("red", "green")
    return play


def test_each_player_and_door_is_counted(play):
    counted = tally(play.match.history())
    red, green, blue = (counted.players[colour] for colour in ("red", "green", "blue"))
    assert (red.flicks, red.catches, red.fish_per_flick) == (2, 1, 0)
    assert (green.fish_per_flick, green.jumps, green.passes, green.escapes) == (0.5, 1, 2, 0)
    assert (blue.fish_per_flick, blue.escapes, blue.speeds_m_s) == (1, 1, [1.5, 1.5])
    assert {door: (count.passes, count.tries) for door, count in counted.doors.items()} == {
        0: (2, 2),
        1: (1, 1),
        2: (1, 2),
        6: (1, 1),
    }
    assert [flick["pawn"] for flick in counted.best] == ["blue", "green", "red", "green", "blue"]


def test_the_counts_follow_corrections(play):
    play.act("answer", call=play.call("pass"), happened=False)
    play.act("answer", call=play.call("collision", 0), happened=True)
    counted = tally(play.match.history())
    assert (counted.players["blue"].fish, counted.players["blue"].escapes) == (1, 0)
    assert (counted.doors[6].passes, counted.doors[6].tries) == (0, 1)


def test_practice_is_counted_where_there_is_no_game():
    play = Playing()
    play.act("practice", on=True)
    play.flick("blue", 1)
    assert tally(play.match.history()).players["blue"].passes == 1


def rows_of(match):
    return list(csv.DictReader(StringIO(spreadsheet(match, "en").removeprefix("\ufeff"))))


def test_the_spreadsheet_has_the_events_as_corrected(play):
    play.act("answer", call=play.call("pass"), happened=False)
    rows = rows_of(play.match)
    assert [float(row["t"]) for row in rows] == sorted(float(row["t"]) for row in rows)
    assert [sum(row["kind"] == kind for row in rows) for kind in ("flick", "pass", "rest", "moved")] == [6, 4, 6, 3]
    (overruled,) = (row for row in rows if row["corrected"] == "True")
    assert (overruled["kind"], overruled["of"], overruled["player"]) == ("near_miss", "pass", "Blue")


@pytest.fixture
def geier():
    """A tie, a doubtful round that takes its pot, and a round with a bid never seen."""
    match = GeierMatch(Journal("geier"))
    match.see([Reveal(-2, {"red": 9, "blue": 9}), Reveal(5, {"red": 6, "blue": 4}, doubts=("red",))])
    match.see([Reveal(1, {"red": None, "blue": 1}, doubts=("red",))])
    return match


def test_geiers_spreadsheet_has_a_row_for_each_bid(geier):
    columns = "round", "prize", "pot", "player", "bid", "cancelled", "took", "score", "sure"
    assert [",".join(row[column] for column in columns) for row in rows_of(geier)] == [
        "1,-2,-2,Red,9,True,False,0,True",
        "1,-2,-2,Blue,9,True,False,0,True",
        "2,5,3,Red,6,False,True,3,False",
        "2,5,3,Blue,4,False,False,0,False",
        "3,1,,Red,,False,False,,False",
        "3,1,,Blue,1,False,False,,False",
    ]


def test_geiers_report_lists_its_unsure_rounds_first(geier):
    unsure = report(geier, "en").partition("was unsure of")[2].partition("Play-by-play")[0]
    assert "Round 2" in unsure and unsure.count("<li>") == 2


@pytest.mark.parametrize("name", ["=1+1", "+82 10", "-3", "@SUM(A1)", "007", "true"])
def test_a_name_stays_text_in_a_spreadsheet(play, name):
    play.act("setup", names={"green": name, "blue": '민아, "the Rocket"'})
    rows = rows_of(play.match)
    assert {row["player"] for row in rows} == {"Red", f"'{name}", '민아, "the Rocket"'}
    assert not any(row["text"].startswith(tuple("=+-@")) for row in rows)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_report_stands_alone_and_a_name_in_it_stays_text(play, language):
    play.act("setup", names={"green": '"><script>alert(1)</script>'})
    play.match.journal.header.source = "/home/mina/Videos/sunday.mp4"
    html = report(play.match, language)
    assert "&lt;script&gt;alert(1)" in html and "<script" not in html
    assert "sunday.mp4" in html and "/home/mina" not in html
    assert "<svg" in html and not any(link in html for link in ("src=", "href=", "http:", "https:", "@import"))
