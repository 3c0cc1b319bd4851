"""The few square centimetres round a pawn by a door, kept from one frame for when its crossing is judged."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from calibration.camera import Floats
from vision.icecool.picture.scene import Scene
from vision.icecool.school import Pixels
from vision.network import run

WEIGHTS = Path(__file__).with_suffix(".onnx")
SIDE_PX = 48  # room for the longest streak, and for the shadow of a pawn that clears a wall
REACH_MM = 45.0  # from a doorway; farther off, a pawn's height says little about its crossing
LUMA = np.array([0.114, 0.587, 0.299], np.float32)
BLACK = 16  # levels added before any ratio is taken, as the darkest are mostly noise


@dataclass(frozen=True, eq=False)
class CloseUp:
    seen: Pixels
    empty: Pixels
    maps: tuple[Pixels, Pixels, Pixels]  # from 0 to 1: what hides the floor, the top of the walls, and fish
    paint: Floats

    @classmethod
    def of(cls, scene: Scene, paint: int, place_mm: Floats) -> Self | None:
        """None unless the place is by a door."""
        school, backdrop = scene.school, scene.backdrop
        if school.doorway_gap_mm(place_mm) > REACH_MM:
            return None
        corner = (school.plan.to_px(place_mm)[::-1].round() - SIDE_PX // 2).clip(
            0, np.array(school.plan.shape) - SIDE_PX
        )
        box = tuple(slice(int(at), int(at) + SIDE_PX) for at in corner)
        maps = school.hidden[0][box], school.lintels[box], backdrop.fish[box].copy()
        return cls(scene.picture[box].copy(), backdrop.empty[box].copy(), maps, backdrop.paints[paint].copy())

    @cached_property
    def odds_low(self) -> float:
        """Log odds that the pawn is on its way under the door, by what hides it, what it hides, and its shadow."""
        measures = self.measures()
        return float(run(WEIGHTS, np.stack([measures, measures[:, ::-1, ::-1].swapaxes(1, 2)])).mean())

    def measures(self) -> Pixels:
        """Planes of about 1 in size: how each pixel has changed, and how it would if the pawn covered it.

        They name no colour, so one network serves every pawn, print and lamp.
        """
        seen, empty, paint = (
            np.asarray(p, np.float32) + BLACK for p in (self.seen, self.empty, self.paint[None, None])
        )
        now, bare, painted = (p @ LUMA for p in (seen, empty, paint))
        tint, towards = (p / level[..., None] - empty / bare[..., None] for p, level in ((seen, now), (paint, painted)))
        far = np.sqrt(_dot(towards, towards)) + 1e-3
        along = _dot(tint, towards) / far
        aside = np.sqrt(np.maximum(_dot(tint, tint) - along**2, 0))
        lighter = np.log(now / bare)
        changes = np.arcsinh(np.array([lighter - np.median(lighter), along, aside]) * 20) / 2
        return np.array([*changes, np.log(painted / bare), far, *self.maps], np.float32)


def _dot(one: Pixels, other: Pixels) -> Pixels:
    return np.asarray((one * other) @ np.ones(3, np.float32))
