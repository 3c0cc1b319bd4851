"""Whole random games of both kinds, through the interface that they share."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import geier, icecool
from rules.geier.events import BIDS, COLOURS, PRIZES
from rules.icecool import Deck, Event, Flick, Kind, Skate
from rules.icecool.deck import FISH_CARDS
from rules.wording import LANGUAGES


def new_icecool(random):
    players = tuple(random.sample(icecool.game.COLOURS, random.randint(2, 4)))
    return icecool.Game(players, tournament=random.random() < 0.2, deck=Deck.shuffled(random.randrange(99)))


def icecool_move(game, random):
    if game.skater and not game.why_no_skate(game.skater) and random.random() < 0.5:
        return Skate(game.skater)
    kinds = random.choices([Kind.PASS, Kind.COLLISION, Kind.STUCK, Kind.OUT], [12, 1, 1, 1], k=random.randint(0, 5))
    events = [
        Event(kind, 0, tuple(random.sample(game.players, 1 + (kind == Kind.COLLISION))), door=random.randrange(7))
        for kind in kinds
    ]
    return Flick(game.turn, tuple(events), left_dot=random.random() < 0.9)


def check_icecool(game):
    hands = {player: game.deck.hand([draw for draw in game.draws if draw.player == player]) for player in game.players}
    in_deck = [value for card, value in enumerate(game.deck.values) if card not in game.deck.dealt]
    assert Counter(in_deck) + Counter(value for hand in hands.values() for value in hand) == Counter(FISH_CARDS)
    assert sorted(card for player in game.players for card in game.ids(player)) == sorted(game.players)
    assert len(game.fish) + sum(len(game.fish_left(player)) for player in game.players) == 3 * len(game.runners)
    assert all(2 * game.skates.count(player) <= hand.count(1) for player, hand in hands.items())
    assert game.ending is None


def new_geier(random):
    return geier.Game(tuple(random.sample(COLOURS, random.randint(2, 5))))


def geier_move(game, random):
    def unused(whose, cards):
        return [card for card in cards if all(outcome.round.cards[whose] != card for outcome in game.outcomes)]

    bids = {player: random.choice(unused(player, BIDS)[:3]) for player in game.players}  # few, so that many cancel
    return geier.Round(random.choice(unused("prize", PRIZES)), bids)


def check_geier(game):
    won = [prize for player in game.players for prize in game.won(player)]
    assert sorted([*won, *game.pot]) == sorted(outcome.round.prize for outcome in game.outcomes)
    assert all(outcome.taker not in outcome.cancelled for outcome in game.outcomes)
    assert all(list(game.scores.values()).count(game.scores[winner]) == 1 for winner in game.winners)


@pytest.mark.parametrize(
    ("new", "move", "check"), [(new_icecool, icecool_move, check_icecool), (new_geier, geier_move, check_geier)]
)
@given(random=st.randoms(use_true_random=True))
def test_nothing_is_lost_and_the_same_moves_give_the_same_game(new, move, check, random):
    game = again = new(random)
    moves = []
    while not game.over:
        assert game.winners == ()
        moves.append(move(game, random))
        game = game.play(moves[-1])
        check(game)
        assert all(ruling.say(language) for ruling in game.rulings for language in LANGUAGES)
    for one in moves:
        again = again.play(one)
    assert again == game
    assert set(game.winners) <= set(game.players) == set(game.scores)
    assert None not in game.scores.values()
