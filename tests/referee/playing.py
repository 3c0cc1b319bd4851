"""Scripts ICECOOL as a camera would report it, on the standard school."""

import numpy as np

from calibration import standard
from calibration.camera import Camera
from calibration.table import Door, Room, Table
from referee.icecool.match import IcecoolMatch
from referee.journal import Journal
from rules.icecool import Event, Kind

DOT, KITCHEN = (106.0, 394.0), (497.0, 200.0)
FISH = 1, 2, 6  # the fish doors
ROOM_NAMES = "classroom", "kitchen", "canteen", "gym", "lounge"
DOORS_MM = (106, 192), (397, 96), (500, 398), (210, 496), (303, 193), (395, 295), (303, 397)


def corners(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def jambs(door):
    (x, y), upright = DOORS_MM[door], door in (1, 3, 5)
    return ((x, y - 34), (x, y + 34)) if upright else ((x - 34, y), (x + 34, y))


TABLE = Table(
    camera=Camera(size=(1280, 720), focal_px=1000, rotation=(0, 0, 0), position_mm=(300, 300, 900)),
    rooms=[
        Room(number=n, name=name, corners_mm=corners(*box), red_line_mm=corners(*box + np.array([42, 42, -42, -42])))
        for n, (name, box) in enumerate(zip(ROOM_NAMES, standard.ROOMS_MM, strict=True), 1)
    ],
    doors=[Door(rooms=rooms, jambs_mm=jambs(door), fish=door in FISH) for door, rooms in enumerate(standard.DOORS)],
    start_mm=DOT,
    colours={"red": (0, 0, 255), "yellow": (0, 255, 255), "green": (0, 255, 0), "blue": (255, 0, 0)},
)


class Playing:
    """Each verb feeds the match and returns the new lines."""

    def __init__(self, players=(), journal=None, **setup):
        self.match = IcecoolMatch(journal or Journal("icecool"))
        self.match.see([], TABLE)
        if players or setup:
            self.match.act({"type": "setup", "players": players, **setup})
        self.t, self.at = 0.0, {}

    def see(self, kind, *pawns, after_s=0.2, **fields):
        self.t += after_s
        return self.match.see([Event(Kind(kind), self.t, pawns, self.t, **fields)])

    def put(self, pawn, at_mm):
        self.at[pawn] = at_mm
        return self.see("moved", pawn, after_s=2, at_mm=at_mm)

    def set_up(self, catcher):
        for pawn in [pawn for pawn, at_mm in self.at.items() if at_mm]:
            self.put(pawn, None)
        self.put(catcher, KITCHEN)

    def flick(self, pawn, *calls, to=None, seen=True, sure=True):
        """A call is a door that the pawn passes, a pawn that it hits, "out", or (kind, pawns, fields)."""
        if not self.at.get(pawn):
            self.put(pawn, DOT)
        self.t += 10
        lines = self.see("flick", pawn, at_mm=self.at[pawn], speed_mm_s=1500) if seen else []
        for call in calls:
            if isinstance(call, tuple):
                lines += self.see(call[0], *call[1], **call[2])
            elif isinstance(call, int):
                lines += self.see("pass", pawn, door=call, margin_mm=31, sure=sure)
            else:
                lines += self.see("out", pawn) if call == "out" else self.see("collision", pawn, call, sure=sure)
        if "out" not in calls:
            self.at[pawn] = to or self._somewhere(pawn)
            lines += self.see("rest", pawn, after_s=1, at_mm=self.at[pawn])
        return lines

    def _somewhere(self, pawn):
        """By turns in the canteen and the gym, each pawn in a lane of its own."""
        lane = 50.0 * list(TABLE.colours).index(pawn)
        return (300 + lane, 490.0) if self.at[pawn][1] < 190 else (100 + lane, 95.0)

    def flicks(self, *pawns):
        return [line for pawn in pawns for line in self.flick(pawn)]

    def act(self, kind, /, **fields):
        return self.match.act({"type": kind, **fields})

    @property
    def view(self):
        return self.match.view()

    @property
    def flags(self):
        return self.texts(line for line in self.match.lines() if line.flag)

    def texts(self, lines, language="en"):
        return [line.show(language, self.match.names)["text"] for line in lines]

    def call(self, kind, nth=-1):
        """The id of a call of that kind."""
        return [line.call.id for line in self.match.lines() if line.call and line.call.kind == kind][nth]
