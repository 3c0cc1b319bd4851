"""The watcher's judgement, on scripted readings."""

import pytest

from rules.geier.events import BIDS, PRIZES, Reveal
from vision.cards.card import FACES, Card
from vision.geier.rounds import Rounds
from vision.geier.tabletop import Tabletop

BY_NAME = {face.name: face for face in FACES}


class Table:
    """`table.show(2, "prize 3", None, {"blue 6": 0.6, "blue 9": 0.4})`: those lie in their places for 2 s."""

    def __init__(self, colours=("blue", "red")):
        self.top, self.t = Tabletop(), 0.0
        self.rounds = Rounds(self.top, colours)

    def show(self, seconds, *readings, hands_away=True, drift_px=0, pile=()):
        """`pile` holds more readings, each with its place in pixels. A numeral is 40 high."""
        calls = []
        for look in range(round(seconds / 0.2)):
            self.t += 0.2
            cards = [card(reading, 200 * place + drift_px * look) for place, reading in enumerate(readings) if reading]
            self.top.look(self.t, cards + [card(reading, 2000 + x) for reading, x in pile])
            calls.append(self.rounds.call(hands_away))
        return [(call.prize, *call.bids.values(), *call.doubts) for call in calls if call]

    def play(self, prize, blue, red):
        self.show(1, f"prize {prize}")
        return self.show(2, f"prize {prize}", f"blue {blue}", f"red {red}")


def card(reading, x):
    named = {reading: 0.999} if isinstance(reading, str) else reading
    chances = {BY_NAME[name]: chance for name, chance in named.items()}
    return Card(max(chances, key=chances.get), (x, 100), 40, chances)


@pytest.fixture
def table():
    return Table()


def test_a_round_is_called_once(table):
    assert table.play(3, 5, 7) == [(3, 5, 7)]
    assert table.show(10, "prize 3", "blue 5", "red 7") == []


def test_discards_and_won_prizes_are_not_played_again(table):
    table.play(3, 5, 7)
    old = "blue 5", "red 7", "prize 3"
    assert table.show(6, "prize -3", None, None, *old) == []
    assert table.show(2, "prize -3", "blue 6", "red 4", *old) == [(-3, 6, 4)]


def test_a_bid_that_first_looks_like_one_buried_beneath_it_is_still_played(table):
    table.play(3, 2, 7)
    table.play(4, 8, 9)
    table.show(1, "prize 5")
    table.show(0.4, "prize 5", {"blue 7": 0.85, "blue 2": 0.15})
    assert table.show(2, "prize 5", "blue 7", "red 1") == [(5, 7, 1)]


def test_what_shows_of_a_half_covered_discard_is_no_bid(table):
    table.play(3, 12, 7)
    table.show(1, "prize 4", pile=[("blue 12", 0)])
    assert table.show(2, "prize 4", "blue 6", "red 8", pile=[("blue 12", 0)]) == [(4, 6, 8)]
    fanned = [("blue 2", 10), ("blue 6", -35)]
    assert table.show(8, "prize 5", None, "red 1", pile=fanned) == []
    assert table.show(2, "prize 5", "blue 2", "red 1", pile=fanned) == [(5, 2, 1)]


def test_a_bid_laid_squarely_on_one_that_has_its_digit_is_played(table):
    table.play(3, 12, 7)
    table.show(1, "prize 4", "blue 12", "red 7")
    assert table.show(2, "prize 4", "blue 2", "red 8") == [(4, 2, 8)]


def test_a_bid_is_not_taken_for_a_misread_card_deep_in_its_pile(table):
    table.play(3, 8, 7)
    table.rounds.follow([Reveal(3, {"blue": 3, "red": 7})])
    assert table.play(4, 1, 2) == [(4, 1, 2)]
    assert table.play(5, 8, 9) == [(5, 8, 9)]


def test_a_bid_is_not_taken_for_print_that_looks_like_it(table):
    cloth = [({"red 13": 0.6}, 0)]
    assert table.show(2, "prize 3", "blue 5", "red 7", pile=cloth) == [(3, 5, 7)]
    table.show(1, "prize 4", pile=cloth)
    table.show(0.4, "prize 4")
    assert table.show(2, "prize 4", "blue 1", "red 13") == [(4, 1, 13)]


def test_a_plain_bid_beats_a_later_doubtful_one(table):
    table.show(0.6, "prize 3", "blue 5")
    assert table.show(2, "prize 3", "blue 5", "red 7", {"blue 11": 0.6}) == [(3, 5, 7)]


def test_a_carried_prize_is_not_the_new_one(table):
    table.play(-5, 1, 1)
    table.show(1, "prize -5", None, None, "prize 1")
    assert table.show(2, "prize -5", "blue 7", "red 8", "prize 1") == [(1, 7, 8)]


def test_it_waits_for_a_slow_player(table):
    assert table.show(30, "prize 3", "blue 5") == []
    assert table.show(2, "prize 3", "blue 5", "red 7") == [(3, 5, 7)]


def test_a_round_cleared_at_once_is_still_called(table):
    table.show(1, "prize 3")
    assert table.show(0.4, "prize 3", "blue 5", "red 7") + table.show(1) == [(3, 5, 7)]


def test_moving_cards_are_not_read(table):
    assert table.show(5, "prize 3", "blue 5", "red 7", drift_px=15) == []


def test_it_waits_for_hands_but_not_for_ever(table):
    assert table.show(1.2, "prize 3", "blue 5", "red 7", hands_away=False) == []
    assert table.show(1, "prize 3", "blue 5", "red 7", hands_away=False) == [(3, 5, 7)]


def test_a_card_shown_and_taken_back_is_not_the_bid(table):
    table.show(2, "prize 3", None, None, "blue 12")
    table.show(5, "prize 3")
    assert table.show(2, "prize 3", None, "red 7") == []
    assert table.show(2, "prize 3", "blue 5", "red 7") == [(3, 5, 7)]


def test_a_doubtful_card_is_asked_about(table):
    assert table.show(6, "prize 3", {"blue 6": 0.6, "blue 9": 0.4}, "red 7") == [(3, 6, 7, "blue")]


def test_a_doubt_is_settled_by_what_has_been_played(table):
    table.play(3, 6, 7)
    table.show(1, "prize 4", None, None, "blue 6")
    assert table.show(2, "prize 4", {"blue 6": 0.6, "blue 9": 0.4}, "red 2", "blue 6") == [(4, 9, 2)]


def test_a_doubtful_colour_is_settled_by_who_plays(table):
    assert table.show(2, "prize 3", {"blue 5": 0.45, "purple 5": 0.55}, "red 7") == [(3, 5, 7)]


def test_nobodys_colour_and_fish_are_passed_over(table):
    assert table.show(8, "prize 3", "green 5", "red 7", "fish 2") == []


def test_a_bid_never_seen_is_asked_for_when_play_moves_on(table):
    table.show(3, "prize 3", "blue 5")
    assert table.show(1, None, "blue 5", None, "prize 8") == []
    assert table.show(3, None, "blue 1", "red 2", "prize 8") == [(3, 5, None, "red"), (8, 1, 2)]


def test_a_doubtful_glimpse_of_a_prize_does_not_end_the_round(table):
    table.show(1, "prize 3", "blue 5")
    table.show(1.2, "prize 3", "blue 5", None, {"prize -1": 0.6})
    assert table.show(2, "prize 3", "blue 5", "red 7") == [(3, 5, 7)]


def test_a_prize_never_seen_is_asked_for(table):
    assert table.show(6, None, "blue 5", "red 7") == [(None, 5, 7, "prize")]


def test_two_fresh_cards_of_one_colour_are_asked_about(table):
    [(*_, doubt)] = table.show(6, "prize 3", "blue 5", "red 7", "blue 8")
    assert doubt == "blue"


def test_cards_laid_out_for_sorting_are_no_round(table):
    hands = [f"{colour} {value}" for colour in ("blue", "red", "prize") for value in range(1, 8)]
    assert table.show(10, *hands) + table.show(10) == []
    assert table.play(10, 14, 2) == [(10, 14, 2)]


def test_a_corrected_card_is_not_taken_for_the_next_bid(table):
    table.play(3, 8, 7)
    table.rounds.follow([Reveal(3, {"blue": 3, "red": 7})])
    assert table.show(8, "prize 4", None, "red 2", "blue 8") == []
    assert table.show(2, "prize 4", "blue 1", "red 2", "blue 8") == [(4, 1, 2)]


def test_a_round_entered_by_hand_is_not_called_again(table):
    table.show(3, "prize 3", "blue 5")
    table.rounds.follow([Reveal(3, {"blue": 5, "red": 7})])
    assert table.show(8, "prize 3", "blue 5", "red 7") == []
    assert table.play(4, 1, 2) == [(4, 1, 2)]


def test_an_undone_round_waits_for_new_bids(table):
    table.play(3, 5, 7)
    table.rounds.follow([])
    assert table.show(8, "prize 3", "blue 5", "red 7") == []
    assert table.show(6, "prize 3", "blue 6", "red 8") == [(3, 6, 8, "prize")]


def test_a_resumed_game_knows_its_discards(table):
    table.rounds.follow([Reveal(3, {"blue": 5, "red": 7})])
    assert table.show(8, "prize 4", None, None, "blue 5", "red 7") == []
    assert table.show(2, "prize 4", "blue 1", "red 2", "blue 5", "red 7") == [(4, 1, 2)]


def test_bids_turned_up_while_nobody_watched_are_asked_about(table):
    table.rounds.follow([Reveal(3, {"blue": 5, "red": 7})])
    assert table.show(8, "prize 4", "blue 1", "red 2") == [(4, 1, 2, "blue", "red")]


def test_a_tied_round_that_was_missed_is_caught_up(table):
    calls = table.show(8, "prize -5", "prize 1", "blue 7", "blue 1", "red 1", "red 8")
    assert [call[1:3] for call in calls] == [(1, 1), (7, 8)]
    assert {call[0] for call in calls} == {-5, 1}
    assert all("blue" in call for call in calls)


def test_the_last_card_need_not_be_seen(table):
    for prize, bid in zip(PRIZES[:-1], BIDS, strict=False):
        assert table.play(prize, bid, 16 - bid) == [(prize, bid, 16 - bid)]
    assert table.show(6, None, "blue 15", "red 1") == [(10, 15, 1)]


def test_the_players_are_learned_from_the_first_round():
    table = Table(colours=None)
    assert table.show(3, "prize 3", "blue 5", "red 7") + table.show(3, "prize 3", "blue 5", "red 7", "green 1") == []
    assert table.show(1, "prize 4") + table.show(2, "prize 4", "blue 1", "red 2", "green 3") == [
        (3, 5, 7, 1),
        (4, 1, 2, 3),
    ]
