"""Makes a school of measured boxes: which room is which, where the doors are and which of them bear fish."""

from dataclasses import dataclass

import numpy as np

from calibration import standard
from calibration.camera import Floats, Picture
from calibration.doors import DoorSigns, door_signs, usual_width
from calibration.fish import fish_along
from calibration.light import usual_colours, white_of
from calibration.pawns import find_pawns, learn_colours
from calibration.plan import Plan
from calibration.start import CLEAR_DOT, start_dots
from calibration.table import Door, Table
from calibration.walls import DOOR_WIDTH_MM, shared_walls

CLEAR_DOOR = 0.2
STANDARD_LEEWAY_MM = 9.0  # of a door from the middle of its wall
ANY_LEEWAY_MM = 120.0


@dataclass(frozen=True)
class Wall:
    """What the picture shows on a wall between two boxes."""

    signs: DoorSigns
    fish_mm: list[int]  # along it

    def rooms(self, numbers: list[int]) -> tuple[int, ...]:
        return tuple(sorted(numbers[box] for box in self.signs.wall.boxes))

    def evidence(self, leeway_mm: float) -> float:
        return max(self.signs.likeliest(DOOR_WIDTH_MM, leeway_mm)[1], CLEAR_DOOR * bool(self.fish_mm))

    def door(self, numbers: list[int], width_mm: float, leeway_mm: float, fish: bool) -> Door:
        middle, evidence = self.signs.likeliest(width_mm, leeway_mm)
        if evidence < CLEAR_DOOR / 2:
            middle = self.signs.wall.length_mm / 2
        if self.fish_mm and leeway_mm == ANY_LEEWAY_MM and abs(middle - np.mean(self.fish_mm)) > width_mm / 2:
            middle = float(np.mean(self.fish_mm))
        return self.signs.wall.door(numbers, (middle - width_mm / 2, middle + width_mm / 2), fish)


def furnish(plan: Plan, picture: Picture, known_numbers: list[int] | None = None) -> Table:
    """The table. Its confidence is the share of its doors that showed. Numbers, if known, are the standard school's."""
    white = white_of(plan, picture)
    colours = usual_colours(plan, picture, white)
    walls = []
    for wall in shared_walls(plan):
        line = wall.at(np.arange(wall.length_mm))
        fish = fish_along(picture, plan.camera, line, plan.wall_height_mm, list(colours.values()), white)
        walls.append(Wall(door_signs(plan, picture, wall, white), fish))
    dots, places = start_dots(plan, picture, white)
    rooms = plan.rooms(list(range(len(dots))))
    bare = Table(
        camera=plan.camera,
        rooms=rooms,
        doors=(),
        start_mm=(0, 0),
        wall_height_mm=plan.wall_height_mm,
        colours=colours,
        white=white,
    )
    numbers = known_numbers or _standard_numbers(plan, walls, dots)
    if numbers:
        leeway, chosen = STANDARD_LEEWAY_MM, _standard_doors(walls, numbers)
    else:
        numbers = _any_numbers(plan, dots, places, np.array(list(find_pawns(bare, picture).values())))
        leeway, chosen = ANY_LEEWAY_MM, [(wall, bool(wall.fish_mm)) for wall in _any_doors(walls, len(numbers))]
    width = usual_width([wall.signs for wall, _ in chosen], leeway)
    doors = [wall.door(numbers, width, leeway, fish) for wall, fish in chosen]
    shown = sum(wall.evidence(leeway) >= CLEAR_DOOR for wall, _ in chosen)
    furniture = {
        "rooms": tuple(sorted(plan.rooms(numbers), key=lambda room: room.number)),
        "doors": tuple(sorted(doors, key=lambda door: door.rooms)),
        "start_mm": tuple(places[numbers.index(1)].round(2).tolist()),
        "confidence": shown / max(1, len(doors)),
    }
    return learn_colours(bare.model_copy(update=furniture), picture)


def graded(table: Table, clarity: float) -> Table:
    """A furnished table whose confidence also counts how clearly its lines and walls showed."""
    return table.model_copy(update={"confidence": round(clarity * (1 + table.confidence) / 2, 2)})


def _standard_numbers(plan: Plan, walls: list[Wall], dots: Floats) -> list[int] | None:
    """The pinwheel nearly fits itself turned, so the start dot, the doors and the fish have their say."""

    def merit(match: standard.Match) -> float:
        doors = sum(w.evidence(STANDARD_LEEWAY_MM) for w in walls if w.rooms(match.numbers) in standard.DOORS)
        fish = sum(bool(w.fish_mm) for w in walls if w.rooms(match.numbers) in standard.FISH_DOORS)
        return float(12 * (dots[match.numbers.index(1)] > CLEAR_DOT) + 3 * doors + fish - match.error_mm)

    best = max(standard.matches(plan), key=merit, default=None)
    return best.numbers if best else None


def _standard_doors(walls: list[Wall], numbers: list[int]) -> list[tuple[Wall, bool]]:
    """The known doors, each with whether it bears fish; but a full set of fish that hangs elsewhere is believed."""
    doors = [w for w in walls if w.rooms(numbers) in standard.DOORS or w.evidence(STANDARD_LEEWAY_MM) > 2 * CLEAR_DOOR]
    hung = sum(bool(wall.fish_mm) for wall in doors) == len(standard.FISH_DOORS)
    return [(wall, bool(wall.fish_mm) if hung else wall.rooms(numbers) in standard.FISH_DOORS) for wall in doors]


def _any_numbers(plan: Plan, dots: Floats, places_mm: Floats, pawns_mm: Floats) -> list[int]:
    """The classroom has the dot, or a pawn where it would be. The boxes nest, so the others go by width."""
    covered = (np.linalg.norm(places_mm[:, None] - pawns_mm.reshape(-1, 2), axis=-1) < 14).any(1)
    widths = (plan.walls_mm[:, :2] + plan.walls_mm[:, 2:]).min(1)
    classroom = max(range(len(dots)), key=lambda box: (dots[box] * (dots[box] > CLEAR_DOT), covered[box], widths[box]))
    order = sorted(range(len(dots)), key=lambda box: (box != classroom, -widths[box]))
    return [order.index(box) + 1 for box in range(len(dots))]


def _any_doors(walls: list[Wall], boxes: int) -> list[Wall]:
    """The walls that show a door, and the likeliest of the others if a room could not be reached without."""
    groups, doors = list(range(boxes)), []
    for wall in sorted(walls, key=lambda wall: -wall.evidence(ANY_LEEWAY_MM)):
        a, b = (groups[box] for box in wall.signs.wall.boxes)
        if a != b or wall.evidence(ANY_LEEWAY_MM) >= CLEAR_DOOR:
            doors.append(wall)
            groups = [a if group == b else group for group in groups]
    return doors
