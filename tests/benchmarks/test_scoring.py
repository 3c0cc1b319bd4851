import pytest

from benchmarks.scoring import compare, figures

DOORS = [{"px": [100, 100], "fish": True}, {"px": [300, 100], "fish": False}]
TRUTH = {
    "doors": DOORS,
    "px_per_mm": 2.0,
    "camera_moved_at": None,
    "cards": {"red": 1},
    "shots": [
        {
            "t": 5.0,
            "pawn": "red",
            "style": "plain",
            "events": [{"t": 5.2, "kind": "pass", "pawn": "red", "door": 0}],
            "rest_px": {"red": [50, 50]},
        }
    ],
}


def said(kind, t, **fields):
    return {"kind": kind, "t": t, "called_at": t + 0.1, "pawn": "red", "sure": True} | fields


FLICK, PASS, REST = said("flick", 5.0), said("pass", 5.2, door_px=[102, 99]), said("rest", 6.0, px=[53, 54])


def result(events, doors=DOORS, cards=None):
    return compare(TRUTH, {"doors": doors}, {"events": events, "cards": cards})


def test_a_right_flick_has_its_delay_and_resting_place_measured():
    found = figures(result([FLICK, PASS, said("jump", 5.3), REST]).flicks)
    assert (found.right, found.silently_wrong, found.asked) == (100, 0, 0)
    assert (found.delay_p95_s, found.rest_p95_mm) == pytest.approx((0.1, 2.5))


@pytest.mark.parametrize(
    "events",
    [
        [FLICK],
        [PASS],
        [FLICK, PASS, PASS],
        [FLICK, PASS | {"door_px": [300, 100]}],
        [FLICK, PASS | {"door_px": [100, 200]}],
        [FLICK, PASS | {"t": 5.8}],
        [FLICK, PASS | {"pawn": "blue"}],
        [FLICK, PASS, said("collision", 5.3, pawns=["red", "blue"])],
        [said("flick", 1.0), FLICK, PASS],
    ],
)
def test_any_call_too_many_or_too_few_makes_the_flick_wrong(events):
    found = figures(result(events).flicks)
    assert (found.right, found.silently_wrong, found.rest_p95_mm) == (0, 100, float("inf"))


def test_a_question_makes_an_error_not_silent():
    found = figures(result([FLICK, said("near_miss", 5.2, sure=False)]).flicks)
    assert (found.right, found.silently_wrong, found.asked) == (0, 0, 100)


def test_layouts_and_cards_must_be_wholly_right():
    assert result([]).layout_right
    assert not result([], DOORS[:1]).layout_right
    assert not result([], [door | {"fish": True} for door in DOORS]).layout_right
    assert result([], cards={"red": 1}).cards_right
    assert not result([], cards={"red": 2}).cards_right
