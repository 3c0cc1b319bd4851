"""The baseline's `calibrate` and `replay`, which take and print what tableref's do."""

import argparse
import json
from pathlib import Path

from benchmarks.baseline.blobs import track
from benchmarks.baseline.board import Board, calibrate
from benchmarks.baseline.calls import Referee

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("command", choices=["calibrate", "replay"])
parser.add_argument("video")
for option in "--marks", "--out", "--table":
    parser.add_argument(option, type=Path)
words, _ = parser.parse_known_args()

if words.command == "calibrate":
    table = json.dumps(calibrate(json.loads(words.marks.read_bytes())))
    words.out.write_text(table)
    print(table)
else:
    board = Board(json.loads(words.table.read_bytes()))
    referee = Referee(board)
    for t, seen in track(words.video, board):
        referee.see(t, seen)
    print(json.dumps({"events": referee.events, "cards": None}))
