"""One flick, from the launch until all is still: which pawns it set moving, and which touched."""

from itertools import combinations

from rules.icecool.events import Event, Kind
from vision.icecool.calls.contact import closest, place_at
from vision.icecool.calls.launch import CLEAR_MM
from vision.icecool.calls.passes import NEAR_MM
from vision.icecool.calls.run import Run
from vision.icecool.calls.touches import LEAN_MM, REACH_MM, WAIT_S, Touch, knock, meeting
from vision.icecool.picture.scene import Scene
from vision.icecool.school import RADIUS_MM, School, place
from vision.icecool.tracking.pawn import Pawn
from vision.icecool.tracking.sighting import Sighting

TOUCHING_MM = 0.7  # a narrower gap between two standing pawns cannot be seen
TREMBLE_S = 0.5  # how long the lightest touch leaves a pawn rocking


class Flick:
    def __init__(self, pawn: Pawn, t: float, pawns: list[Pawn], school: School) -> None:
        self.t, self._pawns, self._school = t, pawns, school
        self._runs = [Run(pawn, school)]
        self._touched: set[frozenset[str]] = set()

    def moves(self, pawn: Pawn) -> bool:
        return any(run.pawn is pawn and not run.over for run in self._runs)

    @property
    def over(self) -> bool:
        return all(run.over for run in self._runs)

    def follow(self, scene: Scene) -> list[Event]:
        for run in self._runs:
            run.update()
        # Nearest first, as one that is struck may strike the next before the same frame.
        waiting = [(pawn, pawn.home) for pawn in self._pawns if pawn.home and pawn.trail and not self.moves(pawn)]
        waiting.sort(key=lambda pair: pair[1].mm_to(self._runs[0].path[0]))
        events = [event for pawn, _ in waiting for event in self.knock(pawn, scene.t)]
        for one, other in combinations([run for run in self._runs if not run.over], 2):
            if not self._have_touched(one, other) and (touch := meeting(one, other, scene.t)):
                events += self._collision(touch, other)
        return events + [event for run in self._runs if not run.over for event in run.follow(scene)]

    def finish(self) -> list[Event]:
        events = [event for run in self._runs for event in run.stop()]
        for pawn in self._pawns:
            if pawn.home and all(run.pawn is not pawn for run in self._runs):
                events += self._brush(pawn, pawn.home) or self._near_misses(pawn, pawn.home)
        last = {run.pawn: run for run in self._runs}
        return events + [event for run in last.values() for event in run.final_calls()]

    def knock(self, pawn: Pawn, now: float, reach_mm: float = REACH_MM) -> list[Event]:
        """The collision that has set a standing pawn moving, if one has."""
        touch = knock(pawn, self._runs, self.t, now, reach_mm)
        return self._collision(touch, self._set_off(pawn)) if touch else []

    def _brush(self, pawn: Pawn, home: Sighting) -> list[Event]:
        """A pawn that only trembled as another went by within its lean was probably touched. The players are asked."""
        for run in self._runs:
            gap_mm, t = _passing(run, home)
            if gap_mm < LEAN_MM and _trembled(pawn, run, t):
                pawn.tremble(t - WAIT_S, t)
                brushed = self._set_off(pawn)
                return self._collision(Touch(run, t, 0, sure=False), brushed) + brushed.stop()
        return []

    def _near_misses(self, pawn: Pawn, home: Sighting) -> list[Event]:
        """Runs that went close by a pawn that stayed. If it trembled, or they began in touch, the players are asked."""
        events = []
        for run in () if pawn.trail else self._runs:
            gap_mm, t = _passing(run, home)
            flew_over = run.jumped and gap_mm < 0
            touching = run.path[0].mm_to(home) - 2 * RADIUS_MM < TOUCHING_MM
            if touching or (gap_mm < NEAR_MM and t > run.path[0].t and not flew_over):
                events.append(
                    Event(
                        Kind.NEAR_MISS,
                        t,
                        (run.pawn.colour, pawn.colour),
                        sure=not (touching or _trembled(pawn, run, t)) and gap_mm > LEAN_MM / 2,
                        margin_mm=round(max(gap_mm, 0), 1),
                        of=Kind.COLLISION,
                        at_mm=place(place_at(run.path, t)),
                        other_mm=place(home.place_mm),
                    )
                )
        return events

    def _set_off(self, pawn: Pawn) -> Run:
        self._runs.append(Run(pawn, self._school))
        return self._runs[-1]

    def _have_touched(self, one: Run, other: Run) -> bool:
        return frozenset((one.pawn.colour, other.pawn.colour)) in self._touched

    def _collision(self, touch: Touch, other: Run) -> list[Event]:
        """Each pair's is called once in a flick."""
        if self._have_touched(touch.by, other):
            return []
        colours, t = (touch.by.pawn.colour, other.pawn.colour), float(touch.t)
        self._touched.add(frozenset(colours))
        at, other_at = (place(place_at(run.path, t)) for run in (touch.by, other))
        margin = round(max(-touch.gap_mm, 0), 1)
        return [Event(Kind.COLLISION, t, colours, sure=touch.sure, margin_mm=margin, at_mm=at, other_mm=other_at)]


def _passing(run: Run, home: Sighting) -> tuple[float, float]:
    return closest(run.path, [home], run.path[0].t, run.path[-1].t)


def _trembled(pawn: Pawn, run: Run, t: float) -> bool:
    """Whether a standing pawn stirred about when a run went by it on the floor."""
    stirred_at = next((s.t for s in pawn.path[1:2] if s.hand_mm > CLEAR_MM), pawn.stirred_at)
    return not run.jumped and -TREMBLE_S / 2 < stirred_at - t < TREMBLE_S
