"""Reads a timeline as a game.

Players flick out of turn, skate without a word and practise between games, and a camera can miss a call. So several
readings are followed at once, each charged for what it must explain away, and the cheapest is the game. A later flick
can change which that is: this is how the seats are found, and why one odd flick derails nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations, takewhile
from math import inf
from typing import NamedTuple

from referee.icecool import surprise
from referee.icecool.entries import EndRound, Skate, Turn
from referee.icecool.phrases import Guess, Told
from referee.icecool.scene import OFF_DOT_MM, Scene, scene_of
from referee.icecool.surprise import Cost
from referee.icecool.timeline import Order, Shot, Step
from rules.icecool import Event, Flick, Game, Kind
from rules.icecool.game import MOST_PLAYERS

MOST_READINGS = 40


@dataclass(frozen=True, slots=True)
class Terms:
    """What is fixed for the whole match."""

    players: tuple[str, ...]  # empty unless the players have said
    colours: tuple[str, ...]
    fish_doors: tuple[int, ...]
    tournament: bool = False
    real_deck: bool = True

    def game(self, players: Sequence[str]) -> Game:
        return Game(tuple(players), self.fish_doors, self.tournament)


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """One account of the timeline, up to and including `step`."""

    cost: float = 0.0
    game: Game | None = None  # after the step; its rulings are the step's
    number: int = 0  # how many games were played before this one
    step: Step | None = None
    parent: "Reading | None" = None
    before: Game | None = None  # the position in which the flick was played; None if it did not count
    guess: Event | None = None  # a call of this flick that the camera must have missed

    def chain(self) -> Iterator["Reading"]:
        """Its steps, the last first."""
        reading: Reading | None = self
        while reading and reading.step:
            yield reading
            reading = reading.parent


class _Position(NamedTuple):
    cost: float
    parent: Reading
    number: int
    game: Game


class Reader:
    """Keeps the readings after every step, so that a change costs only the steps from there on."""

    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self._steps: list[Step] = []
        self._readings = [[Reading()]]

    def read(self, steps: list[Step]) -> Reading:
        pairs = enumerate(zip(self._steps, steps, strict=False))
        kept = next((i for i, (old, new) in pairs if old is not new and old != new), min(len(self._steps), len(steps)))
        del self._steps[kept:], self._readings[kept + 1 :]
        for step in steps[kept:]:
            self._readings.append(_likeliest(list(self._follow(self._readings[-1], step))))
            self._steps.append(step)
        return self._readings[-1][0]

    def _follow(self, readings: list[Reading], step: Step) -> Iterator[Reading]:
        if isinstance(step, Order):
            yield from (self._obey(reading, step) for reading in readings)
        elif step.practice or not step.flick.happened:
            yield from (_ignore(reading, step, 0) for reading in readings)
        else:
            scene = scene_of(step, [one for one in self._steps[-8:] if isinstance(one, Shot)])
            limit = inf  # what costs more is hopeless already, and not worth working out
            for reading in readings:
                yield _ignore(reading, step, surprise.of_ignoring(reading.game, step, scene))
                for cost, parent, number, game in self._positions(reading, step, scene, limit - reading.cost):
                    cost += reading.cost + surprise.of_places(game, step.pawn, scene)
                    for played in self._count(Reading(cost, None, number, step, parent), game, step, limit - cost):
                        limit = min(limit, played.cost + Cost.HOPELESS)
                        yield played

    def _positions(self, reading: Reading, shot: Shot, scene: Scene, budget: float) -> Iterator[_Position]:
        """The positions in which a flick may have been played."""
        game, number = reading.game, reading.number
        if game is None or scene.opening or (game.over and scene.fresh):
            for cost, new in self._new_games(game, shot, scene):
                yield _Position(cost, reading, number + bool(game and game.over), new)
        if game is None or game.over:
            return
        game = replace(game, rulings=())
        taken_back = scene.put_back and reading.before is not None and _last_pawn(reading) in game.started
        for cost, cast in _castings(game, scene):
            yield _Position(cost + Cost.PUT_BACK * taken_back, reading, number, cast)
        if scene.fresh and shot.pawn in game.started | {game.catcher} and game.flicker:
            for cost, amended in _missed_endings(reading):
                if cost <= budget and amended.game and not amended.game.over:
                    for more, cast in _castings(replace(amended.game, rulings=()), scene):
                        yield _Position(cost + more, amended, number, cast)

    def _new_games(self, old: Game | None, shot: Shot, scene: Scene) -> Iterator[tuple[float, Game]]:
        terms = self.terms
        cost = 0.0 if old is None or old.over else Cost.FALSE_START if old.round == 1 else Cost.ABANDONED
        if terms.players:
            game = terms.game(terms.players)
            if scene.on_dot or not scene.seen or scene.waiting == scene.on_board == {game.catcher}:
                yield from ((cost + more, cast) for more, cast in _castings(game, scene))
            elif len(self._steps) < 2:
                yield Cost.JOINED_LATE, replace(game, started=frozenset(game.players), flicker=shot.pawn)
        elif scene.on_dot or len(scene.waiting) == len(scene.on_board) == 1:
            colours = sorted({*terms.colours, *shot.before} - {shot.pawn})
            for catcher in scene.waiting or set(colours) - scene.rolled:
                rest = [colour for colour in colours if colour != catcher]
                for count in range(MOST_PLAYERS - 1):
                    for others in permutations(rest, count):
                        for seat in range(min(count, 1) + 1):  # the first Runner's flick may have been missed
                            seats = (catcher, *others[:seat], shot.pawn, *others[seat:])
                            yield cost + Cost.NEW_GAME + Cost.SEAT * count, terms.game(seats)

    def _count(self, start: Reading, game: Game, shot: Shot, budget: float) -> Iterator[Reading]:
        """The readings in which a flick counts."""
        pawn, turn = shot.pawn, game.turn
        if pawn not in game.players or budget < 0:
            return
        if pawn == turn:
            yield from _play(start, game, shot, 0)
            return
        if self.terms.real_deck and not game.why_no_skate(pawn):
            yield from _play(start, game.rule(Guess.SKATE(who=pawn)).skate(pawn), shot, Cost.SKATE)
        skipped = _skipped(game, pawn)
        skipping = surprise.of_skipping(game, len(skipped))
        if min(skipping, Cost.OUT_OF_TURN) > budget:
            return
        noted = game.rule(Guess.OUT_OF_TURN(who=pawn, turn=turn))
        yield from _play(start, replace(noted, started=game.started | skipped), shot, skipping)
        for reading in _play(start, noted, shot, Cost.OUT_OF_TURN):
            after = reading.game
            if after and after.round == game.round and after.skater == pawn:  # or the turn stays where it was
                yield replace(reading, game=replace(after, flicker=turn))

    def _obey(self, reading: Reading, order: Order) -> Reading:
        game = reading.game or (self.terms.game(self.terms.players) if self.terms.players else None)
        if game is None or game.over:
            return _ignore(reading, order, Cost.DISOBEYING)
        game = replace(game, rulings=())
        match order.command:
            case EndRound():
                after = game.end_round()
            case Turn(player=player) if player in game.players:
                after = game.rule(Told.TURN(who=player)).give_turn(player)
            case Skate(player=player) if player in game.players:
                after = game.skate(player)
            case _:
                return _ignore(reading, order, Cost.DISOBEYING)
        return Reading(reading.cost, after, reading.number, order, reading, game)


def _likeliest(readings: list[Reading]) -> list[Reading]:
    kept: dict[object, Reading] = {}
    readings.sort(key=lambda reading: reading.cost)
    for reading in readings:
        if reading.cost > readings[0].cost + Cost.HOPELESS or len(kept) == MOST_READINGS:
            break
        g = reading.game
        position = g and (g.players, g.round, g.catcher, g.flicker, g.skater, g.started, g.fish, g.catches, g.draws)
        kept.setdefault((reading.number, reading.before is None, position), reading)
    return list(kept.values())


def _skipped(game: Game, pawn: str) -> set[str]:
    """Whose turns come before this pawn's."""
    return set(takewhile(lambda player: player != pawn, (game.players * 2)[game.players.index(game.turn) :]))


def _last_pawn(reading: Reading) -> str | None:
    return reading.step.pawn if isinstance(reading.step, Shot) else None


def _ignore(reading: Reading, step: Step, cost: float) -> Reading:
    game = reading.game and replace(reading.game, rulings=())
    return Reading(reading.cost + cost, game, reading.number, step, reading)


def _castings(game: Game, scene: Scene) -> Iterator[tuple[float, Game]]:
    """The position itself and, at the start of a round, the same with whoever waits in the kitchen as its Catcher."""
    yield 0, game
    if game.flicker is None:
        for other in sorted(scene.waiting & set(game.runners)):
            yield Cost.OTHER_CATCHER, game.make_catcher(other).rule(Guess.CATCHER(who=other))


def _flicked(game: Game, shot: Shot, guess: Event | None = None) -> Game:
    left_dot = shot.travel_mm is None or shot.travel_mm > OFF_DOT_MM
    return game.flick(Flick(shot.pawn, (*shot.events, guess) if guess else shot.events, left_dot))


def _play(start: Reading, game: Game, shot: Shot, cost: float) -> Iterator[Reading]:
    after = _flicked(game, shot)
    played = Reading(start.cost + cost, after, start.number, shot, start.parent, game)
    if not (after.ending and shot.finished):
        yield played
        return
    # The players may know better than to end the round here: they show it by playing on.
    if not game.ending or surprise.is_decisive(after):
        yield replace(played, game=after.end_round())
    if not shot.flick.added:
        held = after if game.ending else after.rule(Guess.PLAYED_ON())
        yield replace(played, cost=played.cost + surprise.of_playing_on(game, after), game=held)


def _missed_endings(reading: Reading) -> Iterator[tuple[float, Reading]]:
    """A pawn is back on the dot too early: the readings in which the last flick brought that about."""
    game, before, shot = reading.game, reading.before, reading.step
    if game is None:
        return
    if game.ending:
        yield 0, replace(reading, game=game.end_round())
        return
    yield Cost.UNEXPLAINED_ENDING, replace(reading, game=game.rule(Guess.RESET()).end_round())
    if before is None or not isinstance(shot, Shot) or shot.guess is False:
        return
    t = shot.calls[-1].event.t
    for runner in game.runners:
        passes = [Event(Kind.PASS, t, (runner,), sure=False, door=door) for door in game.fish_left(runner)]
        for guess in Event(Kind.COLLISION, t, (game.catcher, runner), sure=False), *passes:
            after = _flicked(before, shot, guess)
            if after.ending or (after.duel and after.catches != game.catches):
                after = after.end_round() if after.ending else after
                yield surprise.of_missing(guess, shot), replace(reading, game=after, guess=guess)
