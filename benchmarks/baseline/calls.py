"""Calls from the blobs' centres."""

import math
from itertools import combinations, pairwise
from typing import Any

from shapely import LineString, Point, Polygon

from benchmarks.baseline.blobs import Blob
from benchmarks.baseline.board import Array, Board, Json

FLICK_MM_S = 150
TOUCH_MM, STILL_MM, JAM_MM, OVER_MM = 20.5, 3, 13, 10
STILL_S, LOST_S, PUT_DOWN_S, ONE_FLICK_S = 0.3, 0.8, 0.6, 1.2


class Pawn:
    def __init__(self, blob: Blob, t: float) -> None:
        self.at = self.was = self.home = self.still = blob.at
        self.t = self.home_t = self.still_t = t
        self.velocity = blob.at * 0
        self.moving = self.held = False
        self.trail: list[Array] = []
        self.outlines: list[Array] = []
        self.crossed: set[int] = set()

    def follow(self, blob: Blob, t: float) -> None:
        self.velocity = (blob.at - self.at) / max(t - self.t, 1e-3)
        self.was, self.at, self.t, self.held = self.at, blob.at, t, blob.held
        self.trail, self.outlines = [*self.trail[-15:], blob.at], [*self.outlines[-5:], blob.outline]


class Referee:
    def __init__(self, board: Board) -> None:
        self.board, self.now, self.shot_at = board, 0.0, -math.inf
        self.events: list[Json] = []
        self.flick: Json = {}
        self.pawns: dict[str, Pawn] = {}
        self.touched: set[frozenset[str]] = set()

    def see(self, t: float, seen: dict[str, Blob]) -> None:
        self.now = t
        for colour, blob in seen.items():
            self._follow(colour, self.pawns.setdefault(colour, Pawn(blob, t)), blob)
        for a, b in combinations(seen, 2):
            one, two = self.pawns[a], self.pawns[b]
            if (one.moving or two.moving) and LineString([one.was - two.was, one.at - two.at]).distance(
                Point(0, 0)
            ) < TOUCH_MM:
                self._touch(a, b, t)
        for colour, pawn in self.pawns.items():
            if pawn.moving and t - pawn.still_t > (STILL_S if colour in seen else LOST_S):
                self._stop(colour, pawn, colour in seen)

    def _call(self, kind: str, t: float, door: int | None = None, **fields: Any) -> None:
        where = {} if door is None else {"door_px": self.board.doors[door]["px"]}
        self.events.append(
            {"t": round(t, 3), "called_at": round(self.now, 3), "kind": kind, "sure": True} | fields | where
        )

    def _touch(self, a: str, b: str, t: float) -> None:
        if frozenset((a, b)) not in self.touched:
            self.touched.add(frozenset((a, b)))
            self._call("collision", t, pawns=[a, b])

    def _follow(self, colour: str, pawn: Pawn, blob: Blob) -> None:
        free, lately = not (blob.held or pawn.held), self.now - pawn.home_t < PUT_DOWN_S
        pawn.follow(blob, self.now)
        if pawn.moving:
            if math.dist(pawn.at, pawn.still) > STILL_MM:
                self._advance(colour, pawn, pawn.still, pawn.at)
                pawn.still, pawn.still_t = pawn.at, self.now
        elif math.dist(pawn.at, pawn.home) < STILL_MM:
            pawn.home_t, pawn.trail = self.now, []
        elif free and lately:
            fast = math.hypot(*pawn.velocity) > FLICK_MM_S and len(pawn.trail) > 1
            if fast or any(other.moving and math.dist(other.at, pawn.home) < 100 for other in self.pawns.values()):
                self._start(colour, pawn)
        elif not (lately or blob.held):  # put down by hand
            pawn.home, pawn.home_t, pawn.trail = pawn.at, self.now, []

    def _start(self, colour: str, pawn: Pawn) -> None:
        if self.now - self.shot_at > ONE_FLICK_S:
            self.shot_at, self.touched = pawn.home_t, set()
            self._call("flick", pawn.home_t, pawn=colour)
            self.flick = self.events[-1]
        elif ways := {c: LineString([other.was, other.at]) for c, other in self.pawns.items() if other.moving}:
            self._touch(colour, min(ways, key=lambda c: ways[c].distance(Point(pawn.home))), pawn.home_t)
            if self.shot_at - 0.15 < pawn.home_t < self.shot_at:  # it left first, too blurred to see
                self.flick["pawn"] = colour
        pawn.moving, pawn.crossed, pawn.still, pawn.still_t = True, set(), pawn.at, self.now
        for start, end in pairwise([pawn.home, *pawn.trail]):
            self._advance(colour, pawn, start, end)

    def _advance(self, colour: str, pawn: Pawn, start: Array, end: Array) -> None:
        """A crossing becomes a pass once the pawn is clear of that door, unless it has crossed back."""
        gates = self.board.gates
        pawn.crossed ^= {k for k, gate in enumerate(gates) if gate.intersects(LineString([start, end]))}
        for k in [k for k in pawn.crossed if gates[k].distance(Point(end)) > JAM_MM]:
            pawn.crossed.remove(k)
            outlines = (outline for outline in map(Polygon, pawn.outlines) if outline.is_valid)
            if any(outline.intersection(self.board.lintels[k]).length > OVER_MM for outline in outlines):
                self._call("jump", self.now, pawn=colour)
            elif gates[k].distance(Point(pawn.home)) > JAM_MM:
                self._call("pass", self.now, k, pawn=colour)

    def _stop(self, colour: str, pawn: Pawn, seen: bool) -> None:
        end = Point(pawn.at if seen else pawn.at + pawn.velocity * 0.08)
        away, door = min((gate.distance(end), k) for k, gate in enumerate(self.board.gates))
        if away < (JAM_MM if seen else 2 * JAM_MM):
            self._call("stuck", pawn.still_t, door, pawn=colour)
        elif not seen and (not self.board.inside.contains(end) or math.hypot(*pawn.velocity) > 3 * FLICK_MM_S):
            self._call("out", pawn.still_t, pawn=colour)
        if seen:
            self._call("rest", self.now, pawn=colour, px=(pawn.at * self.board.scale + self.board.low).tolist())
        pawn.moving, pawn.home, pawn.home_t, pawn.trail = False, pawn.at, pawn.t, []
