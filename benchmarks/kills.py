"""Kills `tableref live` at random moments, and checks that each next start offers all that had been shown."""

import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from typing import Annotated

import typer
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from benchmarks.footage import ROOT
from benchmarks.programs import TABLEREF
from benchmarks.tables import print_table
from referee.games import match_of
from referee.journal import Journal, saved_journals
from referee.match import Json

PLAYERS = ["yellow", "blue", "red", "green"]
LONGEST_FUSE_S = 0.2


@contextmanager
def _started() -> Iterator["subprocess.Popen[str]"]:
    words = [*map(str, TABLEREF.command), "live", "--source", str(ROOT / "sample_videos" / "round.mp4"), "--json"]
    with subprocess.Popen(words, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def _place(process: "subprocess.Popen[str]") -> str:
    said = ""
    for line in process.stderr or ():
        if found := re.search(r"The page is at http://(\S+)", said := said + line):
            return found[1]
    sys.exit(f"tableref did not start:\n{said}")


class Screen:
    """`state` is the last that it was shown."""

    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self.state: Json = json.loads(socket.recv())

    def act(self, request: Json) -> None:
        self._socket.send(json.dumps(request))
        while (message := json.loads(self._socket.recv()))["type"] != "reply":
            if message["type"] == "state":
                self.state = message


def _whim(view: Json, dice: random.Random) -> Json:
    """Anything that players do, short of ending the game."""
    if view["round"] == view["rounds"]:
        return {"type": "undo"}
    pawn, doors = dice.choice(PLAYERS), [door["door"] for door in view["doors"]]
    calls = [line["call"] for flick in view["flicks"] for line in flick["lines"] if line["call"]]
    whims: list[Json] = [
        {"type": "add", "kind": "flick", "pawns": [view["turn"] or pawn]},
        {"type": "add", "kind": "pass", "pawns": [pawn], "door": dice.choice(doors)},
        {"type": "add", "kind": "collision", "pawns": dice.sample(PLAYERS, 2)},
        {"type": "answer", "call": dice.choice(calls or [0]), "happened": dice.random() < 0.5},
        {"type": "skate", "player": pawn},
        {"type": "undo"} if len(calls) > 5 else {"type": "turn", "player": pawn},
    ]
    return dice.choice(whims)


def _views(path: Path) -> Iterator[Json]:
    """As the journal ends, then as it was before each of its last entries: those may not have been shown yet."""
    journal = Journal.open(path)
    for _ in range(min(12, len(journal.entries))):
        yield json.loads(json.dumps(match_of(journal).view()))
        journal.entries.pop()


def _life(dice: random.Random, due: Json | None) -> tuple[bool, Json]:
    """Whether the game that was due was on offer, and the view that was last shown."""
    with _started() as process, connect(f"ws://{_place(process)}api/live", proxy=None) as socket:
        screen = Screen(socket)
        offered = (screen.state["earlier"] or {}).get("view")
        screen.act({"type": "resume"} if offered else {"type": "setup", "players": PLAYERS, "deck": "virtual"})
        for _ in range(dice.randrange(20)):
            screen.act(_whim(screen.state["view"], dice))
        Timer(dice.uniform(0, LONGEST_FUSE_S), process.kill).start()
        with suppress(ConnectionClosed):
            while True:
                screen.act(_whim(screen.state["view"], dice))
    return offered == due, screen.state["view"]


def main(kills: Annotated[int, typer.Option(min=1)] = 100, seed: int = 1) -> None:
    """Fails if anything was lost."""
    dice, due = random.Random(seed), None
    counts = dict.fromkeys(("kills in play", "torn last lines", "kills while starting", "losses"), 0)
    with TemporaryDirectory() as name:
        os.environ.update(TABLEREF_DATA=name, TMPDIR=name)
        for _ in range(kills):
            was_offered, shown = _life(dice, due)
            path = max(saved_journals(), key=lambda path: path.stat().st_size)
            due = next(_views(path))
            counts["kills in play"] += 1
            counts["losses"] += not was_offered or shown not in _views(path)
            if dice.random() < 0.5:  # a kill seldom lands inside a write, so what it would leave is added
                line = dice.choice(Journal.open(path).entries)
                with path.open("ab") as file:
                    file.write(line[: dice.randrange(1, len(line))])
                counts["torn last lines"] += 1
            if dice.random() < 0.1:
                with _started():
                    time.sleep(dice.uniform(0, 1.5))
                counts["kills while starting"] += 1
        counts["losses"] += not _life(dice, due)[0]
        counts["entries"] = len(Journal.open(path).entries)
    print_table("Killing live play", [dict(counts)])
    if counts["losses"]:
        sys.exit("Something that had been shown was lost.")


if __name__ == "__main__":
    typer.run(main)
