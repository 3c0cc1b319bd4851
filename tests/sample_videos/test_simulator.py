from dataclasses import replace

import numpy as np
import pytest

from referee.icecool.replay import seated_match
from referee.journal import Journal
from rules.icecool import Event, Kind
from sample_videos.simulator.clip import Recipe, perform, true_table
from sample_videos.simulator.conditions import choose
from sample_videos.simulator.film import Film
from sample_videos.simulator.grade import Grade
from sample_videos.simulator.physics import Flick
from sample_videos.simulator.script import Script
from vision.frame import Frame

CLASSROOM_TO_CANTEEN = 0


@pytest.fixture
def script():
    """Red stands in the classroom, 100 mm from the door to the canteen, which is straight up the plan."""
    rng = np.random.default_rng(1)
    script = Script(choose("540p", rng), rng, ["red", "blue"])
    script.stand("red", beyond_door(script, -100))
    return script


def beyond_door(script, onward_mm, aside_mm=0):
    return script.school.doors[CLASSROOM_TO_CANTEEN].middle_mm + np.array([aside_mm, -onward_mm])


def flick(speed_mm_s, rise_mm_s=0):
    return Flick("red", "plain", np.array([0, -speed_mm_s, rise_mm_s], float), np.zeros(3))


def sliding(script, distance_mm):
    return flick(np.sqrt(2 * script.conditions.friction * 9810 * distance_mm))


def kinds(outcome):
    return [call["kind"] for call in outcome.calls]


@pytest.mark.parametrize(("distance_mm", "calls"), [(60, []), (100, ["stuck"]), (150, ["pass"])])
def test_a_slide_is_called_by_where_it_stops(script, distance_mm, calls):
    assert kinds(script.rehearse(sliding(script, distance_mm))) == calls


def test_a_flight_over_a_door_is_no_pass(script):
    outcome = script.rehearse(flick(750, 1350))
    assert (kinds(outcome), outcome.near) == (["jump"], ["over a door"])


def test_a_flight_over_two_walls_is_out(script):
    assert kinds(script.rehearse(flick(1400, 1700))) == ["out"]


@pytest.mark.parametrize(("gap_mm", "calls"), [(-4, ["pass", "collision"]), (0.5, None), (4, ["pass"])])
def test_a_graze_too_close_to_call_is_left_out(script, gap_mm, calls):
    script.stand("blue", beyond_door(script, 50, 2 * script.radius_mm + gap_mm))
    outcome = script.rehearse(sliding(script, 200))
    assert (outcome and kinds(outcome)) == calls


def redness(film, t):
    """By pixel, in linear light: how much more red there is than at the start, with the pawn off the board."""
    pictures = [(picture / 255.0) ** 2.2 for at, picture in film.pictures() if at == 0 or abs(at - t) < 0.01]
    return ((pictures[1] - pictures[0]) @ (0, -1, 1)).clip(0)


def filmed(script, times, places_mm, height_mm=0.0):
    pose = script.tracks["red"].poses[0]
    script.stand("red", (5000, 0))
    poses = [np.concatenate([place, [script.radius_mm + height_mm], pose[3:]]) for place in places_mm]
    script.tracks["red"].extend(np.array([0.05, *times]), np.array([script.tracks["red"].poses[0], *poses]))
    script.t = -0.7
    return Film(script, np.random.default_rng(2))


def test_a_lintel_hides_a_pawn_under_it_but_not_one_over_it(script):
    share = {}
    for height_mm in 0, 55:
        film = filmed(script, [0.06, 0.3], [beyond_door(script, 0)] * 2, height_mm)
        share[height_mm] = redness(film, 0.2).sum() / film.scene.camera.px_per_mm((0, 0), height_mm) ** 2
    assert 0.3 < share[0] / share[55] < 0.9


def test_blur_spreads_a_pawn_along_its_way_during_the_exposure(script):
    script.conditions, start = replace(script.conditions, readout_s=0), np.array(script.school.start_mm)
    film = filmed(script, [0.15, 0.25], [start + np.array([0, 150]), start - np.array([0, 150])])
    weights = redness(film, 0.2)
    rows, columns = np.nonzero(weights > 0.005)
    places = film.scene.camera.to_mm(np.column_stack([columns, rows]), script.radius_mm)
    across, along = np.diag(np.cov(places.T, aweights=weights[rows, columns]))
    assert np.sqrt(12 * (along - across)) == pytest.approx(3000 * script.conditions.exposure_s, rel=0.1)


def test_a_washed_out_camera_dulls_a_colour_and_lifts_black():
    red_and_black = np.repeat(np.array([[(30, 30, 200), (0, 0, 0)]] * 8, np.uint8), 8, axis=1)
    graded = Grade(saturation=0.5, contrast=0.8).apply(Frame.from_bgr(0, red_and_black)).bgr().astype(int)
    assert np.ptp(graded[0, 0]) == pytest.approx(85, abs=4)
    assert graded[0, -1].tolist() == pytest.approx([26] * 3, abs=2)


def true_events(script):
    for start, end, pawn in script.carries:
        place = tuple(script.tracks[pawn].at(end - 0.3)[:2])
        aboard = not np.allclose(place, script.benches[pawn])
        yield Event(Kind.MOVED, (start + end) / 2, (pawn,), at_mm=place if aboard else None)
    for shot in script.shots:
        pawn, motion = shot.flick.pawn, shot.outcome.motion
        yield Event(Kind.FLICK, shot.t, (pawn,), at_mm=tuple(motion[pawn][0, :2]))
        moved = {pawn}
        for call in shot.outcome.calls:
            pawns = tuple(call.get("pawns") or [call["pawn"]])
            sides = script.school.doors[call["door"]].rooms if call["kind"] == "stuck" else ()
            moved |= set(pawns)
            yield Event(Kind(call["kind"]), shot.t + call["t"], pawns, door=call.get("door"), sides=sides)
        for pawn in sorted(moved):
            if not shot.outcome.has("out", pawn=pawn):
                yield Event(Kind.REST, shot.t + shot.outcome.rest_s + 0.01, (pawn,), at_mm=tuple(motion[pawn][-1, :2]))


@pytest.mark.parametrize(("players", "rounds"), [(2, 2), (4, 1)])
def test_the_bots_and_the_rules_engine_count_the_same_cards(players, rounds):
    script, cards = perform(Recipe("540p", players, players=players, rounds=rounds))
    match = seated_match(Journal("icecool"), ",".join(script.colours), true_table(Film(script, script.rng)), False)
    match.see(sorted(true_events(script), key=lambda event: event.t), match.table)
    assert match.cards == cards
