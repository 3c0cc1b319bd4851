import json
import os

import pytest

from referee.journal import Journal, saved_journals
from referee.live.session import Session, unfinished
from rules.errors import RuleError
from tests.referee.playing import Playing

MINA, JUN = "mina's phone", "jun's phone"


def seated(**setup):
    playing = Playing(("yellow", "blue", "red"), Journal.create("icecool"), **setup)
    playing.set_up("yellow")
    session = Session(playing.match)
    session.act_from_phone(MINA, {"type": "sit", "player": "blue"})
    return playing, session


def hands(state):
    return {player["colour"]: player["hand"] for player in state["view"]["players"] if player["hand"]}


def test_hidden_cards_reach_only_their_owner():
    playing, session = seated(deck="virtual")
    playing.flick("blue", 1)
    playing.flick("red", 1)
    assert list(hands(session.state("en", MINA))) == ["blue"]
    assert hands(session.state("en", JUN)) == hands(session.state("en")) == {}
    assert MINA not in json.dumps(session.state("en", JUN))


def test_a_seat_changes_hands_only_at_the_table():
    _, session = seated()
    for phone, colour in (JUN, "blue"), (MINA, "red"), (JUN, "green"):
        with pytest.raises(RuleError):
            session.act_from_phone(phone, {"type": "sit", "player": colour})
    session.act({"type": "free_seat", "player": "blue"})
    session.act_from_phone(JUN, {"type": "sit", "player": "blue"})
    assert (session.state("en", JUN)["seat"], session.state("en", MINA)["seat"]) == ("blue", None)


def test_a_phone_answers_questions_and_skates_for_itself_and_no_more():
    playing, session = seated()
    playing.flick("blue", 1, 2)
    sure_call = playing.call("pass")
    session.act_from_phone(MINA, {"type": "skate", "player": "blue"})
    assert playing.view["turn"] == "blue"
    playing.flick("blue", "yellow", sure=False)
    question = {"type": "answer", "call": playing.call("collision"), "happened": False}
    for phone, request in [
        (JUN, question),
        (MINA, question | {"call": sure_call}),
        (MINA, {"type": "skate", "player": "red"}),
        (MINA, {"type": "new_game"}),
        (MINA, {"type": "undo"}),
    ]:
        with pytest.raises(RuleError, match="Only the table screen"):
            session.act_from_phone(phone, request)
    session.act_from_phone(MINA, question)
    assert playing.view["questions"] == []


def test_an_entry_is_on_disk_before_anyone_hears_of_it():
    playing, session = seated()
    on_disk = []
    session.listeners.append(lambda _: on_disk.append(unfinished("icecool").view()))
    session.act({"type": "add", "kind": "flick", "pawns": ["blue"]})
    assert on_disk == [playing.view]


def test_resuming_brings_back_the_game_and_the_seats_and_leaves_no_empty_game():
    playing, first = seated(deck="virtual")
    first.guests.token = "secret"
    first.announce(lines=playing.flick("blue", 1))
    second = Session(Playing(journal=Journal.create("icecool")).match, unfinished("icecool"))
    assert second.state("en")["earlier"]["view"] == playing.view
    second.act({"type": "resume"})
    assert second.state("en", MINA) == first.state("en", MINA)
    assert second.guests.token == "secret"
    assert saved_journals() == [playing.match.journal.path]


def test_only_an_unfinished_live_game_is_offered():
    Playing(("red", "blue"), Journal.create("icecool")).flick("blue")
    assert unfinished("icecool") is None
    _, session = seated()
    assert unfinished("icecool") is not None
    assert unfinished("geier") is None
    for _ in range(3):
        session.act({"type": "end_round"})
    assert unfinished("icecool") is None


def test_a_full_disk_warns_and_the_game_goes_on(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    playing, session = seated()
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        session.act({"type": "add", "kind": "flick", "pawns": ["blue"]})
        assert "No space left" in playing.view["warning"]
        assert playing.view["turn"] == "red"
    session.close()
    assert unfinished("icecool").view() == playing.view
