"""The doors of a table, or of the standard school when a game is kept without a camera."""

from calibration import standard
from calibration.table import Table
from referee.icecool.phrases import Room, Site
from rules.icecool.game import FISH_DOORS
from rules.wording import Sentence


def fish_doors(table: Table | None) -> tuple[int, ...]:
    return tuple(index for index, door in enumerate(table.doors) if door.fish) if table else FISH_DOORS


def door_count(table: Table | None) -> int:
    return len(table.doors if table else standard.DOORS)


def door_name(table: Table | None, door: int | None) -> Sentence:
    if door is None or door >= door_count(table):
        return Site.SOME_DOOR()
    first, second = (
        room_name(table, number) for number in (table.doors[door].rooms if table else standard.DOORS[door])
    )
    return Site.DOOR(first=first, second=second)


def room_name(table: Table | None, number: int) -> Sentence | str:
    if table is None:
        return list(Room)[number - 1]()
    name = table.room(number).name
    if name.upper() in Room.__members__:
        return Room[name.upper()]()
    return Site.ROOM(number=number) if name in ("", f"room {number}") else name
