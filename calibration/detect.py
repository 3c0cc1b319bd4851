"""Finds the table in pictures with no clicks, and finds it again when something has moved."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from calibration.boxes import first_plans
from calibration.camera import Floats, Picture
from calibration.errors import NoBoardError
from calibration.floors import could_be_boxes, has_a_box_too_many, misses_a_box
from calibration.light import relit, white_for, white_of
from calibration.moves import aligned, carried, tracked
from calibration.plan import Plan
from calibration.school import furnish, graded
from calibration.segments import red_segments
from calibration.standard import is_unfinished, matches
from calibration.survey import LEAST_SHARE, NO_BOARD, PART_HIDDEN, survey
from calibration.table import Table
from calibration.view import still

LEAST_DOORS_SHOWN = 0.25
NEW_LIGHT = 0.03  # a change in the ice's white, as a share of it


def find_table(pictures: Sequence[Picture]) -> Table:
    """Measures the table in one or more pictures from a camera at rest. Raises NoBoardError."""
    picture, trouble = still(pictures), NoBoardError(*NO_BOARD)
    for segments in red_segments(picture):
        try:
            return _table_of(segments, picture)
        except NoBoardError as error:
            trouble = error
    raise trouble


def _table_of(segments_px: Floats, picture: Picture) -> Table:
    guesses = first_plans(segments_px, (picture.shape[1], picture.shape[0]))
    rough = next((guess for guess in guesses if not has_a_box_too_many(guess, picture)), None)
    if rough is None:
        raise NoBoardError(*NO_BOARD)
    plan, clarity = survey(rough, picture)
    if not could_be_boxes(plan, picture):
        raise NoBoardError(*NO_BOARD)
    if is_unfinished(plan) or (not matches(plan) and misses_a_box(plan, picture)):
        raise NoBoardError(*PART_HIDDEN)
    table = furnish(plan, picture)
    if table.confidence < LEAST_DOORS_SHOWN:
        raise NoBoardError(*NO_BOARD)
    return graded(table, clarity)


def refit(table: Table, pictures: Sequence[Picture]) -> Table:
    """The same table after a bump, a nudged box or new light, with its doors in their order and its plan's axes.

    If nothing has changed it is the same object. Raises NoBoardError if that table is not in the pictures.
    """
    picture, before = still(pictures), Plan.of(table)
    plan, shares = tracked(before, picture)
    if plan is None or shares.min() < LEAST_SHARE:
        try:
            plan = aligned(find_table([picture]), table)
        except NoBoardError:
            if plan is None:  # otherwise it is only a hand over one room
                raise
    if plan is not before:
        table = carried(table, plan)
    white = white_of(plan, picture)
    same_light = table.white and np.allclose(white, table.white, rtol=NEW_LIGHT, atol=1)
    return table if same_light else relit(table, white)


def recognise(known: Table | None, pictures: Sequence[Picture]) -> Table:
    """A remembered table refitted, with what its users corrected and taught; or else whatever table is there now."""
    if known is None:
        return find_table(pictures)
    with suppress(NoBoardError):
        return refit(known, pictures)
    found = find_table(pictures)
    return found.model_copy(update={"colours": relit(known, white_for(found, pictures[0])).colours})
