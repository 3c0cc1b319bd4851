"""Under the door or over it? Weighs a slide along the floor against every flight that could explain a path.

Gravity fixes a flight's height at each moment once its top is chosen. A raised pawn appears pushed away from the
point below the camera, so the right flight is the one that, taken out of the path, leaves a straight, even line.
"""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Floats
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.tracking.sighting import Path, places_mm, speeds_mm_s, steps_mm, times

GRAVITY_MM_S2 = 9810.0
FRICTIONS_MM_S2 = (600.0, 2200.0, 3000.0)  # from rolling to skidding
TOPS_MM = (6, 14, 28, 50, 62, 76, 92, 110, 132, 160, 195, 240, 300)  # of a pawn's underside
FASTEST_JUMP_MM_S = 1900.0  # a jump spends much of a finger's strength on height
WINDOW_S = 0.3
# How freely the velocity wanders, in mm²/s³: in the air, on the floor, and while bouncing after a landing.
FLYING, SLIDING, BOUNCING = 2e3, 1.3e5, 1.5e6


@dataclass(frozen=True)
class Arcs:
    """Slides, which are arcs of no height, and flights."""

    top_t: Floats
    top_mm: Floats
    friction_mm_s2: Floats

    @property
    def up_t(self) -> Floats:
        return self.top_t - np.sqrt(2 * self.top_mm / GRAVITY_MM_S2)

    def only(self, index: int) -> "Arcs":
        return Arcs(self.top_t[[index]], self.top_mm[[index]], self.friction_mm_s2[[index]])

    def lift_mm(self, t: Floats) -> Floats:
        """How high each arc has the pawn at moments (arcs or 1, n)."""
        return np.asarray(np.maximum(self.top_mm[:, None] - GRAVITY_MM_S2 / 2 * (t - self.top_t[:, None]) ** 2, 0))


@dataclass(frozen=True)
class Readings:
    """What each of m arcs makes of n sightings."""

    arcs: Arcs
    t: Floats  # (n)
    places_mm: Floats  # (m, n, 2)
    odds: Floats  # (m): log odds, up to a constant


def read_flights(school: School, path: Path, about_t: float) -> Readings:
    """Flights round a moment, judged on the sightings close to it."""
    launch = path[0]
    near = np.flatnonzero(np.abs(times(path) - about_t) < WINDOW_S)
    after = int(np.clip(np.searchsorted(times(path), about_t), 1, len(path) - 1))
    speed = float(speeds_mm_s(path[max(after - 2, 0) : after + 2]).mean())
    path = path[near.min(initial=after - 1) : near.max(initial=after) + 1]
    t, seen, arcs = times(path), places_mm(path), _arcs(about_t, launch.t)
    lift = arcs.lift_mm(t[None])
    places = school.beneath(seen, lift)

    # Most flights start at the finger; the rest at a wall or in a bounce.
    flight = np.where(arcs.up_t < launch.t + 0.02, -1.3, -4.8) - arcs.top_mm / 150
    flight -= (max(speed - FASTEST_JUMP_MM_S, 0) / 450) ** 2 / 2
    prior = np.where(arcs.top_mm > 0, flight, -np.log(len(FRICTIONS_MM_S2)))
    prior[0] -= speed / 1250  # a fast pawn skids before it rolls
    errors = _errors_mm(school, path)
    errors[0] = np.hypot(errors[0], 6 * (path[0] is launch))  # the moment of the launch is a guess
    return Readings(arcs, t, places, prior + _evenness(school, path, arcs, places, np.square(errors)))


def _arcs(about_t: float, launch_t: float) -> Arcs:
    top_t, top_mm = (grid.ravel() for grid in np.meshgrid(about_t + np.arange(-0.26, 0.26, 0.0125), TOPS_MM))
    rise_s = np.sqrt(2 * top_mm / GRAVITY_MM_S2)
    possible = (np.abs(top_t - about_t) < rise_s + 0.05) & (top_t - rise_s > launch_t - 0.02)
    slides = [(launch_t - 9, 0, friction) for friction in FRICTIONS_MM_S2]
    flights = np.column_stack([top_t, top_mm, np.full(len(top_t), FRICTIONS_MM_S2[1])])[possible]
    return Arcs(*np.vstack([slides, flights]).T)


def _errors_mm(school: School, path: Path) -> Floats:
    """A pawn is placed less well when it is blurred or partly hidden."""
    steps = steps_mm(path)
    in_door = school.doorway_gaps_mm(places_mm(path)).min(1) < 1.5 * RADIUS_MM
    unseen = np.array([max(1 - sighting.size, 0) for sighting in path])
    return np.asarray(1.4 + 0.03 * np.append(steps[0], steps) + 3 * unseen + 2 * in_door)


def _evenness(school: School, path: Path, arcs: Arcs, places: Floats, variances: Floats) -> Floats:
    """The log likelihood of each version of the path, from a Kalman filter that allows for knocks."""
    t, seen, speeds = times(path), places_mm(path), speeds_mm_s(path)
    start, end, elapsed = t[:-1, None], t[1:, None], np.diff(t)[:, None]
    fastest = np.maximum(speeds, np.append(speeds[0], speeds[:-1]))[:, None]
    up_t, down_t, lift = arcs.up_t, 2 * arcs.top_t - arcs.up_t, arcs.lift_mm(t[None]).T

    # For each step and arc: what the pawn is doing, and the chance and the size of a knock.
    flying = (start >= up_t - 0.02) & (end <= down_t)
    turning = ((start < down_t) & (down_t < end + elapsed)) | ((start - elapsed < up_t) & (up_t < end) & (start > t[1]))
    by_wall = school.wall_gaps_mm((seen[1:] + seen[:-1]) / 2)[:, None] < 1.5 * RADIUS_MM + fastest * elapsed / 2
    by_wall = by_wall & (np.minimum(lift[:-1], lift[1:]) < school.table.wall_height_mm)
    chances = np.select([turning, by_wall, flying], [0.75, 0.4, 0.002], 0.01)
    drifts = np.select([flying, (start >= down_t) & (arcs.top_mm > 0)], [FLYING, BOUNCING], SLIDING)
    knocks = np.square(np.where(by_wall, 0.4, 0.25) * fastest + 150) / elapsed
    frictions = np.where(flying, 0, arcs.friction_mm_s2)

    spots = (places[..., 0] + 1j * places[..., 1]).T
    spot, velocity, total = spots[0], np.zeros_like(spots[0]), np.zeros(len(places))
    pp, pv, vv = total + variances[0], total, total + 2000.0**2  # the covariance of place and velocity
    for k, dt in enumerate(np.diff(t)):
        brake = np.minimum(frictions[k] * dt / (np.abs(velocity) + 1), 1) * velocity
        spot, velocity = spot + (velocity - brake / 2) * dt, velocity - brake
        pp, pv, miss = pp + dt * (2 * pv + dt * vv), pv + dt * vv, spots[k + 1] - spot
        spreads = pp + np.array([drifts[k], knocks[k]]) * dt**3 / 3 + variances[k + 1]
        calm, knocked = np.log(np.array([1 - chances[k], chances[k]]) / spreads) - np.abs(miss) ** 2 / 2 / spreads
        total = total + np.logaddexp(calm, knocked)
        noise = np.where(knocked > calm, knocks[k], drifts[k])
        pp, pv, vv = pp + noise * dt**3 / 3, pv + noise * dt**2 / 2, vv + noise * dt
        spread = pp + variances[k + 1]
        spot, velocity = spot + pp / spread * miss, velocity + pv / spread * miss
        pp, pv, vv = pp * (1 - pp / spread), pv * (1 - pp / spread), vv - pv * pv / spread
    return total
