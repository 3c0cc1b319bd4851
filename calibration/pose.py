"""A first camera from straight lines that are known only to run square to each other on the floor."""

import cv2
import numpy as np

from calibration.camera import Camera, Floats
from calibration.solve import solve

USUAL_FOCAL = 0.9  # in lengths of the picture's longer side
MAX_TILT = np.radians(55)
TRIALS = 1500


def pose_numbers(camera: Camera) -> Floats:
    """A camera as eight numbers that a fit can change nearly independently: turn, aim, scale, zoom and distortion."""
    aim = camera.to_mm(camera.middle_px)
    logs = np.log([camera.px_per_mm(aim), camera.focal_px / max(camera.size) / USUAL_FOCAL])
    return np.array([*camera.rotation, *aim, *logs, camera.distortion])


def posed(numbers: Floats, size: tuple[int, int]) -> Camera:
    """The inverse of `pose_numbers`."""
    focal = np.exp(np.clip(numbers[6], -3, 3)) * USUAL_FOCAL * max(size)
    x, y, down = cv2.Rodrigues(numbers[:3])[0][2] * focal / np.exp(np.clip(numbers[5], -9, 9))
    return Camera(
        size=size,
        focal_px=focal,
        distortion=numbers[7],
        rotation=(numbers[0], numbers[1], numbers[2]),
        position_mm=(numbers[3] - x, numbers[4] - y, down),
    )


def lens_doubts(numbers: Floats) -> Floats:
    """How unusual the lens is, in standard deviations."""
    return np.array([numbers[6] / 0.4, numbers[7] / 0.08])


def squaring_camera(segments_px: Floats, size: tuple[int, int]) -> Camera:
    """The camera for which most of these segments (n, 2, 2) run along the plan's x or y. Its scale is arbitrary."""
    lengths = np.linalg.norm(segments_px[:, 1] - segments_px[:, 0], axis=1)

    def camera(free: Floats) -> Camera:
        return posed(np.array([*free[:3], 0, 0, 0, *free[3:]]), size)

    def residuals(free: Floats) -> Floats:
        run = np.diff(camera(free).to_mm(segments_px), axis=1)[:, 0]
        askew = (np.arctan2(run[:, 1], run[:, 0]) + np.pi / 4) % (np.pi / 2) - np.pi / 4
        return np.append(askew / np.hypot(0.008, 1.4 / lengths), lens_doubts(np.append(np.zeros(6), free[3:])))

    return camera(solve(residuals, _best_trial(segments_px, lengths, size), rounds=3))


def _best_trial(segments_px: Floats, lengths: Floats, size: tuple[int, int]) -> Floats:
    """Two segments give one vanishing point and a third the other; the best of many such draws."""
    draw = np.random.default_rng(0)
    zooms = draw.normal(0, 0.3, TRIALS)
    ends = np.concatenate([(segments_px - np.array(size) / 2) / max(size), np.ones((len(lengths), 2, 1))], -1)
    planes = np.tile(np.cross(ends[:, 0], ends[:, 1]), (TRIALS, 1, 1))
    planes[..., 2] /= USUAL_FOCAL * np.exp(zooms)[:, None]
    planes = _unit(planes)
    a, b, c = planes[np.arange(TRIALS), draw.choice(len(lengths), (3, TRIALS), p=lengths / lengths.sum())]
    first = _unit(np.cross(a, b))
    axes = np.stack([first, _unit(np.cross(first, c))], -1)
    down = np.cross(axes[..., 0], axes[..., 1])
    misses = np.abs(planes @ axes).min(-1)
    support = (1 / (1 + (misses / 0.012) ** 2)) @ lengths.clip(0, max(size) / 10)
    best = np.argmax(support * (np.abs(down[:, 2]) > np.cos(MAX_TILT)))
    if abs(down[best, 2]) < np.cos(MAX_TILT):
        return np.zeros(5)
    z = down[best] * np.sign(down[best, 2])
    x = max([*axes[best].T, *-axes[best].T], key=lambda axis: axis[0])  # the plan lies as the picture does
    return np.array([*cv2.Rodrigues(np.column_stack([x, np.cross(z, x), z]))[0].ravel(), zooms[best], 0])


def _unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-12))
