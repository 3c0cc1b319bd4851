"""Working out the game from the play, however untidy."""

import pytest

from rules.icecool import Kind
from tests.referee.playing import DOT, FISH, KITCHEN, Playing

SEATS = ("red", "blue", "yellow")


@pytest.fixture(params=[SEATS, ()], ids=["seats given", "seats unknown"])
def table(request):
    return Playing(request.param)


@pytest.fixture
def game(table):
    """After one turn each."""
    table.set_up("red")
    table.flicks("blue", "yellow", "red")
    return table


def second_round(game):
    game.set_up("blue")
    game.flicks("yellow", "red", "blue")
    assert (game.view["round"], game.view["catcher"], game.view["turn"]) == (2, "blue", "yellow")


@pytest.mark.parametrize("seats", [("green", "red"), SEATS, ("yellow", "blue", "red", "green")])
def test_the_seats_and_the_catcher_show_in_the_first_turns(seats):
    table = Playing()
    table.set_up(seats[0])
    table.flick(seats[1], 1)
    assert (table.view["catcher"], table.view["turn"], table.match.cards[seats[1]]) == (seats[0], None, 1)
    table.flicks(*seats[2:], seats[0])
    assert (table.match.game.players, table.view["turn"], table.flags) == (seats, seats[1], [])


def test_play_that_is_no_game_is_practice(table):
    for pawn, at_mm in ("red", (300, 500)), ("blue", (100, 90)), ("yellow", (300, 300)):
        table.put(pawn, at_mm)
    for pawn in ("blue", "blue", "red", "yellow", "red", "blue", "yellow", "yellow", "blue"):
        table.flick(pawn, 1)
    assert table.match.cards is None


@pytest.mark.parametrize("order", [SEATS * 5, sorted(SEATS * 5)], ids=["by turns", "one after another"])
def test_the_practice_lap_counts_for_nothing(table, order):
    for pawn in order:
        table.flick(pawn, 1)
    assert table.match.cards is None
    table.set_up("red")
    table.flick("blue", 2)
    table.flicks("yellow", "red")
    assert table.match.cards == {"red": 0, "blue": 1, "yellow": 0}


def test_a_whole_game_and_the_start_of_the_next(game):
    game.flick("blue", *FISH)
    for catcher, runner in ("blue", "yellow"), ("yellow", "red"):
        game.set_up(catcher)
        game.flick(runner, *FISH)
    game.flick("yellow", 1)
    assert (game.match.over, game.match.cards, game.flags) == (True, dict.fromkeys(SEATS, 6), [])
    game.set_up("red")
    game.flick("blue", 1)
    assert (game.match.over, game.match.cards["blue"]) == (False, 1)


def test_a_round_ends_only_when_its_last_flick_has_played_out(game):
    game.see("flick", "blue", after_s=10, at_mm=game.at["blue"])
    for door in FISH:
        game.see("pass", "blue", door=door)
    assert (game.view["round"], game.match.cards["blue"]) == (1, 4)
    game.see("collision", "blue", "red")
    lines = game.see("rest", "blue", at_mm=KITCHEN)
    assert game.match.cards == {"red": 2, "blue": 3, "yellow": 1}
    assert game.texts(lines)[0] == "Blue has every fish: round 1 is over"


def test_a_second_flick_by_someone_with_two_cards_is_a_skate(game):
    game.flick("blue", 1, 2)
    game.flicks("blue", "yellow")
    assert (game.flags, game.view["turn"]) == (["Blue flicks again: taken as a skate"], "red")


def test_a_first_flick_that_stays_on_the_dot_is_repeated(table):
    table.set_up("red")
    table.flick("blue", to=(DOT[0] + 5, DOT[1]))
    table.flick("blue", "out")
    assert table.view["turn"] == "blue"
    table.flicks("blue", "yellow", "red")
    assert (table.view["turn"], table.flags) == ("blue", [])


def test_a_first_flick_that_the_players_take_again_changes_nothing(table):
    table.set_up("red")
    table.flick("blue", to=(DOT[0] + 45, DOT[1]))
    table.put("blue", DOT)
    table.flick("blue", 1)
    table.flicks("yellow", "red")
    assert (table.view["round"], table.view["turn"], table.match.cards["blue"]) == (1, "blue", 1)


def test_a_flick_out_of_turn_counts_and_is_flagged(game):
    game.flick("yellow", 1)
    game.flicks("blue", "red", "blue")
    assert game.flags[0] == "Yellow flicks in Blue's turn: it counts"
    assert (game.match.cards["yellow"], game.view["turn"]) == (1, "yellow")


def test_a_flick_out_of_turn_that_the_players_take_back_does_not_count(game):
    stood = game.at["yellow"]
    game.flick("yellow", 1)
    game.put("yellow", stood)
    game.flicks("blue", "yellow")
    assert (game.match.cards["yellow"], game.view["turn"]) == (0, "red")
    assert game.flags == ["Yellow moves, but it does not count as a flick"]


def test_a_nudge_is_an_accident_unless_the_players_say_otherwise(game):
    x, y = game.at["yellow"]
    game.flick("yellow", to=(x + 15, y))
    assert (game.view["turn"], game.view["flicks"][-1]["counts"]) == ("blue", False)
    game.act("answer", call=game.call("flick"), happened=True)
    assert game.view["turn"] == "red"


def test_a_pass_with_no_flick_before_it_still_counts(game):
    game.flick("blue", 1, seen=False)
    assert (game.match.cards["blue"], game.view["turn"]) == (1, "yellow")
    assert [question["question"] for question in game.view["questions"]] == ["Did Blue flick?"]


def test_a_flick_called_after_its_pass_is_the_same_flick(game):
    game.see("pass", "blue", after_s=10, door=1)
    game.see("flick", "blue", after_s=-0.1, at_mm=game.at["blue"])
    assert (game.view["turn"], game.view["questions"], game.flags) == ("yellow", [], [])


def test_a_missed_first_flick_does_not_lose_a_seat():
    table = Playing()
    table.set_up("red")
    table.flick("blue", seen=False)
    table.flicks("yellow", "red", "blue", "yellow", "red", "blue")
    assert table.match.game.players == SEATS


def test_the_call_that_ended_a_round_unseen_is_guessed_and_can_be_overruled(game):
    game.flick("blue", 1, 2)
    game.flicks("yellow", "red", "blue")
    second_round(game)
    assert game.match.cards == {"red": 1, "blue": 4, "yellow": 1}
    assert game.flags == ["Blue passes under the gym–lounge door (not seen, but it fits what followed): takes a fish"]
    game.act("answer", call=game.call("pass"), happened=False)
    assert (game.view["round"], game.match.cards["blue"]) == (2, 3)


def test_a_near_miss_is_the_likeliest_missed_call(game):
    game.flick("blue", 1, 2, "red")
    game.flick("yellow", ("near_miss", ("yellow", "red"), {"of": Kind.COLLISION, "margin_mm": 2}))
    second_round(game)
    assert game.match.cards == {"red": 3, "blue": 2, "yellow": 0}


def test_players_who_play_on_keep_the_round_open(game):
    game.flick("blue", *FISH)
    game.flick("yellow", 1)
    game.flicks("red", "blue", "yellow")
    assert (game.view["round"], game.view["turn"]) == (1, "red")
    assert "play goes on" in game.flags[0]
    second_round(game)
    assert game.match.cards == {"red": 1, "blue": 4, "yellow": 2}


def test_idle_flicks_between_rounds_count_for_nothing(game):
    game.flick("blue", *FISH)
    game.flick("red", "yellow")
    game.flick("yellow", 1)
    second_round(game)
    assert game.match.cards == {"red": 1, "blue": 4, "yellow": 1}


def test_a_round_whose_first_flicks_were_missed_begins_with_the_catchers(game):
    game.flick("blue", *FISH)
    game.set_up("blue")
    game.flick("yellow", seen=False)
    game.flick("red", seen=False)
    game.flick("blue", "red")
    game.flicks("yellow", "red")
    assert (game.view["round"], game.match.game.ids("blue")) == (2, ("blue", "red"))


def test_a_catcher_out_of_order_is_followed(game):
    game.flick("blue", *FISH)
    game.set_up("yellow")
    game.flicks("red", "blue", "yellow")
    assert (game.view["catcher"], game.flags) == ("yellow", ["Yellow is in the kitchen: taken as the Catcher"])


def test_of_two_players_a_return_to_the_dot_shows_a_missed_catch():
    table = Playing(("red", "blue"))
    table.set_up("red")
    table.flicks("blue", "red", "blue", "red")
    table.put("blue", DOT)
    table.flicks("blue", "red")
    assert (table.view["round"], table.match.game.ids("red")) == (1, ("red", "blue"))


def test_with_seats_given_a_recording_may_begin_in_the_middle_of_a_round():
    table = Playing(SEATS)
    for pawn, at_mm in ("red", (300, 300)), ("blue", (100, 90)), ("yellow", (300, 500)):
        table.put(pawn, at_mm)
    table.flick("yellow", 1)
    table.flicks("red", "blue", "yellow")
    assert table.match.cards == {"red": 0, "blue": 0, "yellow": 1}


def test_without_seats_such_a_recording_gives_the_order_of_play_and_guesses_no_catcher():
    table = Playing()
    for pawn, at_mm in ("red", (300, 300)), ("blue", (100, 90)), ("yellow", (300, 500)):
        table.put(pawn, at_mm)
    table.flicks("yellow", "red", "blue", "yellow")
    assert table.match.cards is None
    assert str(table.match.summary()[-1]).endswith("If it is Yellow: --players yellow,red,blue")
    table.flick("blue")
    assert len(table.match.summary()) == 1


def test_pawns_that_touch_before_a_flick_are_asked_about(game):
    x, y = game.at["red"]
    game.put("blue", (x + 20, y))
    game.flick("blue", "red")
    assert [question["question"] for question in game.view["questions"]] == ["Did Blue touch Red?"]
    game.act("answer", call=game.view["questions"][0]["call"], happened=False)
    assert game.match.game.ids("blue") == ("blue",)
