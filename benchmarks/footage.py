"""The clips that the benchmarks run on. Those that are too large to keep are rendered once, into a cache."""

import json
import sys
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.scoring import Json
from sample_videos.simulator.clip import Recipe, make
from sample_videos.simulator.conditions import GRADED, PROMISED

ROOT = Path(__file__).parents[1]
CACHE = ROOT / "benchmarks" / ".cache"
SAMPLES = ROOT / "sample_videos" / "clips"

# Tuning on these would make their figures worthless: if they have been looked at, move on to new seeds.
HELD_OUT = (
    *(Recipe(condition, 9400 + k, flicks=16) for k, condition in enumerate(PROMISED * 2)),
    *(Recipe(condition, 9450 + k, flicks=16) for k, condition in enumerate(GRADED * 2)),
    Recipe("plain", 9500, players=2),
    Recipe("glare", 9501, players=3),
    Recipe("lamplight", 9502, players=4),
    Recipe("busy", 9503, players=3),
)
TIMED = tuple(Recipe(condition, 500, flicks=16, preset="veryfast") for condition in ("plain", "1080p"))


@dataclass(frozen=True)
class Clip:
    truth_file: Path

    @cached_property
    def truth(self) -> Json:
        return dict(json.loads(self.truth_file.read_bytes()))

    @property
    def name(self) -> str:
        return self.truth_file.name.removesuffix(".truth.json")

    @property
    def video(self) -> Path:
        return self.truth_file.with_name(self.truth["video"])

    @property
    def marks(self) -> Path:
        return self.truth_file.with_name(f"{self.name}.marks.json")

    @property
    def condition(self) -> str:
        return str(self.truth["conditions"]["name"]) if "conditions" in self.truth else self.name


def clips_in(folder: Path) -> list[Clip]:
    clips = [Clip(path) for path in sorted(folder.resolve().glob("*.truth.json"))]
    return clips or sys.exit(
        f"There are no clips in {folder}: each needs a video, NAME.truth.json and NAME.marks.json."
    )


def rendered(recipes: tuple[Recipe, ...], name: str) -> list[Clip]:
    clips = [Clip(CACHE / name / f"{recipe.name}.truth.json") for recipe in recipes]
    for recipe, clip in zip(recipes, clips, strict=True):
        if not clip.truth_file.exists():
            print(f"Rendering {recipe.name}", file=sys.stderr)
            make(recipe, CACHE / name)
    return clips
