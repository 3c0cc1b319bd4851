import json

import pytest

from referee.games import match_of
from referee.geier.match import GeierMatch
from referee.journal import Journal
from rules.errors import RuleError
from rules.geier.events import BIDS, PRIZES, Reveal

GAME = [
    Reveal(prize, {"red": bid, "blue": 16 - bid, "green": bid % 15 + 1}, t=10.0 * bid)
    for prize, bid in zip(PRIZES, BIDS, strict=True)
]


@pytest.fixture
def match():
    return GeierMatch(Journal.create("geier"))


def tap(match, number, **cards):
    requests = ({"type": "enter", "round": number, "whose": whose, "value": value} for whose, value in cards.items())
    return [line.show("en", {})["text"] for request in requests for line in match.act(request)]


def test_the_camera_keeps_a_whole_game_and_finds_the_players(match):
    (line,) = match.see(GAME[:1])
    assert match.printed(line) == "0:10.0  Round 1 for −5 (Red 1, Blue 15 and Green 2): Red's 1 is lowest and takes −5"
    lines = match.see(GAME[1:])
    assert lines[-1].show("en", {})["speech"] == match.view()["prompt"] == "Green wins with 42 points"
    assert {player["colour"]: player["score"] for player in match.view()["players"]} == match.game.scores
    assert len(match.history()) == 15


def test_a_whole_game_by_taps_equals_the_cameras(match):
    match.act({"type": "setup", "players": ["red", "blue", "green"]})
    for number, reveal in enumerate(GAME, 1):
        assert tap(match, number, prize=reveal.prize, red=reveal.bids["red"]) == []
        assert match.view()["prompt"] == f"Round {number}: tap in Blue's bid and Green's bid"
        assert tap(match, number, blue=reveal.bids["blue"], green=reveal.bids["green"])[0].startswith(
            f"Round {number} "
        )
    seen = GeierMatch(Journal("geier"))
    seen.see(GAME)
    assert (match.over, match.game) == (True, seen.game)


def test_the_screen_shows_no_more_than_the_table(match):
    """Two games that differ only in what has since been covered or turned face down look the same."""
    other = GeierMatch(Journal("geier"))
    match.see([GAME[0], GAME[7]])
    other.see([Reveal(-2, {"red": 3, "blue": 6, "green": 4}, t=10.0), GAME[7]])
    assert match.game.scores != other.game.scores
    assert json.dumps(match.view()) == json.dumps(other.view())
    assert match.history() == []


def test_a_doubt_is_asked_until_it_is_answered_or_they_play_on(match):
    match.see([Reveal(5, {"red": 6, "blue": 7}, doubts=("red",))])
    assert match.view()["questions"] == [{"round": 1, "whose": "red", "guess": 6, "text": "Is Red's bid 6?"}]
    assert tap(match, 1, red=9) == ["Round 1 for +5 (Red 9 and Blue 7): Red's 9 takes +5"]
    assert match.view()["questions"] == []
    match.act({"type": "undo"})
    match.see([Reveal(1, {"red": 1, "blue": 2})])
    assert (match.view()["questions"], match.game.scores) == ([], {"red": 0, "blue": 6})


def test_a_card_never_seen_stays_asked_and_is_deduced_at_the_end(match):
    match.see([Reveal(-5, {"red": 1, "blue": None, "green": 2}, doubts=("blue",)), *GAME[1:14]])
    assert [question["text"] for question in match.view()["questions"]] == ["What was Blue's bid in round 1?"]
    match.see(GAME[14:])
    assert (match.over, match.history()[0]["bids"]["blue"]) == (True, 15)


def test_a_card_that_the_camera_reads_twice_is_asked(match):
    match.see([GAME[0], Reveal(3, {"red": 1, "blue": 3, "green": 4})])
    assert [(question["whose"], question["guess"]) for question in match.view()["questions"]] == [("red", None)]


def test_the_camera_completes_a_round_that_is_being_tapped_and_the_taps_win(match):
    match.see(GAME[:1])
    tap(match, 2, red=9)
    match.see(GAME[1:2])
    assert (match.view()["played"], match.view()["last"]["bids"]) == (2, {"red": 9, "blue": 14, "green": 3})


def test_a_round_both_tapped_and_seen_counts_once(match):
    match.see(GAME[:1])
    tap(match, 2, prize=GAME[1].prize, **GAME[1].bids)
    match.see(GAME[1:3])
    assert [reveal.bids for reveal in match.reveals] == [reveal.bids for reveal in GAME[:3]]


def test_a_round_can_be_added_or_removed(match):
    match.see([GAME[0], GAME[2], GAME[3]])
    match.act({"type": "insert", "round": 2})
    tap(match, 2, prize=GAME[1].prize, **GAME[1].bids)
    match.act({"type": "drop", "round": 4})
    assert [reveal.prize for reveal in match.reveals] == [-5, -4, -3]


@pytest.mark.parametrize(
    ("request_", "complaint"),
    [
        ({"type": "enter", "round": 2, "whose": "red", "value": 1}, "Red has already played 1, in round 1"),
        ({"type": "enter", "round": 2, "whose": "prize", "value": -5}, "prize −5 has already come up"),
        ({"type": "enter", "round": 2, "whose": "purple", "value": 1}, "Purple is not in this game"),
        ({"type": "enter", "round": 3, "whose": "red", "value": 2}, "Round 3 has not been played"),
        ({"type": "drop", "round": 2}, "Round 2 has not been played"),
        ({"type": "setup", "players": ["red", "pink"]}, "not a colour"),
    ],
)
def test_nonsense_is_refused_by_name(match, request_, complaint):
    match.see(GAME[:1])
    with pytest.raises(RuleError, match=complaint):
        match.act(request_)


def test_it_resumes_from_its_journal(match):
    match.see(GAME[:5])
    tap(match, 6, prize=1)
    assert match_of(Journal.open(match.journal.path)).view("ko") == match.view("ko")
