"""Everything that happens at the table, written down in order: the pawns' motion, the gestures, the true calls."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from shapely import Point

from calibration.camera import Floats
from sample_videos.simulator.calls import Outcome, judge
from sample_videos.simulator.conditions import Conditions
from sample_videos.simulator.hands import Gesture, Key, Person
from sample_videos.simulator.physics import AXIS, BALL_HEIGHTS, BEAK, CENTRE, STEP_S, TALL, Flick, Physics, standing
from sample_videos.simulator.school import LOUNGE, School, pair, turned

PAWNS = {"red": (48, 42, 222), "yellow": (62, 208, 240), "green": (72, 132, 22), "blue": (178, 92, 18)}
Fish = frozenset[tuple[int, str]]  # the doors and colours of those that hang


@dataclass
class Track:
    """One pawn's poses over time; between those recorded it moves evenly."""

    times: Floats
    poses: Floats

    def extend(self, times: Floats, poses: Floats) -> None:
        earlier = self.times < times[0]
        self.times, self.poses = np.append(self.times[earlier], times), np.vstack([self.poses[earlier], poses])

    def at(self, t: ArrayLike) -> Floats:
        after = np.searchsorted(self.times, np.asarray(t)).clip(1, len(self.times) - 1)
        part = ((t - self.times[after - 1]) / (self.times[after] - self.times[after - 1])).clip(0, 1)
        return np.asarray(self.poses[after - 1] + (self.poses[after] - self.poses[after - 1]) * part[..., None])


@dataclass(frozen=True)
class Shot:
    t: float
    flick: Flick
    outcome: Outcome


@dataclass
class Script:
    conditions: Conditions
    rng: Generator
    colours: list[str]
    t: float = 1.2  # when the table is next quiet
    shots: list[Shot] = field(default_factory=list)
    carries: list[tuple[float, float, str]] = field(default_factory=list)
    gestures: list[Gesture] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.radius_mm = self.conditions.pawn_radius_mm
        self.school = School.build(self.conditions.layout, max(35, TALL * self.radius_mm + 2), self.rng)
        self.physics = Physics(self.school, self.conditions)
        self.fish: Fish = frozenset()
        self.changes = [(0.0, self.school, self.fish)]  # of the still scene
        self.people = {colour: Person.choose(self.rng) for colour in self.colours}
        spots = self.rng.permutation([(x, y) for x in (-400, 400) for y in (-150, 150)]) + self.rng.normal(
            0, 20, (4, 2)
        )
        self.benches = dict(zip(self.colours, spots, strict=False))  # where each pawn waits beside the board
        self.tracks: dict[str, Track] = {}
        self._lounge_mm = self.school.boxes[LOUNGE].middle_mm
        for colour, bench in self.benches.items():
            self.stand(colour, bench)

    def stand(self, pawn: str, place_mm: ArrayLike) -> None:
        """Where a pawn is when the video starts."""
        pose = standing(place_mm, self.radius_mm, self.rng.uniform(0, 7))
        self.tracks[pawn] = Track(np.array([-1.0, 0.0]), np.array([pose, pose]))

    def place_of(self, pawn: str) -> Floats:
        return np.asarray(self.tracks[pawn].poses[-1, :2])

    def is_free(self, place_mm: ArrayLike, pawn: str) -> bool:
        others = (self.place_of(other) for other in self.colours if other != pawn)
        return all(np.linalg.norm(other - np.asarray(place_mm)) > 2 * self.radius_mm + 6 for other in others)

    def _chance(self) -> bool:
        return self.rng.random() < self.conditions.fuss

    def _inward(self, place_mm: Floats) -> float:
        """The heading of someone who reaches for a place from a near side of the table."""
        return float(np.arctan2(-place_mm[1], -place_mm[0]) + self.rng.normal(0, 0.5))

    def _bystander(self) -> Person:
        return self.people[self.colours[self.rng.integers(len(self.colours))]]

    def _pull_mm(self, place_mm: Floats) -> Floats:
        """A pawn under a lintel must be drawn out before it can be lifted."""
        for door in self.school.doors:
            if (under_mm := self.radius_mm - door.doorway.distance(Point(place_mm))) > 0:
                inwards = self.school.through(door, self.school.room_at(place_mm))
                return inwards * float(under_mm + door.depth_mm / 2 + 2)
        return np.zeros(2)

    def carry(self, pawn: str, to_mm: ArrayLike, at_once: bool = False) -> None:
        """Lifts a pawn to a place, or slides it if that is near; `at_once`, while the last one is still in hand."""
        track, to = self.tracks[pawn], np.asarray(to_mm, float)
        start, end = track.poses[-1], standing(to, self.radius_mm, self.rng.uniform(0, 7))
        end[BEAK] = start[BEAK] if start[AXIS][2] > 0.99 else end[BEAK]
        far_mm = float(np.linalg.norm(to - start[:2]))
        slide = far_mm < 60 and self.school.room_at(to) == self.school.room_at(start[:2]) and self.rng.random() < 0.5
        slide &= all(self.is_free(place, pawn) for place in np.linspace(start[:2], to, 8))
        lift = np.array([0, 0, 0 if slide else 68 if far_mm > 60 else 30])
        clear = start[CENTRE] + np.append(self._pull_mm(start[:2]), 0)
        places = np.array([start[CENTRE], start[CENTRE], clear, clear + lift, end[CENTRE] + lift, *[end[CENTRE]] * 2])
        pull_s, rise_s = 0.2 if (clear != start[CENTRE]).any() else 0.01, 0.01 if slide else 0.2
        times = np.cumsum([0, 0.14, pull_s, rise_s, 0.28 + far_mm / 1500, rise_s, 0.14])
        times += max(self.t + (-0.5 if at_once else self.rng.uniform(0.55, 0.8)), track.times[-1] + 0.2)
        grips = places + np.array([0, 0, BALL_HEIGHTS[-1] * self.radius_mm])
        keys: list[Key] = list(zip(times, grips, ["open", *["pinching"] * 5, "open"], strict=True))
        gesture = self.people[pawn].reach(keys, self._inward((start[:2] + to) / 2))
        steps = np.linspace(times[1], times[-2], 120)
        poses, keys_gone = np.linspace(start, end, len(steps)), gesture.share(steps) - 1
        poses[:, CENTRE] = np.column_stack([np.interp(keys_gone, range(len(places)), axis) for axis in places.T])
        track.extend(steps, poses)
        self.gestures.append(gesture)
        self.carries.append((times[0] - 0.3, times[-1] + 0.3, pawn))
        self.t = max(self.t, times[-1])

    def hang(self, fish: Fish) -> None:
        """Hands take fish off and put them on until these hang."""
        for door in sorted({door for door, _ in fish ^ self.fish}):
            place = np.append(self.school.doors[door].middle_mm, self.school.wall_height_mm + 12)
            t = self.t + self.rng.uniform(0.5, 0.7)
            keys: list[Key] = [
                (t, place, "open"),
                (t + 0.2, place, "pinching"),
                (t + 0.35, place + np.array([0, 0, 25]), "pinching"),
            ]
            self.gestures.append(self._bystander().reach(keys, self._inward(place)))
            self.fish = frozenset({f for f in self.fish if f[0] != door} | {f for f in fish if f[0] == door})
            self.changes.append((t + 0.25, self.school, self.fish))
            self.t = t + 0.1

    def nudge(self) -> None:
        """A careless hand shifts the loose lounge, if no pawn is in it."""
        lounge = next(room for room in self.school.rooms if room.number == LOUNGE).outline.buffer(25).bounds
        if any(((place > lounge[:2]) & (place < lounge[2:])).all() for place in map(self.place_of, self.colours)):
            return
        was, to = self.school.boxes[LOUNGE].middle_mm, self._lounge_mm + self.rng.choice((-1.6, 1.6), 2)
        t, rim = (
            self.t + 0.7,
            np.append(self.school.boxes[LOUNGE].corners_mm()[self.rng.integers(4)], self.school.wall_height_mm),
        )
        self.gestures.append(
            self._bystander().reach([(t, rim, "pointing"), (t + 0.2, rim, "pointing")], self._inward(rim))
        )
        for k, place in enumerate(np.linspace(was, to, 3)[1:]):
            self.school = self.school.with_lounge_at(pair(place))
            self.changes.append((t + 0.05 * (k + 1), self.school, self.fish))
        self.physics, self.t = Physics(self.school, self.conditions), t + 0.4

    def rehearse(self, flick: Flick) -> Outcome | None:
        """What a flick would do; None if it is too close to call, or hits a pawn that is not in play."""
        motion = self.physics.run({pawn: track.poses[-1] for pawn, track in self.tracks.items()}, flick)
        outcome = judge(motion, flick.pawn, self.school, self.radius_mm) if motion else None
        benched = {pawn for pawn, bench in self.benches.items() if np.allclose(self.place_of(pawn), bench)}
        return None if outcome and any(benched & set(call.get("pawns", ())) for call in outcome.calls) else outcome

    def play(self, flick: Flick, outcome: Outcome) -> None:
        person, place = self.people[flick.pawn], self.place_of(flick.pawn)
        heading = float(np.arctan2(flick.velocity_mm_s[1], flick.velocity_mm_s[0]))
        behind = np.append(place - turned((self.radius_mm - 3, 0), heading), 6 if flick.style == "jump" else 0)
        ready = self.t + self.rng.uniform(0.7, 1.3)
        keys: list[Key] = [(ready, behind + np.append(turned((-10, 0), heading), 8), "cocked")]
        if self._chance():  # a feint: the finger snaps short of the pawn
            short = behind + np.append(turned((-38, 0), heading), 10)
            keys += [(ready + 0.2, short, "cocked"), (ready + 0.23, short, "flicked"), (ready + 0.4, short, "flicked")]
        t = max(keys[-1][0] + self.rng.uniform(0.25, 0.55), *(track.times[-1] + 0.01 for track in self.tracks.values()))
        keys += [(t - 0.1, behind, "cocked"), (t - 0.012, behind, "cocked"), (t + 0.02, behind, "flicked")]
        keys.append((t + self.rng.uniform(0.15, 0.4), behind + np.append(turned((-8, 0), heading), 18), "flicked"))
        self.gestures.append(person.reach(keys, heading + self.rng.normal(0, 0.15)))
        for pawn, poses in outcome.motion.items():
            if np.ptp(poses, axis=0).max() > 0.3:
                self.tracks[pawn].extend(t + np.arange(len(poses)) * STEP_S, poses)
        self.shots.append(Shot(t, flick, outcome))
        self.t = t + outcome.rest_s + 0.1
        self._fuss(t, heading, flick.pawn)

    def _fuss(self, t: float, heading: float, pawn: str) -> None:
        """What else people do round a flick."""
        if self._chance():  # a hand steadies a box, or points
            side = self.rng.integers(4) * np.pi / 2
            place = np.append(turned((-295, self.rng.uniform(-250, 250)), side), self.school.wall_height_mm)
            self.gestures.append(self._bystander().reach([(t - 0.5, place, "open"), (t + 1, place + 2, "open")], side))
        if self._chance():
            height_mm = min(330, 0.4 * self.conditions.height_mm)
            seen_at = turned((-self.rng.uniform(330, 420), 0), heading)
            head = np.append(seen_at * (1 - height_mm / self.conditions.height_mm), height_mm)
            self.gestures.append(self.people[pawn].lean(t - 0.6, t + 0.5, head, heading))
        if self._chance():
            self._steady(pawn)
        if self.rng.random() < self.conditions.nudges:
            self.nudge()

    def _steady(self, pawn: str) -> None:
        """A finger on its head stops a pawn that has arrived and still wobbles."""
        track = self.tracks[pawn]
        end = track.poses[-1]
        arrived = track.times[np.linalg.norm(track.poses[:, CENTRE] - end[CENTRE], axis=1) > 3.5].max(initial=0)
        t = max(arrived + 0.05, self.shots[-1].t + 0.8)
        if t + 0.1 < track.times[-1]:
            track.extend(np.array([t, t + 0.1]), np.array([track.at(t), end]))
            top = end[CENTRE] + end[AXIS] * (TALL - 1) * self.radius_mm
            keys: list[Key] = [(t, top, "pointing"), (t + 0.35, top, "pointing")]
            self.gestures.append(self._bystander().reach(keys, self._inward(top)))
            self.t = max(self.t, t + 0.35)
