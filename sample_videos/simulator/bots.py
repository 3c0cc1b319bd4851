"""Bots at practice and at play. They keep their own count of cards, as a second witness to the rules engine."""

from dataclasses import dataclass, field

import numpy as np

from calibration.camera import Floats
from sample_videos.simulator.calls import Outcome
from sample_videos.simulator.school import KITCHEN, School
from sample_videos.simulator.script import Script
from sample_videos.simulator.shots import HARD, ORDINARY, fetch_strays, free_place, make_room, nearest_free, shoot


def _all_fish(school: School, colours: list[str]) -> frozenset[tuple[int, str]]:
    return frozenset((k, colour) for k, door in enumerate(school.doors) if door.fish for colour in colours)


def _style(script: Script, hard: tuple[str, ...]) -> str:
    return str(script.rng.choice(hard if script.rng.random() < script.conditions.hard_calls else ORDINARY))


def drill(script: Script, flicks: int) -> None:
    """Free practice, in no order, with pawns set up for the hard calls."""
    rng = script.rng
    for pawn in script.colours:
        script.stand(pawn, free_place(script, pawn, int(rng.choice(list(script.school.boxes)))))
    script.fish = _all_fish(script.school, script.colours[:3])
    script.changes = [(0.0, script.school, script.fish)]
    for _ in range(flicks):
        pawn, other = (str(colour) for colour in rng.choice(script.colours, 2, replace=False))
        make_room(script, pawn)
        school, place, style = script.school, script.place_of(pawn), _style(script, (*HARD, "tight"))
        room = school.room_at(place)
        doors = [door for door in school.doors if room in door.rooms]
        door = min(
            doors, key=lambda door: _slant(school.through(door, room), place - door.middle_mm) + rng.uniform(0, 0.7)
        )
        target, way = door.middle_mm, door.middle_mm - place
        neighbours = [c for c in script.colours if c != pawn and school.room_at(script.place_of(c)) == room]
        if style == "knock" and np.linalg.norm(way) > 85:
            script.carry(other, target := nearest_free(script, other, target - way / np.linalg.norm(way) * 45))
        elif style == "graze" and not neighbours:
            script.carry(other, target := free_place(script, other, room))
        elif neighbours and (style == "graze" or (style in ORDINARY and rng.random() < 0.4)):
            target = script.place_of(neighbours[0])
        wish = HARD.get(style, lambda outcome: bool(outcome.calls))
        fetch_strays(script, shoot(script, pawn, target, style, wish, 8 if style in HARD else 1))


def _slant(normal: Floats, offset: Floats) -> float:
    return float(np.arccos(np.clip(normal @ offset / np.linalg.norm(offset), -1, 1)))


def _route(
    school: School, place: Floats, room: int, goal: int | Floats, been: tuple[int, ...] = ()
) -> tuple[float, Floats]:
    """The length of the shortest way through a door, or to a place, and the first thing to aim at."""
    if not isinstance(goal, int) and school.room_at(goal) == room:
        return float(np.linalg.norm(goal - place)), goal
    ways = [(np.inf, place)]
    for k, door in enumerate(school.doors):
        if room in door.rooms and (beyond := sum(door.rooms) - room) not in been:
            arrived = isinstance(goal, int) and goal == k
            onward = 0 if arrived else 120 + _route(school, door.middle_mm, beyond, goal, (*been, room))[0]
            normal = school.through(door, room)
            lined_up = bool(been) or _slant(normal, place - door.middle_mm) < 1.0
            ways.append(
                (
                    float(np.linalg.norm(door.middle_mm - place)) + onward,
                    door.middle_mm + normal * (0 if lined_up else 70),
                )
            )
    return min(ways, key=lambda way: way[0])


@dataclass
class Game:
    """The first of the script's colours is the first Catcher."""

    script: Script
    hands: dict[str, list[int]] = field(default_factory=dict)
    skated: dict[str, int] = field(default_factory=dict)

    def play(self, rounds: int | None) -> dict[str, int]:
        """Plays that many rounds, or the whole game, and returns how many cards each player drew."""
        seats = self.script.colours
        self.deck = self.script.rng.permutation([1, 2, 3] * 15).tolist()
        self.hands, self.skated = {seat: [] for seat in seats}, dict.fromkeys(seats, 0)
        for number in range(rounds or (4 if len(seats) == 2 else len(seats))):
            self.catcher, *self.runners = seats[number % len(seats) :] + seats[: number % len(seats)]
            self._round(number)
        return {seat: len(hand) for seat, hand in self.hands.items()}

    def _draw(self, player: str) -> None:
        self.hands[player] += self.deck[-1:]
        del self.deck[-1:]

    def _round(self, number: int) -> None:
        script = self.script
        self.waiting, self.catches = set(self.runners), 0
        self.ids = {player: player for player in script.colours}
        self.fish = _all_fish(script.school, self.runners)
        if number:
            script.t += 0.6
            for k, runner in enumerate(self.runners):
                script.carry(runner, script.benches[runner], at_once=bool(k % 2))
            script.hang(self.fish)
        else:
            script.fish = self.fish
            script.changes = [(0.0, script.school, self.fish)]
        script.carry(self.catcher, free_place(script, self.catcher, KITCHEN))
        order, turn = [*self.runners, self.catcher], 0
        while not self._over():
            turn = 0 if self._turn(order[turn]) else (turn + 1) % len(order)
        for holder in self.ids.values():
            self._draw(holder)

    def _over(self) -> bool:
        caught = self.catches >= 2 if len(self.runners) == 1 else set(self.ids.values()) == {self.catcher}
        return caught or any(all(colour != runner for _, colour in self.fish) for runner in self.runners)

    def _turn(self, player: str) -> bool:
        """A flick, and another for each pair of skates. True if the only Runner must start again."""
        script = self.script
        while True:
            if player in self.waiting:
                script.carry(player, nearest_free(script, player, np.array(script.school.start_mm)))
                self.waiting.remove(player)
                starting = True
            else:
                make_room(script, player)
                starting = False
            catches, outcome = self.catches, self._flick(player)
            self._score(outcome)
            if self._over():
                return False
            fetch_strays(script, outcome)
            script.hang(self.fish)
            if len(self.runners) == 1 and self.catches > catches:
                self.waiting = set(self.runners)
                return True
            if starting and np.linalg.norm(script.place_of(player) - script.school.start_mm) < 7 + script.radius_mm:
                continue
            if self.hands[player].count(1) - self.skated[player] < 2 or script.rng.random() < 0.25:
                return False
            self.skated[player] += 2

    def _flick(self, player: str) -> Outcome:
        script, place = self.script, self.script.place_of(player)
        goals: list[int | Floats] = [door for door, colour in sorted(self.fish) if colour == player]
        if player == self.catcher:
            loose = [runner for runner in self.runners if self.ids[runner] == runner or len(self.runners) == 1]
            goals = [script.place_of(runner) for runner in loose]
        routes = (_route(script.school, place, script.school.room_at(place), goal) for goal in goals)
        target = min(routes, key=lambda route: route[0])[1]
        at_door = any(np.allclose(target, door.middle_mm) for door in script.school.doors)
        at_pawn = any(np.allclose(target, script.place_of(pawn)) for pawn in script.colours)
        style = _style(script, ("jump", "tight") if at_door else ("graze",)) if at_door or at_pawn else "soft"

        def wish(outcome: Outcome) -> bool:
            return not outcome.has("out") and (outcome.has("pass" if at_door else "collision") or style == "soft")

        return shoot(script, player, target, style, HARD.get(style, wish), 4)

    def _score(self, outcome: Outcome) -> None:
        for call in outcome.calls:
            if call["kind"] == "pass" and (call["door"], call["pawn"]) in self.fish:
                self.fish -= {(call["door"], call["pawn"])}
                self._draw(call["pawn"])
            elif call["kind"] == "collision" and self.catcher in call["pawns"]:
                self.catches += 1
                self.ids |= dict.fromkeys(set(call["pawns"]) - self.waiting, self.catcher)
