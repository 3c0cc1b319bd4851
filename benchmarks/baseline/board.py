"""The board, from clicked marks. The working picture has one pixel to a millimetre."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from shapely import LineString, Polygon, union_all

Array = NDArray[Any]
Json = dict[str, Any]
FLOOR_MM2, INSET_MM, FISH_MM = 348_000, 42, 11


def _px_per_mm(rooms: Array) -> float:
    return math.sqrt(sum(Polygon(room).area for room in rooms) / FLOOR_MM2)


def calibrate(marks: Json) -> Json:
    """The red lines, a known way inside the walls, give the map from the tops of the walls down to the floor."""
    rims, lines = (np.array([room[key] for room in marks["rooms"]]) for key in ("rim", "red_line"))
    edges = [np.roll(rims, k, 1) - rims for k in (1, -1)]
    inset = rims + INSET_MM * _px_per_mm(rims) * sum(e / np.linalg.norm(e, axis=2, keepdims=True) for e in edges)
    down = cv2.findHomography(inset.reshape(-1, 2), lines.reshape(-1, 2))[0]
    doors = []
    for door in marks["doors"]:
        floor = np.asarray(cv2.perspectiveTransform(np.array([door["rim"]]), down)[0], float)
        doors.append(door | {"floor": floor.tolist(), "px": floor.mean(0).tolist()})
    return {"rims": rims.tolist(), "scale": _px_per_mm(cv2.perspectiveTransform(rims, down)), "doors": doors}


class Board:
    def __init__(self, table: Json) -> None:
        corners, self.scale, self.doors = np.reshape(table["rims"], (-1, 2)), table["scale"], table["doors"]
        self.low, self.high = corners.min(0).clip(0).astype(int), corners.max(0).astype(int)
        self.inside = union_all([Polygon(self.mm(rim)).buffer(8) for rim in table["rims"]]).buffer(-11)
        self.gates = [LineString((self.mm(d["floor"]) * 2 + self.mm(d["rim"])) / 3) for d in self.doors]  # pawn-high
        self.lintels = [LineString(self.mm(door["rim"])) for door in self.doors]
        self.fish = [LineString(self.mm(d["rim"])).buffer(FISH_MM, cap_style="flat") for d in self.doors if d["fish"]]

    def mm(self, px: Any) -> Array:
        return np.asarray((np.array(px) - self.low) / self.scale)
