from math import dist

import pytest

from tests.referee.playing import DOT, KITCHEN, Playing


@pytest.fixture
def game():
    game = Playing(("red", "blue", "yellow"))
    game.set_up("red")
    game.flicks("blue", "yellow", "red")
    return game


def placing(game, pawn):
    """Why, where to and whether it is there."""
    found = [one for one in game.view["placings"] if one["pawn"] == pawn]
    return next(((one["why"], [(round(x), round(y)) for x, y in one["to_mm"]], one["done"]) for one in found), None)


def test_a_round_is_set_up_pawn_by_pawn():
    game = Playing(("red", "blue", "yellow"))
    assert [(one["pawn"], one["why"], one["done"]) for one in game.view["placings"]] == [
        ("red", "kitchen", False),
        ("blue", "start", False),
    ]
    game.put("red", (KITCHEN[0] + 30, KITCHEN[1] - 100))
    game.put("blue", DOT)
    assert [one["text"] for one in game.view["placings"]] == ["Red is in place", "Blue is in place"]


def test_an_occupied_dot_gives_the_nearest_free_point():
    game = Playing(("red", "blue", "yellow"))
    game.set_up("red")
    game.flick("blue", to=(DOT[0] + 15, DOT[1]))
    assert placing(game, "yellow") == ("start", [(98, 394)], False)


@pytest.mark.parametrize(("sides", "places"), [((3,), [(355, 100)]), ((2, 3), [(439, 100), (355, 100)])])
def test_a_stuck_pawn_goes_to_the_red_line_on_a_side_where_it_shows(game, sides, places):
    game.flick("blue", ("stuck", ("blue",), {"door": 1, "sides": sides}), to=(395, 100))
    game.flick("yellow")
    assert placing(game, "blue") == ("stuck", places, False)
    game.put("blue", (439, 200))
    assert placing(game, "blue")[2] == (2 in sides)


def test_an_overruled_stuck_call_asks_for_nothing(game):
    game.flick("blue", ("stuck", ("blue",), {"door": 1, "sides": (3,)}), to=(385, 100))
    game.act("answer", call=game.call("stuck"), happened=False)
    assert placing(game, "blue") is None


def test_a_pawn_that_is_out_goes_back_to_where_it_stood(game):
    stood = game.at["blue"]
    game.flick("blue", "out")
    assert placing(game, "blue") == ("out", [stood], False)
    game.put("blue", stood)
    assert placing(game, "blue") == ("out", [stood], True)
    game.flick("yellow")
    assert placing(game, "blue") is None


def test_a_pawn_by_a_wall_is_offered_the_nearest_free_point_of_the_line_in_its_turn(game):
    game.flick("blue", to=(200, 15))
    assert placing(game, "blue") is None
    game.flick("yellow", to=(205, 42))
    game.flick("red")
    why, (place,), done = placing(game, "blue")
    assert (why, place[1], done) == ("too_close", 42, False)
    assert dist(place, (205, 42)) == 23
    game.put("blue", place)
    assert placing(game, "blue")[2]


def test_flicking_from_beside_the_wall_is_no_fault(game):
    game.flick("blue", to=(200, 15))
    game.flicks("yellow", "red", "blue")
    assert (game.flags, game.view["placings"]) == ([], [])


@pytest.mark.parametrize("how", ["pushed", "nudged"])
def test_a_pawn_touched_by_accident_goes_back_and_the_turn_goes_on(game, how):
    x, y = game.at["yellow"]
    game.put("yellow", (x + 25, y)) if how == "pushed" else game.flick("yellow", to=(x + 25, y))
    assert (placing(game, "yellow"), game.view["turn"]) == (("moved", [(x, y)], False), "blue")
    game.put("yellow", (x + 2, y))
    assert placing(game, "yellow")[2]
