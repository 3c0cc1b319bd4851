"""Brings a rough plan into agreement with the picture, to a fraction of a millimetre."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from calibration.camera import Floats, Picture
from calibration.errors import NoBoardError
from calibration.fit import fit
from calibration.plan import Plan
from calibration.rims import spot_rims, trace_walls
from calibration.standard import true_to_scale
from calibration.traces import shares_seen, trace_lines
from calibration.wording import Text

NO_BOARD = Text(
    "No board in sight: point the camera down at the boxes, with all of them in the picture and the light on.",
    "보드가 보이지 않습니다. 조명을 켜고, 상자가 모두 화면에 들어오도록 카메라를 아래로 향하게 하세요.",
)
PART_HIDDEN = Text(
    "No board in full view: part of it is missing, hidden or outside the picture. Clear the view or move back.",
    "보드 일부가 없거나 가려졌거나 화면 밖에 있습니다. 가린 것을 치우거나 카메라를 더 멀리 두세요.",
)
LEAST_SHARE = 0.15  # of a box's red line that must show
LEAST_MEAN_SHARE = 0.4
LEAST_WALLS = 0.3
EVEN_MM = 0.45


def survey(rough: Plan, picture: Picture, reach_mm: float = 9) -> tuple[Plan, float]:
    """The measured plan and how much of it showed, from 0 to 1. Raises NoBoardError unless the picture bears it out."""
    lines = trace_lines(rough, picture, reach_mm)
    _check(shares_seen(rough, lines, reach_mm))
    plan = fit(rough, lines)
    _check(shares_seen(plan, lines, 1.5))
    rims, clarity, slips_mm = spot_rims(plan, picture)
    if slips_mm.any() and (slips_mm := slips_mm * ~_sides_seen(plan, picture)).any():
        # Artwork hid a side of a red line, and its edge was taken for it.
        plan = replace(plan, lines_mm=plan.lines_mm + slips_mm, walls_mm=plan.walls_mm + slips_mm)
        lines, (rims, clarity, _) = trace_lines(plan, picture, 3), spot_rims(plan, picture)
    if clarity < LEAST_WALLS:
        raise NoBoardError(*NO_BOARD)
    plan = sharpen(true_to_scale(fit(plan, lines + rims, rounds=3)), picture)
    shares = shares_seen(plan, trace_lines(plan, picture, 3), 1.5)
    _check(shares)
    return plan, min(1.0, float(shares.mean()) / 0.8, clarity / 0.6)


def _sides_seen(plan: Plan, picture: Picture) -> NDArray[np.bool_]:
    lines, pieces = trace_lines(plan, picture, 3), np.zeros(plan.lines_mm.shape)
    np.add.at(pieces, (lines.box, lines.side), 1)
    return pieces > 1


def _check(shares: Floats) -> None:
    if shares.min() < LEAST_SHARE or shares.mean() < LEAST_MEAN_SHARE:
        raise NoBoardError(*(PART_HIDDEN if shares.max() > 0.7 else NO_BOARD))


def sharpen(plan: Plan, picture: Picture) -> Plan:
    """For a plan whose lines and rims are already within a few pixels."""
    play_mm = 1.5
    for reach_mm in (3.5, 2.5, 2):
        seen = trace_lines(plan, picture, reach_mm + 1) + trace_walls(plan, picture, reach_mm)
        plan = fit(plan, seen, rounds=1, play_mm=play_mm)
        # The more evenly the lines prove to be printed, the more they are trusted over what may be a shadow's edge.
        insets = plan.walls_mm - plan.lines_mm
        play_mm = max(0.2, 1.2 * float(np.percentile(np.abs(insets - np.median(insets)), 60)))
        if play_mm < EVEN_MM:
            plan = replace(plan, walls_mm=plan.lines_mm + insets.clip(*np.median(insets) + np.array([-0.3, 0.3])))
    return true_to_scale(plan)
