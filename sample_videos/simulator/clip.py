"""From a recipe to a clip: the video, its true calls, and the marks that a person would click."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from calibration.table import Table
from sample_videos.simulator import conditions
from sample_videos.simulator.bots import Game, drill
from sample_videos.simulator.film import Film
from sample_videos.simulator.scene import GAMMA
from sample_videos.simulator.script import PAWNS, Script

Json = dict[str, Any]


@dataclass(frozen=True)
class Recipe:
    condition: str
    seed: int
    flicks: int = 14  # of free practice, if there are no players
    players: int = 0
    rounds: int | None = None  # None for the whole game
    preset: str = "ultrafast"  # of the H.264 encoder
    crf: int | None = None  # in place of the condition's

    @property
    def name(self) -> str:
        return f"{f'game{self.players}p' if self.players else 'drill'}-{self.condition}-{self.seed}"


def perform(recipe: Recipe) -> tuple[Script, dict[str, int] | None]:
    """What happens, and in a game how many cards each player draws."""
    rng = np.random.default_rng(recipe.seed)
    colours = rng.permutation(list(PAWNS)).tolist()[: recipe.players or 4]
    chosen = conditions.choose(recipe.condition, rng)
    script = Script(replace(chosen, crf=recipe.crf or chosen.crf), rng, colours)
    if recipe.players:
        return script, Game(script).play(recipe.rounds)
    drill(script, recipe.flicks)
    return script, None


def true_table(film: Film) -> Table:
    school = film.script.changes[0][1]
    return Table(
        camera=film.scene.camera,
        rooms=school.rooms,
        doors=school.doors,
        start_mm=school.start_mm,
        wall_height_mm=school.wall_height_mm,
        wall_thickness_mm=school.wall_thickness_mm,
        colours={
            pawn: (paint * (film.scene.tint * 0.85) ** (1 / GAMMA)).clip(0, 255).astype(int).tolist()
            for pawn, paint in film.paints.items()
        },
    )


def truth(film: Film, video: str, cards: dict[str, int] | None) -> Json:
    script, camera = film.script, film.scene.camera
    shots = [
        {
            "t": round(shot.t, 3),
            "rest": round(shot.t + shot.outcome.rest_s, 3),
            "pawn": shot.flick.pawn,
            "speed": round(float(np.linalg.norm(shot.flick.velocity_mm_s)) / 1000, 2),
            "style": shot.flick.style,
            "near": shot.outcome.near,
            "events": [call | {"t": round(shot.t + call["t"], 3)} for call in shot.outcome.calls],
            "rest_px": {
                pawn: (camera.to_px(poses[-1, :2], poses[-1, 2])).round(1).tolist()
                for pawn, poses in shot.outcome.motion.items()
            },
        }
        for shot in script.shots
    ]
    return {
        "video": video,
        "seconds": round(film.seconds, 3),
        "size": camera.size,
        "fps": script.conditions.fps,
        "players": script.colours if cards else None,
        "cards": cards,
        "px_per_mm": round(camera.px_per_mm((0, 0)), 3),
        "camera_moved_at": film.bumped_at,
        "conditions": asdict(script.conditions),
        "doors": [{"px": camera.to_px(d.middle_mm).round(1).tolist(), "fish": d.fish} for d in true_table(film).doors],
        "shots": shots,
        "carries": [{"start": round(a, 3), "end": round(b, 3), "pawn": pawn} for a, b, pawn in script.carries],
    }


def marks(table: Table, rng: Generator) -> Json:
    def click(places_mm: ArrayLike, height_mm: float = 0.0) -> Any:
        px = table.camera.to_px(places_mm, height_mm)
        return (px + rng.normal(0, 0.9, px.shape)).round(1).tolist()

    top = table.wall_height_mm
    return {
        "rooms": [
            {"number": r.number, "rim": click(r.corners_mm, top), "red_line": click(r.red_line_mm)} for r in table.rooms
        ],
        "doors": [{"rim": click(door.jambs_mm, top), "fish": door.fish} for door in table.doors],
        "start": click(table.start_mm),
    }


def make(recipe: Recipe, folder: Path, debugging: bool = False) -> Path:
    """For `debugging` it also writes the true table, and each pawn's pose in each frame."""
    script, cards = perform(recipe)
    film, video = Film(script, script.rng), folder / f"{recipe.name}.mp4"
    folder.mkdir(parents=True, exist_ok=True)
    film.write(video, recipe.preset)
    table = true_table(film)
    if debugging:
        video.with_suffix(".table.json").write_text(table.model_dump_json())
        times = np.arange(0, film.seconds, 1 / script.conditions.fps)
        paths: Json = {pawn: track.at(times)[:, :6].astype(np.float32) for pawn, track in script.tracks.items()}
        np.savez_compressed(video.with_suffix(".paths.npz"), t=times, **paths)
    video.with_suffix(".marks.json").write_text(json.dumps(marks(table, script.rng)) + "\n")
    # Last, so that a clip with a truth file is a whole one.
    video.with_suffix(".truth.json").write_text(json.dumps(truth(film, video.name, cards)) + "\n")
    return video
