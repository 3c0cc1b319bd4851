"""Rendered stills of a table with their truth, and how far a measured table is from it."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from sample_videos.simulator import conditions
from sample_videos.simulator.bots import drill
from sample_videos.simulator.clip import true_table
from sample_videos.simulator.film import Film
from sample_videos.simulator.script import PAWNS, Script


@cache
def rendered(condition, seed, *, fish=True, lounge_mm=(0, 0), **changes):
    """The picture, the true table and where each pawn stands."""
    rng = np.random.default_rng(seed)
    script = Script(replace(conditions.choose(condition, rng), **changes), rng, list(PAWNS))
    drill(script, 0)
    film, school = Film(script, rng), script.school
    school = school.with_lounge_at(tuple(np.add(school.boxes[5].middle_mm, lounge_mm).tolist()))
    script.changes = [(0.0, school, script.fish if fish else frozenset())]
    return next(film.frames()).bgr(), true_table(film), {pawn: script.place_of(pawn) for pawn in PAWNS}


def doors_of(table):
    return [{"px": table.camera.to_px(door.middle_mm), "fish": door.fish} for door in table.doors]


def turned(picture, doors, degrees=0, zoom=1, shift=(0, 0), size=(1280, 720)):
    move = cv2.getRotationMatrix2D((639.5, 359.5), degrees, zoom)
    move[:, 2] += np.add(shift, np.subtract(size, (1280, 720)) / 2)
    moved = cv2.warpAffine(picture, move, size, borderMode=cv2.BORDER_REPLICATE)
    return moved, [door | {"px": move @ (*door["px"], 1)} for door in doors]


def assert_doors(table, true_doors, along_mm=2.0, across_mm=0.8):
    assert len(table.doors) == len(true_doors)
    for true in true_doors:
        place = table.camera.to_mm(true["px"])
        door = min(table.doors, key=lambda door: np.linalg.norm(door.middle_mm - place))
        x, y = np.subtract(*door.jambs_mm) / np.hypot(*np.subtract(*door.jambs_mm))
        assert abs((door.middle_mm - place) @ (x, y)) < along_mm
        assert abs((door.middle_mm - place) @ (y, -x)) < across_mm
        assert door.fish == true["fish"]
