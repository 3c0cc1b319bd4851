"""The camera: exposes each frame of a script, with a sensor's faults, and compresses it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from calibration.camera import Floats, Picture
from sample_videos.simulator.figures import draw_figure
from sample_videos.simulator.pawns import PawnPainter, Streak
from sample_videos.simulator.physics import balls_mm
from sample_videos.simulator.scene import FINE, GAMMA, HEADROOM, LINEAR, Pixels, Scene, Window
from sample_videos.simulator.school import Block, School
from sample_videos.simulator.script import PAWNS, Fish, Script
from vision.frame import Frame
from vision.mp4 import Mp4Writer

MAINS_FLICKER_HZ = 100.06
BANDS = 12  # of rows, each with one brightness under a flickering lamp


@dataclass(frozen=True)
class Patch:
    picture: Picture
    heights: Picture  # in millimetres, at half the picture's size


class Film:
    def __init__(self, script: Script, rng: Generator) -> None:
        self.script, self.conditions, self.rng = script, script.conditions, rng
        self.scene = Scene(script.changes[0][1], self.conditions, rng)
        self.painter = PawnPainter(self.scene)
        self.seconds = max(script.t, *(track.times[-1] for track in script.tracks.values())) + 1
        shades = {pawn: np.add(PAWNS[pawn], rng.uniform(-12, 12, 3)) * rng.uniform(0.88, 1.04) for pawn in PAWNS}
        self.paints = {pawn: shade.clip(4, 255).astype(np.uint8) for pawn, shade in shades.items()}
        self.bumped_at = self._between_flicks(0.55) if self.conditions.bumped else None
        self.dimmed_at = self._between_flicks(0.3) if self.conditions.dimmed else None
        self._bump = rng.normal(0, (8, 8, 0.4))  # pixels, pixels, degrees
        self._slots = {
            k: rng.permutation((-27, -9, 9, 27)) + rng.normal(0, 1.5, 4) for k in range(len(script.school.doors))
        }
        self._patches: dict[bytes, Patch] = {}
        self._blocks: set[Block] = set()

    def _between_flicks(self, share: float) -> float:
        shot = self.script.shots[int(len(self.script.shots) * share)]
        return shot.t + shot.outcome.rest_s + 0.3

    def _develop(self, linear: Pixels, heights: Pixels) -> Patch:
        soft = cv2.GaussianBlur(linear, (5, 5), self.conditions.softness_px)
        picture = np.asarray(cv2.convertScaleAbs(cv2.pow(soft, 1 / GAMMA), alpha=255 * HEADROOM), np.uint8)
        return Patch(picture, heights[FINE :: 2 * FINE, FINE :: 2 * FINE].clip(0, 255).astype(np.uint8))

    def _rearrange(self, school: School, hanging: Fish) -> None:
        fish = []
        for door, pawn in sorted(hanging):
            blue, green, red = (int(tone * 0.88) for tone in self.paints[pawn])
            fish += school.clip(school.doors[door], self._slots[door][list(PAWNS).index(pawn)], (blue, green, red))
        blocks = {*school.walls, *school.wooden_clips, *fish}
        if blocks == self._blocks:
            return
        changed = np.concatenate([block.corners_mm for block in blocks ^ self._blocks])
        shadows = np.pad(self.scene.shadow_mm(changed), ((0, 0), (0, 1)))
        window = self.scene.window_of(np.vstack([changed, shadows]), 30) if self._blocks else self.scene.whole
        self.scene.draw(school, fish, window)
        self._still, self._blocks, self._patches = self._develop(self.scene.linear, self.scene.heights), blocks, {}

    def _draw_pawns(self, picture: Picture, heights: Picture, t: float) -> None:
        """Pawns near each other are drawn together, so that each hides the other at the right moments."""
        conditions, camera = self.conditions, self.scene.camera
        row_s = conditions.readout_s / conditions.size[1]
        span = np.linspace(-0.5, 0.5, 5) * (conditions.exposure_s + conditions.readout_s)
        groups: dict[tuple[str, ...], Window] = {}
        travel_mm = {}
        for pawn, track in self.script.tracks.items():
            poses = track.at(t + span)
            travel_mm[pawn] = (
                np.linalg.norm(np.diff(balls_mm(poses, conditions.pawn_radius_mm), axis=0), axis=2).sum(0).max()
            )
            group: tuple[str, ...] = (pawn,)
            window = self.painter.window(poses)
            while touching := next((other for other in groups if groups[other] & window), None):
                group, window = touching + group, groups.pop(touching) | window
            if window:
                groups[group] = window
        patches = {}
        for group, window in groups.items():
            blur_mm = max(travel_mm[pawn] for pawn in group) * conditions.exposure_s / np.ptp(span)
            count = min(int(blur_mm / 1.8) + 1, 28)
            moments = ((np.arange(count) + 0.5) / count - 0.5) * conditions.exposure_s
            streaks = []
            for pawn in group:
                track = self.script.tracks[pawn]
                row_px = float(camera.to_px(track.at(t)[:2])[1])
                times = t + moments + (row_px - camera.middle_px[1]) * row_s
                poses = track.at(times)
                streaks.append(Streak(LINEAR[self.paints[pawn]], poses, row_px, track.at(times + row_s) - poses))
            key = repr(window).encode() + b"".join(streak.poses.tobytes() for streak in streaks)
            patches[key] = self._patches.get(key) or self._develop(*self.painter.paint(streaks, window))
            picture[window.slices()][2:-2, 2:-2] = patches[key].picture[2:-2, 2:-2]  # its rim had no neighbours
            heights[window.slices(0.5)] = patches[key].heights
        self._patches = patches

    def shake(self, t: float) -> Floats:
        """How the picture has moved by then: x and y in pixels, and a turn in degrees."""
        sway = self.conditions.sway_px * np.sin(t * np.array([7.1, 4.3, 0]))
        since = t - (self.bumped_at or np.inf)
        return np.asarray(sway + self._bump * (1 - np.exp(-9 * since) * np.cos(40 * since) if since > 0 else 0))

    def pictures(self) -> Iterator[tuple[float, Picture]]:
        """Each frame's time and the light that reaches the sensor."""
        changes = sorted(self.script.changes, key=lambda change: change[0])
        for t in np.arange(0, self.seconds, 1 / self.conditions.fps).tolist():
            while changes and changes[0][0] <= t:
                self._rearrange(*changes.pop(0)[1:])
            picture, heights = self._still.picture.copy(), self._still.heights.copy()
            self._draw_pawns(picture, heights, t)
            gestures = [gesture for gesture in self.script.gestures if gesture.times[0] < t < gesture.times[-1]]
            for gesture in sorted(gestures, key=lambda gesture: gesture.joints_mm[1, 0, 2]):
                draw_figure(picture, heights, gesture, t, self.scene)
            if (shake := self.shake(t)).any():
                move = np.array(cv2.getRotationMatrix2D(self.scene.camera.middle_px.tolist(), shake[2], 1), float)
                move[:, 2] += shake[:2]
                picture = np.asarray(
                    cv2.warpAffine(picture, move, self.conditions.size, borderMode=cv2.BORDER_REPLICATE), np.uint8
                )
            yield t, picture

    def frames(self) -> Iterator[Frame]:
        """What the sensor makes of it."""
        conditions, (width, height) = self.conditions, self.conditions.size
        grain = cv2.GaussianBlur(self.rng.standard_normal((height + 200, width + 200), np.float32), (3, 3), 0.6)
        noise = np.rint(grain * conditions.noise / grain.std() + 128).astype(np.uint8)
        gain, usual = 1.0, None
        for t, picture in self.pictures():
            light = 0.8 if t > (self.dimmed_at or np.inf) else 1.0
            mean = picture[::24, ::24].mean() * light
            usual = usual or mean
            gain += ((usual / mean) ** conditions.auto_exposure - gain) * 3 / conditions.fps
            phases = 2 * np.pi * MAINS_FLICKER_HZ * (t + np.linspace(0, conditions.readout_s, BANDS))
            flicker = np.interp(
                np.linspace(0, BANDS - 1, height // 6), range(BANDS), 1 + conditions.flicker * np.sin(phases)
            )
            bands = flicker if conditions.flicker else flicker[:1]
            for band, share in zip(np.split(picture, len(bands)), bands, strict=True):
                cv2.convertScaleAbs(band, band, gain * light * share / HEADROOM)
            clean, planes = Frame.from_bgr(t, picture), []
            for plane in (clean.y, clean.u, clean.v):
                (x, y), (rows, columns) = self.rng.integers(200, size=2), plane.shape
                planes.append(
                    np.asarray(cv2.addWeighted(plane, 1, noise[y : y + rows, x : x + columns], 1, -128), np.uint8)
                )
            yield conditions.grade.apply(Frame(t, *planes))

    def write(self, path: Path, preset: str) -> None:
        with Mp4Writer(
            path, self.conditions.size, self.conditions.fps, crf=self.conditions.crf, preset=preset
        ) as writer:
            for frame in self.frames():
                writer.write(frame)
