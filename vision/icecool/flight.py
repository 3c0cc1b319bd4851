"""Under the door or over it? Weighs a slide along the floor against every flight that could explain a path.

Gravity fixes a flight's height at each moment once its top is chosen. A raised pawn appears pushed away from the
point below the camera, so the right flight is the one that, taken out of the path, leaves a straight, even line.
"""

from dataclasses import dataclass

import numpy as np

from calibration.camera import Floats
from vision.icecool.school import RADIUS_MM, School
from vision.icecool.sighting import Sighting
from vision.icecool.trail import places_mm, times

GRAVITY_MM_S2 = 9810.0
FRICTION_MM_S2 = 1200.0
TOPS_MM = np.array([6, 14, 28, 50, 62, 76, 92, 110, 132, 160, 195, 240, 300])  # of a pawn's underside
UNDER_MM = 18.0  # a pawn lifted more does not fit under a lintel
WINDOW_S = 0.3


@dataclass(frozen=True)
class Flights:
    """The slide (first) and each flight (m), with where each puts the pawn at each moment (n)."""

    t: Floats  # (n)
    top_t: Floats  # (m)
    top_mm: Floats  # (m)
    places_mm: Floats  # (m, n, 2)
    odds: Floats  # (m): log odds, up to a constant

    def lift_mm(self, t: Floats) -> Floats:
        """How high each has the pawn at moments (m, …)."""
        return _lift_mm(self.top_t, self.top_mm, t)


def weigh_flights(school: School, path: list[Sighting], about_t: float) -> Flights:
    """Flights round a moment, judged on the sightings close to it."""
    launch_t = path[0].t
    near = np.flatnonzero(np.abs(times(path) - about_t) < WINDOW_S)
    after = int(np.clip(np.searchsorted(times(path), about_t), 1, len(path) - 1))
    path = path[near.min(initial=after - 1) : near.max(initial=after) + 1]
    t, seen = times(path), places_mm(path)
    top_t, top_mm = (grid.ravel() for grid in np.meshgrid(about_t + np.arange(-0.26, 0.26, 0.0125), TOPS_MM))
    rise_s = np.sqrt(2 * top_mm / GRAVITY_MM_S2)
    possible = (np.abs(top_t - about_t) < rise_s + 0.05) & (top_t - rise_s > launch_t - 0.02)
    top_t, top_mm, rise_s = (np.append(first, v[possible]) for first, v in ((-9, top_t), (0, top_mm), (0, rise_s)))
    up_t, down_t = top_t - rise_s, top_t + rise_s
    lift = _lift_mm(top_t, top_mm, t[None])
    places = school.nadir_mm + (seen - school.nadir_mm) * (1 - lift / school.camera_mm)[..., None]

    # A pawn leaves the floor when a finger or a wall sends it up, or when it bounces.
    up_mm = np.column_stack([np.interp(up_t, t, seen[:, axis]) for axis in (0, 1)])
    by_wall = (school.wall_gaps_mm(up_mm) < 3 * RADIUS_MM) | (up_t < t[0])
    prior = np.where(up_t < launch_t + 0.02, -2.0, np.where(by_wall, -4.5, -6.5))
    prior[0] = 0
    return Flights(t, top_t, top_mm, places, prior + _evenness(school, path, places, up_t, down_t))


def _lift_mm(top_t: Floats, top_mm: Floats, t: Floats) -> Floats:
    return np.asarray(np.maximum(top_mm[:, None] - GRAVITY_MM_S2 / 2 * np.square(t - top_t[:, None]), 0))


def _evenness(school: School, path: list[Sighting], places: Floats, up_t: Floats, down_t: Floats) -> Floats:
    """The log likelihood of each version of the path, from a Kalman filter that allows for knocks."""
    t, seen, count = times(path), places_mm(path), len(places)
    elapsed = np.diff(t)
    steps = np.linalg.norm(np.diff(seen, axis=0), axis=1)
    speeds = steps / elapsed
    fastest = np.maximum(speeds, np.append(speeds[0], speeds[:-1]))
    by_wall = school.wall_gaps_mm((seen[1:] + seen[:-1]) / 2) < RADIUS_MM + 5 + fastest * elapsed / 2
    errors = np.square(1.2 + 0.025 * np.append(steps[0], steps) + np.array([3 * max(0.8 - s.size, 0) for s in path]))
    spots = places[..., 0] + 1j * places[..., 1]
    spot, velocity = spots[:, 0], np.zeros(count, complex)
    pp, pv, vv = np.full(count, errors[0]), np.zeros(count), np.full(count, 2000.0**2)
    total = np.zeros(count)
    for k, dt in enumerate(elapsed):
        flying = (t[k] >= up_t - 0.02) & (t[k + 1] <= down_t)
        turning = ((t[k] < down_t) & (down_t < t[k + 1] + dt)) | ((t[k] - dt < up_t) & (up_t < t[k + 1]) & (k > 1))
        after = (t[k] >= down_t) & (down_t > -9)
        brake = np.where(flying, 0, np.minimum(FRICTION_MM_S2 * dt / (np.abs(velocity) + 1), 1)) * velocity
        spot, velocity = spot + (velocity - brake / 2) * dt, velocity - brake
        pp, pv = pp + dt * (2 * pv + dt * vv), pv + dt * vv
        miss = spots[:, k + 1] - spot
        drift = np.where(flying, 2e3, np.where(after, 6e5, 2e5))
        knock = (0.5 * fastest[k] + 150) ** 2 / dt
        chance = np.where(turning, 0.6, np.where(flying, 0.02 if by_wall[k] else 0.002, 0.25 if by_wall[k] else 0.01))
        calm, knocked = (pp + noise * dt**3 / 3 + errors[k + 1] for noise in (drift, knock))
        square = np.square(np.abs(miss)) / 2
        if_calm, if_knocked = (
            np.log(share / spread) - square / spread for share, spread in ((1 - chance, calm), (chance, knocked))
        )
        total += np.logaddexp(if_calm, if_knocked)
        noise = np.where(if_knocked > if_calm, knock, drift)
        pp, pv, vv = pp + noise * dt**3 / 3, pv + noise * dt**2 / 2, vv + noise * dt
        spread = pp + errors[k + 1]
        spot, velocity = spot + pp / spread * miss, velocity + pv / spread * miss
        pp, pv, vv = pp * (1 - pp / spread), pv * (1 - pp / spread), vv - pv * pv / spread
    return total
