import subprocess
import sys
from dataclasses import replace

import pytest

from rules.errors import RuleError
from rules.game import result_of
from rules.icecool import Deck, Event, Flick, Game, Kind, Reason, Show, Skate
from rules.icecool.deck import FISH_CARDS, Draw

FOUR = Game(("red", "yellow", "green", "blue"))
THREE = Game(("red", "yellow", "green"))
TWO = Game(("red", "yellow"))
ONES = Deck((1,) * 45)


def passes(pawn, *doors):
    return [Event(Kind.PASS, 0, (pawn,), door=door) for door in doors]


def touch(*pawns):
    return Event(Kind.COLLISION, 0, pawns)


def flick(game, *events, **fields):
    return game.play(Flick(game.turn, events, **fields))


def until(game, player):
    return game if game.turn == player else until(flick(game), player)


def reasons(game):
    return [ruling.phrase for ruling in game.rulings]


def finished(game):
    return game if game.over else finished(flick(game, *passes(game.turn, 1, 2, 6)))


def test_the_rules_load_without_opencv_or_numpy():
    check = "import sys, rules.icecool, rules.geier; assert not {'cv2', 'numpy'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


@pytest.mark.parametrize("players", [("red",), ("red", "red"), ("a", "b", "c", "d", "e")])
def test_it_takes_two_to_four_different_players(players):
    with pytest.raises(RuleError):
        Game(players)


def test_play_starts_left_of_the_catcher_who_is_last():
    game, turns = FOUR, []
    for _ in range(5):
        turns.append(game.turn)
        game = flick(game)
    assert turns == ["yellow", "green", "blue", "red", "yellow"]


def test_a_flick_out_of_turn_is_refused():
    with pytest.raises(RuleError, match="It is Yellow's turn, not Green's"):
        FOUR.play(Flick("green"))


def test_each_runner_starts_with_three_fish_and_their_own_id():
    assert [FOUR.fish_left(player) for player in FOUR.players] == [(), (1, 2, 6), (1, 2, 6), (1, 2, 6)]
    assert all(FOUR.ids(player) == (player,) for player in FOUR.players)


@pytest.mark.parametrize("stay", [{"left_dot": False}, {"events": (Event(Kind.OUT, 0, ("yellow",)),)}])
def test_a_first_flick_is_repeated_until_it_ends_off_the_dot(stay):
    game = FOUR.play(Flick("yellow", **stay)).play(Flick("yellow", **stay))
    assert (game.turn, reasons(game)[-1]) == ("yellow", Reason.FLICK_AGAIN)
    assert flick(game).turn == "green"


def test_later_flicks_and_the_catchers_are_never_repeated():
    assert flick(until(FOUR, "red"), left_dot=False).turn == "yellow"
    assert flick(until(flick(FOUR), "yellow"), left_dot=False).turn == "green"


def test_a_pass_under_a_fish_door_takes_the_fish_and_a_card():
    game = flick(FOUR, *passes("yellow", 1))
    assert (game.fish_left("yellow"), game.cards["yellow"]) == ((2, 6), 1)
    assert [str(ruling) for ruling in game.rulings] == ["Yellow takes a fish"]


def test_several_doors_give_several_cards_but_each_only_once():
    game = flick(FOUR, *passes("yellow", 0, 1, 2, 2))
    assert game.cards["yellow"] == 2
    assert reasons(game) == [Reason.FISH, Reason.FISH, Reason.FISH_GONE]


@pytest.mark.parametrize("kind", [Kind.JUMP, Kind.STUCK, Kind.MOVED, Kind.NEAR_MISS])
def test_flying_over_sticking_being_carried_or_nearly_passing_gives_no_fish(kind):
    assert flick(FOUR, Event(kind, 0, ("yellow",), door=1)).cards["yellow"] == 0


def test_the_catcher_takes_no_fish():
    assert flick(until(FOUR, "red"), *passes("red", 1)).cards["red"] == 0


def test_being_knocked_through_counts():
    assert flick(flick(FOUR), touch("green", "yellow"), *passes("yellow", 1)).cards["yellow"] == 1


def test_a_pass_stands_when_the_pawn_rebounds_into_the_doorway():
    game = flick(FOUR, *passes("yellow", 1), Event(Kind.STUCK, 0, ("yellow",), door=1, sides=(2,)))
    assert (game.cards["yellow"], reasons(game)) == (1, [Reason.FISH, Reason.STUCK])


def test_a_pawn_that_shows_on_both_sides_may_go_to_either():
    stuck = Event(Kind.STUCK, 0, ("yellow",), door=1, sides=(2, 3))
    assert reasons(flick(FOUR, stuck)) == [Reason.STUCK_BOTH_SIDES]


@pytest.mark.parametrize("flicker", ["red", "yellow", "green"])
def test_any_touch_with_the_catcher_takes_the_id_whoever_flicked(flicker):
    game = flick(until(FOUR, flicker), touch("yellow", "red"))
    assert (game.ids("red"), game.ids("yellow")) == (("red", "yellow"), ())


def test_several_are_caught_in_one_flick_and_each_only_once():
    game = flick(until(FOUR, "red"), touch("red", "yellow"), touch("blue", "red"))
    assert flick(game, touch("yellow", "red")).ids("red") == ("red", "yellow", "blue")


def test_runners_touching_changes_nothing():
    assert flick(FOUR, touch("yellow", "green")) == flick(FOUR)


def test_a_caught_runner_plays_on_and_collects_fish():
    game = until(flick(FOUR, touch("yellow", "red")), "yellow")
    assert flick(game, *passes("yellow", 6)).cards["yellow"] == 1


def test_out_ends_the_turn_but_what_came_before_stands_and_skates_are_allowed():
    game = flick(until(flick(FOUR), "yellow"), *passes("yellow", 1, 2), Event(Kind.OUT, 0, ("yellow",)))
    assert (game.turn, game.cards["yellow"], reasons(game)[-1]) == ("green", 2, Reason.OUT)
    assert game.play(Skate("yellow")).turn == "yellow"


def test_a_pawn_knocked_out_keeps_its_turn():
    game = flick(until(flick(FOUR), "yellow"), touch("yellow", "green"), Event(Kind.OUT, 0, ("green",)))
    assert game.turn == "green"


def test_a_spare_pawn_on_the_board_is_no_part_of_the_game():
    assert flick(THREE, touch("red", "blue"), *passes("blue", 1)) == flick(THREE)


def test_the_deck_has_fifteen_of_each_and_its_seed_decides_the_order():
    assert sorted(Deck.shuffled(1).values) == [1] * 15 + [2] * 15 + [3] * 15 == list(FISH_CARDS)
    assert Deck.shuffled(1) == Deck.shuffled(1) != Deck.shuffled(2)


def test_two_ones_buy_one_turn_and_still_score():
    game = flick(replace(FOUR, deck=ONES), *passes("yellow", 1, 2)).play(Skate("yellow"))
    assert (game.turn, game.scores["yellow"]) == ("yellow", 2)
    with pytest.raises(RuleError, match="Yellow does not have two unused 1s"):
        flick(game).play(Skate("yellow"))


def test_other_cards_are_no_skates():
    with pytest.raises(RuleError, match="two unused 1s"):
        flick(replace(FOUR, deck=Deck((1, 2) * 9)), *passes("yellow", 1, 2)).play(Skate("yellow"))


def test_skates_come_only_at_the_end_of_ones_own_turn():
    with pytest.raises(RuleError, match="end of their own turn"):
        flick(flick(FOUR, *passes("yellow", 1, 2))).play(Skate("yellow"))


def test_the_catcher_skates_with_cards_kept_from_before_as_often_as_there_are_pairs():
    game = until(flick(replace(FOUR, deck=ONES), *passes("yellow", 1, 2, 6)), "yellow")
    assert (game.catcher, game.cards["yellow"]) == ("yellow", 4)
    game = flick(flick(game).play(Skate("yellow"))).play(Skate("yellow"))
    assert flick(game).why_no_skate("yellow")


def test_three_fish_end_the_round_and_each_id_draws_a_card_the_catchers_first():
    game = flick(replace(THREE, deck=Deck((1, 1, 1, 3, 3, 2))), *passes("yellow", 1, 2, 6), touch("yellow", "red"))
    assert {player: game.hand(player) for player in game.players} == {"red": (3, 3), "yellow": (1, 1, 1), "green": (2,)}
    assert str(game.rulings[4]) == "Yellow has every fish: round 1 is over"


def test_every_id_ends_the_round_and_the_flick_plays_out():
    game = flick(until(THREE, "red"), touch("red", "yellow"), touch("red", "green"), *passes("green", 2))
    assert game.cards == {"red": 3, "yellow": 0, "green": 1}
    assert Reason.ALL_CAUGHT in reasons(game)


def test_the_next_round_is_set_up_afresh_with_the_role_one_seat_on():
    game = flick(THREE, touch("yellow", "red"), *passes("yellow", 1, 2, 6))
    assert (game.round, game.catcher, game.turn) == (2, "yellow", "green")
    assert (game.fish_left("red"), game.ids("yellow"), game.started) == ((1, 2, 6), ("yellow",), frozenset())


@pytest.mark.parametrize(("game", "rounds"), [(TWO, 4), (THREE, 3), (FOUR, 4)])
def test_how_many_rounds_there_are(game, rounds):
    assert finished(game).round == rounds + 1
    with pytest.raises(RuleError, match="over"):
        flick(finished(game))


def test_a_draw_from_an_empty_deck_gives_nothing_and_says_so():
    game = flick(replace(THREE, deck=Deck((2, 2))), *passes("yellow", 1, 2, 6))
    assert game.cards == {"red": 0, "yellow": 2, "green": 0}
    assert reasons(game).count(Reason.EMPTY_DECK) == 4


@pytest.mark.parametrize(
    ("red", "yellow", "result"),
    [
        ((1, 1, 1), (3, 1), "Yellow wins with 4 points"),
        ((1, 1, 2), (3, 1), "Red wins with 4 points"),
        ((2, 2), (3, 1), "Red and Yellow share the win with 4 points"),
    ],
)
def test_the_winner_has_the_highest_sum_then_most_cards(red, yellow, result):
    draws = [Draw(player, 1, "id", n) for player, hand in (("red", red), ("yellow", yellow)) for n in range(len(hand))]
    game = replace(TWO, round=5, draws=tuple(draws)).play(Show("red", red))
    assert game.winners == ()
    assert str(result_of(game.play(Show("yellow", yellow)))) == result


@pytest.mark.parametrize(("values", "complaint"), [((1,), "has drawn 2 cards, not 1"), ((1, 4), "1, 2 or 3, not 4")])
def test_card_values_are_checked(values, complaint):
    with pytest.raises(RuleError, match=complaint):
        flick(FOUR, *passes("yellow", 1, 2)).play(Show("yellow", values))


def test_tournament_scoring_counts_cards_and_has_no_skates():
    game = replace(THREE, tournament=True, deck=Deck((3,) * 45))
    assert finished(game).scores == finished(game).cards
    with pytest.raises(RuleError, match="no skates in tournament"):
        flick(game, *passes("yellow", 1, 2)).play(Skate("yellow"))


def test_two_players_alternate_roles():
    game, catchers = TWO, []
    while not game.over:
        catchers.append(game.catcher)
        game = flick(game, *passes(game.turn, 1, 2, 6))
    assert catchers == ["red", "yellow", "red", "yellow"]


@pytest.mark.parametrize("flicker", ["red", "yellow"])
def test_of_two_players_the_first_catch_restarts_the_runner_with_no_skates(flicker):
    rich = replace(TWO, draws=tuple(Draw(player, 0, "id", n) for player in TWO.players for n in range(2)))
    game = flick(until(flick(rich), flicker), touch("red", "yellow"), touch("yellow", "red"))
    assert (game.round, game.turn, game.ids("red")) == (1, "yellow", ("red", "yellow"))
    assert game.why_no_skate(flicker)
    assert flick(game, left_dot=False).turn == "yellow"


def test_of_two_players_the_second_catch_ends_the_round_and_takes_nothing_more():
    game = flick(flick(TWO, touch("red", "yellow")), touch("red", "yellow"))
    assert (game.round, game.cards) == (2, {"red": 2, "yellow": 0})


def test_a_card_once_seen_stays_with_its_draw_and_waits_for_its_player():
    first, second, third, rivals = [Draw("red", 1, "fish", door) for door in (1, 2, 6)] + [Draw("blue", 1, "fish", 1)]
    deck = Deck((1, 2, 3, 3)).deal([first, second])
    assert deck.deal([second, rivals]).hand([second, rivals]) == (2, 3)
    assert deck.deal([second, third]).hand([second, third]) == (2, 1)
    assert Deck((1, 2)).deal([first, second]).deal([second, rivals]).hand([rivals]) == (1,)
