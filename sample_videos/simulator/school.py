"""The boxes as solid things: what the pawns hit, what the camera sees, and the true `Table`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from shapely import Point, Polygon, union_all

from calibration.camera import XY, Floats
from calibration.table import Door, Room

Paint = tuple[int, int, int]  # blue, green, red
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
NAMES = {1: "classroom", 2: "kitchen", 3: "canteen", 4: "gym", 5: "lounge"}
CLASSROOM, KITCHEN, GYM, LOUNGE = 1, 2, 4, 5
WOOD = (135, 185, 228)

# Each room's left, top, right and bottom; the pairs of rooms with a door; those with fish.
Plan = tuple[dict[int, tuple[int, int, int, int]], list[tuple[int, int]], list[tuple[int, int]]]
STANDARD: Plan = (
    {
        1: (3, 192, 209, 592),
        2: (398, 1, 598, 398),
        3: (0, 0, 397, 191),
        4: (210, 399, 604, 586),
        5: (213, 195, 394, 395),
    },
    [(1, 3), (2, 3), (2, 4), (1, 4), (3, 5), (2, 5), (4, 5)],
    [(2, 3), (2, 4), (4, 5)],
)
HOMEMADE: list[Plan] = [
    (
        {1: (0, 0, 206, 400), 2: (207, 0, 604, 200), 3: (207, 201, 398, 598), 5: (401, 204, 582, 404)},
        [(1, 2), (1, 3), (2, 3), (2, 5), (3, 5)],
        [(1, 3), (2, 5)],
    ),
    (
        {1: (0, 0, 400, 206), 2: (0, 207, 200, 604), 4: (201, 207, 595, 394), 5: (204, 397, 404, 578)},
        [(1, 2), (1, 4), (2, 4), (2, 5), (4, 5)],
        [(1, 4), (2, 4), (2, 5)],
    ),
]


def turned(vectors: ArrayLike, angle: float) -> Floats:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.asarray(np.asarray(vectors, float) @ [(cos, sin), (-sin, cos)])


def pair(place: ArrayLike) -> XY:
    x, y = np.asarray(place, float)
    return float(x), float(y)


@dataclass(frozen=True)
class Block:
    """An upright cuboid: a stretch of wall, a lintel, a fish or a clip."""

    middle_mm: XY
    half_mm: XY
    yaw: float
    heights_mm: XY  # bottom and top
    paint: Paint | None = None  # a wall has its room's bricks instead
    room: int = 0

    @property
    def corners_mm(self) -> Floats:
        """Four below, then four above, each with its height."""
        plan = turned(SQUARE * self.half_mm, self.yaw) + self.middle_mm
        return np.column_stack([np.tile(plan, (2, 1)), np.repeat(self.heights_mm, 4)])


@dataclass(frozen=True)
class Box:
    number: int
    middle_mm: XY
    half_mm: XY
    yaw: float
    openings_mm: dict[int, XY]  # by neighbour: the middle of the opening on the outer edge, in the box's own frame

    def to_plan(self, own_mm: ArrayLike) -> Floats:
        return turned(own_mm, self.yaw) + self.middle_mm

    def corners_mm(self, inset_mm: float = 0.0) -> Floats:
        return self.to_plan(SQUARE * np.subtract(self.half_mm, inset_mm))

    def across(self, opening_mm: XY) -> int:
        """The axis along which one goes through an opening."""
        return int(np.argmin(np.subtract(self.half_mm, np.abs(opening_mm))))


@dataclass(frozen=True)
class School:
    boxes: dict[int, Box]
    pairs: list[tuple[int, int]]
    fish_pairs: list[tuple[int, int]]
    wall_height_mm: float
    wall_thickness_mm: float
    door_width_mm: float
    door_height_mm: float
    inset_mm: float  # of the red lines

    @classmethod
    def build(cls, layout: str, door_height_mm: float, rng: Generator) -> Self:
        edges, pairs, fish_pairs = HOMEMADE[rng.integers(len(HOMEMADE))] if layout == "homemade" else STANDARD
        scale = rng.uniform(0.98, 1.02) * np.array([-1 if layout == "mirrored" else 1, 1])
        spans = {n: np.sort((np.reshape(edge, (2, 2)) - 300) * scale, axis=0) for n, edge in edges.items()}
        boxes = {}
        for number, span in spans.items():
            middle, openings = span.mean(0), {}
            for other in (a + b - number for a, b in pairs if number in (a, b)):
                shared = (np.maximum(span[0], spans[other][0]) + np.minimum(span[1], spans[other][1])) / 2
                openings[other] = pair(shared.clip(*span) - middle)
            play_mm, play = (1.2, 0.008) if number == LOUNGE else (0.2, 0.001)  # only the lounge is not clipped on
            place = pair(middle + rng.uniform(-play_mm, play_mm, 2))
            boxes[number] = Box(number, place, pair(span[1] - middle), rng.uniform(-play, play), openings)
        sizes = rng.uniform(47, 53), rng.uniform(1.5, 2.1), rng.uniform(65, 71), door_height_mm, rng.uniform(40, 44)
        return cls(boxes, pairs, fish_pairs, *sizes)

    def with_lounge_at(self, middle_mm: XY) -> Self:
        return replace(self, boxes=self.boxes | {LOUNGE: replace(self.boxes[LOUNGE], middle_mm=middle_mm)})

    @property
    def start_mm(self) -> XY:
        return self.boxes[CLASSROOM].middle_mm

    @cached_property
    def rooms(self) -> tuple[Room, ...]:
        return tuple(
            Room(
                number=n,
                name=NAMES[n],
                corners_mm=box.corners_mm().tolist(),
                red_line_mm=box.corners_mm(self.inset_mm).tolist(),
            )
            for n, box in self.boxes.items()
        )

    @cached_property
    def doors(self) -> tuple[Door, ...]:
        doors = []
        for a, b in self.pairs:
            one, two = self.boxes[a], self.boxes[b]
            first, second = one.to_plan(one.openings_mm[b]), two.to_plan(two.openings_mm[a])
            across, along = turned(np.roll(np.eye(2), one.across(one.openings_mm[b]), 0), (one.yaw + two.yaw) / 2)
            half_width = (self.door_width_mm - abs((second - first) @ along)) / 2
            door = Door(
                rooms=(a, b),
                jambs_mm=((first + second) / 2 + np.outer((-1, 1), along) * half_width).tolist(),
                depth_mm=abs((second - first) @ across) + 2 * self.wall_thickness_mm,
                height_mm=self.door_height_mm,
                fish=(a, b) in self.fish_pairs,
            )
            doors.append(door)
        return tuple(doors)

    @cached_property
    def outline(self) -> Polygon:
        return union_all([room.outline.buffer(6) for room in self.rooms]).buffer(-6)

    def room_at(self, place_mm: ArrayLike) -> int:
        """The room that holds a place, or else the nearest."""
        return min(self.rooms, key=lambda room: room.outline.distance(Point(place_mm))).number

    def through(self, door: Door, into: int) -> Floats:
        """The direction straight through a door into one of its rooms."""
        normal = turned(np.subtract(*door.jambs_mm), np.pi / 2)
        normal *= np.sign(normal @ (self.boxes[into].middle_mm - door.middle_mm))
        return normal / np.linalg.norm(normal)

    @cached_property
    def walls(self) -> list[Block]:
        blocks = []
        for box in self.boxes.values():
            for across, sign in ((0, -1), (0, 1), (1, -1), (1, 1)):
                along = 1 - across
                doors = sorted(
                    o[along] for o in box.openings_mm.values() if box.across(o) == across and o[across] * sign > 0
                )
                jambs = (door + side * self.door_width_mm / 2 for door in doors for side in (-1, 1))
                cuts = [-box.half_mm[along], *jambs, box.half_mm[along]]
                for k in range(len(cuts) - 1):
                    middle, half = np.zeros(2), np.full(2, self.wall_thickness_mm / 2)
                    middle[across] = sign * (box.half_mm[across] - half[across])
                    middle[along], half[along] = (cuts[k] + cuts[k + 1]) / 2, (cuts[k + 1] - cuts[k]) / 2
                    heights = self.door_height_mm if k % 2 else 0.0, self.wall_height_mm
                    blocks.append(Block(pair(box.to_plan(middle)), pair(half), box.yaw, heights, room=box.number))
        return blocks

    def clip(self, door: Door, along_mm: float, paint: Paint) -> list[Block]:
        """A fish astride the wall, some way from the middle of a door: its body, waist and tail."""
        along = np.subtract(*door.jambs_mm)
        place = pair(door.middle_mm + along / np.linalg.norm(along) * along_mm)
        yaw, top = float(np.arctan2(along[1], along[0])), self.wall_height_mm
        parts = (8.5, top - 11, top + 6), (5.0, top + 6, top + 11), (8.0, top + 11, top + 15)
        return [Block(place, (4.8, half), yaw, (low, high), paint) for half, low, high in parts]

    @cached_property
    def wooden_clips(self) -> list[Block]:
        joints = [door for door in self.doors if LOUNGE not in door.rooms]
        return [block for k, door in enumerate(joints) for block in self.clip(door, 72 * (-1) ** k, WOOD)]
