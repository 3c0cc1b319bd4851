"""The programs that are compared, each run as a whole process, as a user would run it."""

import json
import os
import subprocess
import sys
import time
import venv
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil

from benchmarks.baseline import REQUIREMENTS
from benchmarks.footage import CACHE, ROOT, Clip
from benchmarks.scoring import Json


class ProgramError(Exception):
    """A program ended with an error."""


@dataclass(frozen=True)
class Run:
    printed: Json
    wall_s: float
    cpu_s: float  # right only while nothing else is being run from this process
    peak_mb: float


def _children_cpu_s() -> float:
    return os.times().children_user + os.times().children_system


def run(*words: object) -> Run:
    """Memory is watched from outside, since the system's own figure for a child starts from its parent's."""
    with TemporaryFile() as out, TemporaryFile() as errors, TemporaryDirectory() as data:
        env = {"TABLEREF_DATA": data, **os.environ}  # or every replay would be kept among the user's games
        started, cpu_s, peak = time.perf_counter(), _children_cpu_s(), 0
        process = subprocess.Popen(
            [str(word) for word in words], cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=out, stderr=errors
        )
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, watched.memory_info().rss)
            time.sleep(0.01)
        wall_s = time.perf_counter() - started
        out.seek(0)
        errors.seek(0)
        if process.returncode:
            raise ProgramError(errors.read().decode(errors="replace").strip().rpartition("\n")[2])
        return Run(json.load(out), wall_s, _children_cpu_s() - cpu_s, peak / 2**20)


@dataclass(frozen=True)
class Referee:
    name: str
    command: tuple[object, ...]
    needs_marks: bool = False

    def calibrate(self, clip: Clip, table: Path) -> Run:
        marks = ("--marks", clip.marks) if self.needs_marks else ()
        return run(*self.command, "calibrate", clip.video, "--out", table, *marks, "--json")

    def replay(self, video: Path, table: Path | None, players: list[str] | None = None) -> Run:
        options = [*(("--table", table) if table else ()), *(("--players", ",".join(players)) if players else ())]
        return run(*self.command, "replay", video, *options, "--json")


TABLEREF = Referee("tableref", (sys.executable, "-m", "referee"))


def baseline() -> Referee:
    """Makes the baseline's environment the first time."""
    folder = CACHE / "baseline"
    python, ready = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python"), folder / "ready"
    if not ready.exists():
        if sys.version_info >= (3, 13):
            sys.exit("The baseline needs numpy 1, and so Python 3.11 or 3.12. Use one of those, or --no-baseline.")
        print(f"Installing the baseline in {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
        subprocess.run([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS], check=True)
        ready.touch()
    return Referee("Norfair baseline", (python, "-m", "benchmarks.baseline"), needs_marks=True)


def referees(with_baseline: bool) -> list[Referee]:
    return [TABLEREF, baseline()] if with_baseline else [TABLEREF]
