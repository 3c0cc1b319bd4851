"""Sorts calls into flicks and keeps track of the pawns. It knows nothing of turns or scores."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import dist

from calibration.table import Table
from referee.icecool.entries import Add, Answer, Command
from rules.icecool.events import Event, Kind, Place

SAME_PLACE_MM = 15.0
LONGEST_FLICK_S = 8.0
TIMING_S = 0.25  # how far the times of two calls can be out of order


@dataclass(frozen=True, slots=True)
class Call:
    id: int
    event: Event
    answer: bool | None = None
    added: bool = False  # by the players
    assumed: bool = False  # by the referee

    @property
    def kind(self) -> Kind:
        """What is said to have happened, or nearly."""
        return self.event.of or self.event.kind

    @property
    def happened(self) -> bool:
        return self.event.kind != Kind.NEAR_MISS if self.answer is None else self.answer

    @property
    def settled(self) -> bool:
        """The players have had their say."""
        return self.added or self.answer is not None

    @property
    def claim(self) -> Event:
        return replace(self.event, kind=self.kind, of=None) if self.event.of else self.event


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a pawn is."""

    at_mm: Place | None  # None: off the board
    by_hand: bool  # it did not roll there
    home_mm: Place | None = None  # where play left it, and so where it belongs

    def put(self, at_mm: Place | None) -> "Spot":
        return Spot(at_mm, True, self.home_mm)


@dataclass(frozen=True)
class Shot:
    """A flick and the calls that belong to it."""

    calls: tuple[Call, ...]  # the flick first
    before: Mapping[str, Spot]
    table: Table | None
    practice: bool  # the players had said so
    finished: bool = False
    guess: bool | None = None  # the players' word on the referee's guess that it missed a call here

    @property
    def flick(self) -> Call:
        return self.calls[0]

    @property
    def id(self) -> int:
        return self.flick.id

    @property
    def t(self) -> float:
        return self.flick.event.t

    @property
    def pawn(self) -> str:
        return self.flick.event.pawn

    @property
    def origin_mm(self) -> Place | None:
        return None if self.flick.added or self.pawn not in self.before else self.before[self.pawn].at_mm

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """What happened after the finger left the pawn, as corrected."""
        return tuple(call.claim for call in self.calls[1:] if call.happened)

    def last(self, kind: Kind, pawn: str) -> Event | None:
        return next((event for event in reversed(self.events) if event.kind == kind and event.pawn == pawn), None)

    @cached_property
    def travel_mm(self) -> float | None:
        """How far from its start the flicked pawn stopped."""
        rest = self.last(Kind.REST, self.pawn)
        return dist(self.origin_mm, rest.at_mm) if self.origin_mm and rest and rest.at_mm else None


@dataclass(frozen=True, slots=True)
class Order:
    """Something that the players told the referee between flicks."""

    id: int
    t: float
    command: Command


Step = Shot | Order


class Timeline:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.spots: dict[str, Spot] = {}
        self.table: Table | None = None
        self.practice = False
        self.t = 0.0

    def shot(self, call: int | None = None) -> Shot | None:
        """The one that holds a call, or the latest."""
        index = self._find(call)
        return None if index is None else self._shot(index)

    def lacks_flick(self, event: Event) -> bool:
        """Whether a call can only have come from a flick that was not seen."""
        if event.kind not in (Kind.PASS, Kind.COLLISION, Kind.STUCK, Kind.JUMP, Kind.OUT):
            return False
        shot = self.shot()
        return shot is None or (not shot.flick.added and event.t > shot.t + LONGEST_FLICK_S)

    def see(self, call: Call) -> None:
        event = call.event
        self.t = max(self.t, event.t)
        index = self._find()
        if event.kind == Kind.MOVED:
            self.spots[event.pawn] = self.spots.get(event.pawn, Spot(None, True)).put(event.at_mm)
            if index is not None and event.t > self._shot(index).t:
                self._change(index, finished=True)
        elif index is not None and self._confirms(index, call):
            return
        elif event.kind == Kind.FLICK:
            self._begin(call)
        else:
            if event.kind in (Kind.REST, Kind.OUT):
                self.spots[event.pawn] = self._ended(event)
            if index is not None:
                self._attach(self._owner(index, event), call)

    def add(self, number: int, entry: Add) -> None:
        index = self._find(entry.flick)
        if index is None and (entry.flick is not None or entry.kind != "flick"):
            return  # its flick has been undone
        t = self.t if index is None or entry.flick is None else self._shot(index).calls[-1].event.t
        call = Call(number, Event(Kind(entry.kind), t, entry.pawns, t, door=entry.door), added=True)
        if index is not None and entry.kind != "flick":
            self._attach(index, call)
            return
        if index is not None:
            self._change(index, finished=True)
        place = len(self.steps) if index is None or entry.flick is None else index + 1
        self.steps.insert(place, Shot((call,), {}, self.table, self.practice, finished=True))

    def answer(self, answer: Answer) -> None:
        index = self._find(abs(answer.call))
        if index is not None and answer.call < 0:
            self._change(index, guess=answer.happened)
        elif index is not None:
            calls = self._shot(index).calls
            self._change(
                index, calls=tuple(replace(c, answer=answer.happened) if c.id == answer.call else c for c in calls)
            )

    def order(self, number: int, command: Command) -> None:
        if (index := self._find()) is not None:
            self._change(index, finished=True)
        self.steps.append(Order(number, self.t, command))

    def _begin(self, call: Call) -> None:
        event, spot = call.event, self.spots.get(call.event.pawn, Spot(None, True))
        if event.at_mm and not (spot.at_mm and dist(spot.at_mm, event.at_mm) < SAME_PLACE_MM):
            self.spots[event.pawn] = spot.put(event.at_mm)
        if (index := self._find()) is not None:
            self._change(index, finished=True)
        self.steps.append(Shot((call,), self.spots, self.table, self.practice))
        # By playing on, the players accept where every pawn stands.
        self.spots = {pawn: replace(spot, home_mm=spot.at_mm or spot.home_mm) for pawn, spot in self.spots.items()}
        self.spots[event.pawn] = replace(self.spots.get(event.pawn, spot), by_hand=False)

    def _ended(self, event: Event) -> Spot:
        if event.kind == Kind.REST:
            return Spot(event.at_mm, False, event.at_mm)
        return Spot(None, False, self.spots[event.pawn].home_mm if event.pawn in self.spots else None)

    def _confirms(self, index: int, call: Call) -> bool:
        """Lets a call take the place of the same one assumed earlier."""
        calls = list(self._shot(index).calls)
        for place, old in enumerate(calls):
            same = old.kind == call.kind and set(old.event.pawns) == set(call.event.pawns)
            if old.assumed and same and abs(old.event.t - call.event.t) < 1:
                sure = call.event.sure and call.kind == Kind.FLICK  # pawns that were touching are for the players
                calls[place] = replace(old, event=replace(call.event, sure=sure), assumed=False)
                self._change(index, calls=tuple(calls))
                return True
        return False

    def _owner(self, index: int, event: Event) -> int:
        """The latest flick, unless this is the tail of the one before: a pawn can still wobble as the next starts."""
        shot = self._shot(index)
        earlier = next((i for i in range(index - 1, -1, -1) if isinstance(self.steps[i], Shot)), None)
        if earlier is None:
            return index
        if event.t < shot.t - TIMING_S:
            return earlier
        before = self._shot(earlier)
        stranger = all(event.pawn not in call.event.pawns for call in shot.calls)
        rolling = any(event.pawn in c.event.pawns for c in before.calls) and not before.last(Kind.REST, event.pawn)
        return earlier if event.kind in (Kind.REST, Kind.STUCK) and stranger and rolling else index

    def _attach(self, index: int, call: Call) -> None:
        shot, event = self._shot(index), call.event
        ends = event.kind == Kind.REST or (event.kind == Kind.OUT and event.pawn == shot.pawn)
        self._change(index, calls=(*shot.calls, call), finished=shot.finished or ends)

    def _find(self, call: int | None = None) -> int | None:
        for index in range(len(self.steps) - 1, -1, -1):
            step = self.steps[index]
            if isinstance(step, Shot) and (call is None or any(one.id == call for one in step.calls)):
                return index
        return None

    def _shot(self, index: int) -> Shot:
        shot = self.steps[index]
        assert isinstance(shot, Shot)
        return shot

    def _change(self, index: int, **changes: object) -> None:
        self.steps[index] = replace(self._shot(index), **changes)  # type: ignore[arg-type]
