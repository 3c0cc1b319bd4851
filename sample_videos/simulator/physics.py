"""Rigid-body motion of the pawns, by MuJoCo. It works in metres; everything that leaves here is in millimetres."""

from dataclasses import dataclass

import mujoco
import numpy as np
from numpy.typing import ArrayLike

from calibration.camera import Floats
from sample_videos.simulator.conditions import Conditions
from sample_videos.simulator.school import School

# A pose is nine numbers: the centre of the base, the direction of the head, the direction of the beak.
CENTRE, AXIS, BEAK = slice(0, 3), slice(3, 6), slice(6, 9)
# Base, body and head as balls along the axis, in radii of the base.
BALL_HEIGHTS, BALL_RADII = np.array([0, 0.7, 1.65]), np.array([1, 0.66, 0.6])
TALL = 1 + BALL_HEIGHTS[-1] + BALL_RADII[-1]
BALLAST = 0.42  # the centre of mass lies this many radii below the centre of the base
MASS_KG = 0.009
GRAVITY_MM_S2 = 9810
STEP_S = 0.001  # between recorded poses
LONGEST_S = 5.0
CURL_S = 0.45  # how long a curl takes to fade to a third


@dataclass(frozen=True)
class Flick:
    pawn: str
    style: str
    velocity_mm_s: Floats
    spin: Floats  # radians a second about x, y and the vertical
    curl_mm_s2: float = 0.0  # a real pawn that spins on its rim is pulled sideways for longer than three balls are


def standing(place_mm: ArrayLike, radius_mm: float, facing: float) -> Floats:
    return np.concatenate([np.asarray(place_mm), [radius_mm, 0, 0, 1, np.cos(facing), np.sin(facing), 0]])


def balls_mm(poses: Floats, radius_mm: float) -> Floats:
    """The centres (…, ball, xyz) of a pawn's three balls."""
    return np.asarray(poses[..., None, CENTRE] + poses[..., None, AXIS] * BALL_HEIGHTS[:, None] * radius_mm)


def _xml(school: School, conditions: Conditions, pawns: int) -> str:
    radius = conditions.pawn_radius_mm / 1000
    inertia = MASS_KG * radius**2
    walls = "".join(
        f'<geom type="box" pos="{b.middle_mm[0] / 1000} {b.middle_mm[1] / 1000} {sum(b.heights_mm) / 2000}"'
        f' size="{b.half_mm[0] / 1000} {b.half_mm[1] / 1000} {(b.heights_mm[1] - b.heights_mm[0]) / 2000}"'
        f' euler="0 0 {b.yaw}" priority="1" friction="0.2" solref="-1500000 {-560 * conditions.damping}"/>'
        for b in school.walls + school.wooden_clips
    )
    balls = "".join(
        f'<geom size="{size * radius}" pos="0 0 {height * radius}" friction="0.1" solref="-1500000 -280"/>'
        for height, size in zip(BALL_HEIGHTS, BALL_RADII, strict=True)
    )
    pawn = (
        f'<body><freejoint/><inertial pos="0 0 {-BALLAST * radius}" mass="{MASS_KG}"'
        f' diaginertia="{0.6 * inertia} {0.6 * inertia} {0.3 * inertia}"/>{balls}</body>'
    )
    floor = (
        f'<geom type="plane" size="0 0 1" priority="2" friction="{conditions.friction}"'
        f' solref="-1500000 {-900 * conditions.damping}"/>'
    )
    return (
        f'<mujoco><compiler angle="radian"/><option timestep="{STEP_S / 2}" cone="elliptic" tolerance="1e-6"/>'
        f"<worldbody>{floor}{walls}{pawn * pawns}</worldbody></mujoco>"
    )


def _poses(positions: Floats) -> Floats:
    w, x, y, z = np.moveaxis(positions[..., 3:], -1, 0)
    axis = 2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)
    beak = 1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)
    return np.concatenate([positions[..., :3] * 1000, np.stack([*axis, *beak], -1)], -1)


class Physics:
    def __init__(self, school: School, conditions: Conditions) -> None:
        self._models = {n: mujoco.MjModel.from_xml_string(_xml(school, conditions, n)) for n in range(1, 5)}
        # Rolling resistance, as damping of the rocking pawn's inertia about its point of contact.
        rocking = MASS_KG * (conditions.pawn_radius_mm / 1000) ** 2 * (0.6 + (1 - BALLAST) ** 2)
        for model in self._models.values():
            model.dof_damping.reshape(-1, 6)[:, 3:] = 2 * rocking / conditions.wobble_s * np.array([1, 1, 0.5])

    def run(self, poses: dict[str, Floats], flick: Flick) -> dict[str, Floats] | None:
        """Every pawn's pose at every step until all are still, or None if they never settle."""
        motion = self.start(poses, flick, LONGEST_S)
        return motion if len(motion[flick.pawn]) < round(LONGEST_S / STEP_S) else None

    def start(self, poses: dict[str, Floats], flick: Flick, longest_s: float) -> dict[str, Floats]:
        """The same, for no longer than that."""
        model = self._models[len(poses)]
        data = mujoco.MjData(model)
        positions, velocities = data.qpos.reshape(-1, 7), data.qvel.reshape(-1, 6)
        for k, (pawn, pose) in enumerate(poses.items()):
            frame = np.array([pose[BEAK], np.cross(pose[AXIS], pose[BEAK]), pose[AXIS]])
            positions[k, :3] = pose[CENTRE] / 1000
            mujoco.mju_mat2Quat(positions[k, 3:], frame.T.ravel())
            if pawn == flick.pawn:
                velocities[k] = *flick.velocity_mm_s / 1000, *frame @ flick.spin
        record = np.empty((round(longest_s / STEP_S), *positions.shape))
        for step in range(len(record)):
            record[step] = positions
            if flick.curl_mm_s2 and step % 10 == 0:
                k = list(poses).index(flick.pawn)
                (x, y), on_floor = velocities[k, :2], positions[k, 2] < 0.014
                pull = MASS_KG * flick.curl_mm_s2 / 1000 * np.exp(-step * STEP_S / CURL_S) * on_floor
                data.xfrc_applied[k + 1, :2] = np.array([-y, x]) * pull / (np.hypot(x, y) + 0.2)
            mujoco.mj_step(model, data, 2)
            if step % 50 == 0 and step > 200:
                spread = np.ptp(record[step - 200 : step], axis=0)
                if spread[:, :3].max() < 0.0003 and spread[:, 3:].max() < 0.02:
                    record = record[:step]
                    break
        return {pawn: _poses(record[:, k]) for k, pawn in enumerate(poses)}
