"""The players' last word, and what they are told."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.icecool.contract import event_json
from referee.icecool.match import IcecoolMatch
from referee.journal import Journal
from rules.errors import RuleError
from rules.icecool import Event, Kind
from tests.referee.playing import FISH, Playing

SEATS = ("red", "blue", "yellow")


def started(**setup):
    game = Playing(SEATS, **setup)
    game.set_up("red")
    return game


def player(game, colour, seat=None):
    return next(one for one in game.match.view("en", seat)["players"] if one["colour"] == colour)


def test_a_call_is_told_once_with_its_margin_and_ruling():
    game = started(names={"blue": "민수"})
    begins, flick, fish = game.flick("blue", 2)
    assert game.match.printed(fish) == "0:14.4  민수 passes under the kitchen–gym door, clear by 31 mm: takes a fish"
    assert game.texts([fish], "ko") == ["민수가 부엌–체육관 문 아래를 지났습니다(31 mm 여유): 물고기를 가져갑니다"]
    speech = [line.show("en", {})["speech"] for line in (begins, flick, fish)]
    assert speech == ["A game begins: Red is the Catcher", None, "Blue takes a fish"]


def test_an_unsure_call_is_asked_and_its_best_guess_stands_if_they_play_on():
    game = started()
    game.flick("blue", 1, sure=False)
    assert game.view["questions"][0]["question"] == "Did Blue pass right under the kitchen–canteen door?"
    game.flick("yellow")
    assert (game.view["questions"], game.match.cards["blue"]) == ([], 1)


def test_a_near_miss_can_be_ruled_to_have_happened():
    game = started()
    game.flick("blue", ("near_miss", ("blue",), {"of": Kind.PASS, "door": 1, "sure": False}))
    assert game.match.cards["blue"] == 0
    lines = game.act("answer", call=game.view["questions"][0]["call"], happened=True)
    assert game.texts(lines) == ["Blue passes under the kitchen–canteen door (overruled): takes a fish"]
    assert (game.view["questions"], game.match.cards["blue"]) == ([], 1)


def test_an_earlier_call_is_overruled_a_missed_one_added_and_both_undone():
    game = started()
    game.flick("blue", 1)
    game.flicks("yellow", "red")
    before = game.view
    game.act("answer", call=game.call("pass"), happened=False)
    game.act("add", kind="pass", pawns=["yellow"], door=6, flick=game.call("flick", 1))
    assert game.match.cards == {"red": 0, "blue": 0, "yellow": 1}
    assert game.view["undo"]["text"] == "Yellow passes under the gym–lounge door"
    game.act("undo")
    game.act("undo")
    assert game.view == before


def test_a_flick_that_was_none_takes_its_calls_and_its_turn_with_it():
    game = started()
    game.flicks("blue", "yellow", "red")
    game.flick("blue", 1)
    game.act("answer", call=game.call("flick"), happened=False)
    assert (game.view["turn"], game.match.cards["blue"]) == ("blue", 0)


def test_the_turn_can_be_set_and_a_round_ended():
    game = started()
    game.flick("blue")
    assert game.texts(game.act("turn", player="red")) == ["Red's turn"]
    game.flick("red")
    game.act("end_round")
    assert (game.flags, game.view["phase"], game.match.cards) == ([], "setup", dict.fromkeys(SEATS, 1))


def test_flicks_count_for_nothing_while_practice_is_on():
    game = started()
    game.flick("blue")
    game.act("practice", on=True)
    game.flick("yellow", 1)
    assert game.view["phase"] == "practice"
    game.act("practice", on=False)
    assert (game.view["turn"], game.match.cards["yellow"]) == ("yellow", 0)


def test_a_whole_game_by_buttons_with_no_camera():
    match = IcecoolMatch(Journal("icecool"))
    match.act({"type": "setup", "players": SEATS})
    while not match.over:
        pawn = match.view()["turn"]
        match.act({"type": "add", "kind": "flick", "pawns": [pawn]})
        for door in FISH:
            match.act({"type": "add", "kind": "pass", "pawns": [pawn], "door": door})
    assert match.view()["prompt"] == "The game is over: add up the fish cards"
    with pytest.raises(RuleError, match="Red has drawn 6 cards, not 5"):
        match.act({"type": "values", "player": "red", "values": [1] * 5})
    for value, colour in enumerate(SEATS, 1):
        match.act({"type": "values", "player": colour, "values": [value] * 6})
    assert (match.view()["winners"], match.view()["prompt"]) == (["yellow"], "Yellow wins with 18 points")


def test_a_skate_from_a_real_hand():
    game = started()
    game.flick("blue", 1, 2)
    assert player(game, "blue")["can_skate"]
    game.act("skate", player="blue")
    game.flick("blue")
    assert (game.flags, game.view["turn"], player(game, "blue")["can_skate"]) == ([], "yellow", False)


def test_a_virtual_hand_reaches_only_its_owner():
    game = started(deck="virtual")
    game.flick("blue", 1, 2)
    assert len(player(game, "blue", seat="blue")["hand"]) == 2
    for seat in None, "yellow":
        seen = player(game, "blue", seat)
        assert (seen["hand"], seen["score"], seen["can_skate"]) == (None, None, True)


@pytest.mark.parametrize("seed", range(5))
def test_recomputing_changes_no_card_that_has_been_seen(seed, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: seed)
    game = started(deck="virtual")
    game.flick("blue", 1, 2)
    game.flick("yellow", 1, 6)
    blue, yellow = (player(game, colour, colour)["hand"] for colour in ("blue", "yellow"))
    game.act("answer", call=game.call("pass", 0), happened=False)
    assert [player(game, colour, colour)["hand"] for colour in ("blue", "yellow")] == [blue[1:], yellow]
    game.act("undo")
    assert [player(game, colour, colour)["hand"] for colour in ("blue", "yellow")] == [blue, yellow]


@pytest.mark.parametrize(
    ("request_", "complaint"),
    [
        ({"type": "answer", "call": 999, "happened": True}, "no such call"),
        ({"type": "add", "kind": "pass", "pawns": ["blue"], "door": 7}, "which of this table's doors"),
        ({"type": "add", "kind": "collision", "pawns": ["blue", "blue"]}, "Blue is named twice"),
        ({"type": "add", "kind": "collision", "pawns": ["blue"]}, "takes two pawns"),
        ({"type": "add", "kind": "out", "pawns": ["blue"], "flick": 999}, "add the flick first"),
        ({"type": "add", "kind": "flick", "pawns": ["green"]}, "Green is not in this game"),
        ({"type": "turn", "player": "green"}, "Green is not in this game"),
        ({"type": "skate", "player": "blue"}, "two unused 1s"),
        ({"type": "setup", "players": ["red"]}, "2 to 4 players"),
        ({"type": "setup", "players": ["red", "mauve"]}, "not a colour"),
        ({"type": "setup", "names": {"red": "x" * 41}}, "cannot use that"),
        ({"type": "setup", "names": {"red": "\x1b[2J"}}, "cannot use that"),
        ({"type": "undo", "entry": 1}, "nothing to undo"),
        ({"type": "shuffle", "game": 0, "values": [3]}, "referee's own"),
        ("nonsense", "cannot use that"),
    ],
)
def test_nonsense_is_refused_with_a_reason_and_leaves_no_trace(request_, complaint):
    game = started()
    game.flick("blue")
    entries = len(game.match.journal.entries)
    with pytest.raises(RuleError, match=complaint) as refusal:
        game.match.act(request_)
    assert refusal.value.say("ko") != str(refusal.value)
    assert len(game.match.journal.entries) == entries


@settings(max_examples=10)
@given(st.randoms(use_true_random=True))
def test_any_play_and_any_corrections_reopen_as_the_same_match(random):
    game = started(deck=random.choice(["real", "virtual"]))
    for _ in range(25):
        pawn, other = random.sample(SEATS, 2)
        number = random.randint(1, len(game.match.journal.entries))
        game.flick(random.choice([pawn, *[game.view["turn"] or pawn] * 4]), *random.sample(range(7), 2))
        request = random.choice(
            [
                {"type": "answer", "call": number, "happened": random.random() < 0.5},
                {"type": "add", "kind": "collision", "pawns": [pawn, other], "flick": number},
                {"type": "add", "kind": "flick", "pawns": [pawn], "flick": number},
                {"type": random.choice(["turn", "skate"]), "player": pawn},
                {"type": "undo", "entry": random.choice([None, number])},
                {"type": "setup", "players": random.choice([[], [pawn, other], SEATS])},
                {"type": "end_round"},
            ]
        )
        with suppress(RuleError):
            game.match.act(request)
    again = IcecoolMatch(game.match.journal)
    assert again.history("ko") == game.match.history("ko")
    assert all(again.view("en", seat) == game.match.view("en", seat) for seat in SEATS)


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        (Event(Kind.PASS, 1, ("red",), door_px=(1.04, 2)), {"pawn": "red", "door_px": [1, 2]}),
        (Event(Kind.COLLISION, 1, ("red", "blue")), {"pawns": ["red", "blue"]}),
        (Event(Kind.MOVED, 1, ("red",)), {"pawn": "red", "px": None}),
        (Event(Kind.NEAR_MISS, 1, ("red",), of=Kind.STUCK, sides=(2,)), {"pawn": "red", "of": "stuck", "sides": [2]}),
    ],
)
def test_events_for_other_programs(event, fields):
    assert event_json(event) == {"t": 1, "called_at": 0, "kind": event.kind, "sure": True, **fields}
