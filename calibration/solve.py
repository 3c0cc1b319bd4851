"""Robust least squares for a few dozen unknowns, which spares every start the import of a larger library."""

from collections.abc import Callable

import numpy as np

from calibration.camera import Floats

NUDGE = 1e-5
OUTLIER = 2.5  # standard deviations at which a residual counts half


def solve(residuals: Callable[[Floats], Floats], start: Floats, rounds: int = 2) -> Floats:
    """The unknowns that make the residuals, each in units of its standard deviation, small. Outliers are let go."""
    unknowns = start.copy()
    tolerance = OUTLIER * max(1.0, float(np.percentile(np.abs(residuals(start)), 85)))
    for _ in range(rounds):
        errors = residuals(unknowns)
        slopes = np.array([residuals(unknowns + step) - errors for step in np.eye(len(start)) * NUDGE]).T / NUDGE
        for _ in range(5):  # slopes cost most and change little, so they serve several steps
            weighted = slopes.T / (1 + (errors / tolerance) ** 2)
            step = np.linalg.solve(weighted @ slopes + 1e-6 * np.eye(len(start)), weighted @ errors)
            for share in (1, 0.3, 0.1):
                tried = residuals(unknowns - share * step)
                if _cost(tried, tolerance) < _cost(errors, tolerance):
                    unknowns, errors = unknowns - share * step, tried
                    break
            tolerance = max(OUTLIER, tolerance / 2)
    return unknowns


def _cost(errors: Floats, tolerance: float) -> float:
    return float(np.log1p((errors / tolerance) ** 2).sum())
