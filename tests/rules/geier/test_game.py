from dataclasses import replace

import pytest

from rules.errors import RuleError
from rules.game import result_of
from rules.geier import Game, Round
from rules.geier.events import BIDS, PRIZES
from rules.geier.game import Outcome

FOUR = Game(("green", "red", "blue", "yellow"))
TWO = Game(("green", "red"))


def play(game, prize, *bids):
    return game.play(Round(prize, dict(zip(game.players, bids, strict=True))))


def said(game):
    return "; ".join(map(str, game.rulings))


def test_the_rulebooks_example():
    assert said(play(FOUR, 5, 11, 11, 5, 3)) == "Green and Red cancel at 11; Blue's 5 takes +5"
    assert said(play(FOUR, -2, 11, 11, 5, 3)) == "Green and Red cancel at 11; Yellow's 3 is lowest and takes −2"
    assert play(FOUR, -2, 11, 11, 5, 3).scores == {"green": 0, "red": 0, "blue": 0, "yellow": -2}


def test_every_group_of_equal_bids_is_ignored():
    five = Game((*FOUR.players, "purple"))
    assert play(five, 10, 14, 14, 9, 9, 1).won("purple") == (10,)
    assert play(FOUR, 10, 14, 14, 14, 1).won("yellow") == (10,)


@pytest.mark.parametrize(
    ("carried", "prize", "taker"),
    [(3, -2, "green"), (2, -2, "green"), (2, -3, "red"), (-5, 4, "red"), (-1, 9, "green")],
)
def test_a_carried_pot_goes_by_the_sign_of_its_sum(carried, prize, taker):
    game = play(TWO, carried, 7, 7)
    assert (game.pot, "carries over" in said(game)) == ((carried,), True)
    game = play(game, prize, 15, 1)
    assert (game.won(taker), game.pot) == ((carried, prize), ())


def test_nobody_gets_the_pot_after_the_last_round():
    game = TWO
    for prize, bid in zip(PRIZES, BIDS, strict=True):
        game = play(game, prize, bid, bid)
    assert (game.over, game.scores, str(result_of(game))) == (True, {"green": 0, "red": 0}, "The game is a draw")
    assert "nobody gets the last pot of +40" in said(game)
    with pytest.raises(RuleError, match="over"):
        play(game, 1, 1, 1)


@pytest.mark.parametrize(
    ("totals", "winners", "passed_over"),
    [
        ((9, 8, 8, 1, 0), ("green",), []),
        ((9, 9, 8, 1, 0), ("blue",), ["Green and Red tie at 9 and are passed over"]),
        (
            (9, 9, 8, 8, -4),
            ("purple",),
            ["Green and Red tie at 9 and are passed over", "Blue and Yellow tie at 8 and are passed over"],
        ),
        (
            (9, 9, 8, 8, 8),
            (),
            ["Green and Red tie at 9 and are passed over", "Blue, Yellow and Purple tie at 8 and are passed over"],
        ),
    ],
)
def test_players_tied_for_the_lead_are_passed_over(totals, winners, passed_over):
    players = (*FOUR.players, "purple")
    taken = [Outcome(None, (total,), (), player) for player, total in zip(players, totals, strict=True)]
    game = replace(Game(players), outcomes=(*taken, *[Outcome(None, (), (), None)] * 10))
    assert (game.winners, list(map(str, game.passed_over))) == (winners, passed_over)


@pytest.mark.parametrize(
    ("move", "complaint"),
    [
        (Round(1, {"green": 9, "red": 4}), "Red has already played 4, in round 1"),
        (Round(-3, {"green": 1, "red": 1}), "The prize −3 has already come up, in round 1"),
        (Round(0, {"green": 1, "red": 1}), "no prize of 0"),
        (Round(1, {"green": 16, "red": 1}), "Green has no 16"),
        (Round(1, {"green": 1}), "Red has not bid"),
        (Round(1, {"green": 1, "red": 1, "blue": 2}), "Blue is not in this game"),
    ],
)
def test_an_impossible_round_is_refused_by_name(move, complaint):
    with pytest.raises(RuleError, match=complaint):
        play(TWO, -3, 2, 4).play(move)


@pytest.mark.parametrize("players", [("red",), ("red", "red"), ("red", "pink")])
def test_it_takes_two_to_five_of_its_colours(players):
    with pytest.raises(RuleError):
        Game(players)
