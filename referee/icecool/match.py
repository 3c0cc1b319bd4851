"""A match of ICECOOL."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import dist

from calibration.table import Table
from referee.icecool import entries as e
from referee.icecool import view
from referee.icecool.admission import check, describe
from referee.icecool.doors import door_count, door_name, fish_doors
from referee.icecool.lines import lines_of
from referee.icecool.placing import placings
from referee.icecool.reading import Reader, Reading, Terms
from referee.icecool.timeline import Call, Shot, Timeline
from referee.match import Entry, Json, Line, Match
from rules.icecool import Deck, Event, Game, Kind
from rules.icecool.game import COLOURS
from rules.wording import Sentence

RECENT_FLICKS = 6
TOUCHING_MM = 21.0  # between centres


class IcecoolMatch(Match):
    entry_type = e.ENTRY
    setup: e.Setup
    _reader: Reader | None = None

    def see(self, events: Iterable[Event], table: Table | None = None) -> list[Line]:
        """Adds the camera's calls, and its table if that has changed."""
        entries: list[Entry] = [e.Measured(table=table)] if table and table is not self.table else []
        entries += [e.Seen(event=event) for event in events]
        return self.add(*entries) if entries else []

    @property
    def table(self) -> Table | None:
        return self.timeline.table

    def table_at(self, t: float) -> Table | None:
        """The table as it was last measured before the first flick from that time on."""
        shots = (step for step in self.timeline.steps if isinstance(step, Shot) and step.table)
        return next((shot.table for shot in reversed(list(shots)) if shot.t <= t), self._first_table)

    @property
    def t(self) -> float:
        return self.timeline.t

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(self.table.colours) if self.table else COLOURS

    @property
    def terms(self) -> Terms:
        players, tournament = self.setup.players or (), bool(self.setup.tournament)
        return Terms(players, self.colours, fish_doors(self.table), tournament, self.setup.deck != "virtual")

    @property
    def reading(self) -> Reading:
        """The likeliest."""
        if self._reader is None or self._reader.terms != self.terms:
            self._reader = Reader(self.terms)
        return self._reader.read(self.timeline.steps)

    @property
    def game(self) -> Game | None:
        """The position, with the cards' values where they are known. None until there are players."""
        reading, terms = self.reading, self.terms
        if reading.game is None:
            return terms.game(terms.players) if terms.players else None
        deck = self._decks.get(reading.number) if self._dealing else None
        shown = self._values.get(reading.number, {})
        return replace(reading.game, deck=deck and deck.deal(reading.game.draws), shown=shown)

    @property
    def over(self) -> bool:
        game = self.reading.game
        return game is not None and game.over

    @property
    def cards(self) -> dict[str, int] | None:
        """How many fish cards each player has drawn. None if no game was played."""
        game = self._played_out()
        return game.cards if game else None

    def summary(self) -> list[Sentence]:
        return view.summary(self._played_out(), [step.pawn for step in self.timeline.steps if isinstance(step, Shot)])

    def lines(self) -> Iterator[Line]:
        return (line for reading in self._readings() for line in lines_of(reading, self.table))

    def history(self, language: str = "en") -> list[Json]:
        return [view.flick_view(reading, self.table, language, self.names) for reading in self._readings()]

    def view(self, language: str = "en", seat: str | None = None) -> Json:
        game, table, names, practising = self.game, self.table, self.names, self.timeline.practice
        active = None if practising else game
        flicks = [view.flick_view(reading, table, language, names) for reading in self._readings(RECENT_FLICKS)]
        turn = active.turn if active and not active.over and self._seats_known(active) else None
        due = placings(self.timeline, self.reading, active)
        return self._common_view(language) | {
            "phase": "practice" if not active else "over" if active.over else "play" if active.flicker else "setup",
            "practice": practising,
            "deck": self.setup.deck or "real",
            "tournament": bool(self.setup.tournament),
            "seats_given": bool(self.setup.players),
            "colours": list(self.colours),
            "round": game and min(game.round, game.rounds),
            "rounds": game and game.rounds,
            "catcher": game.catcher if game and not game.over else None,
            "turn": turn,
            "prompt": view.prompt(active, practising, turn).say(language, names),
            "players": [view.player_view(game, one, language, names, seat) for one in game.players] if game else [],
            "winners": list(game.winners) if game else [],
            "doors": [
                {"door": door, "name": door_name(table, door).say(language), "fish": door in self.terms.fish_doors}
                for door in range(door_count(table))
            ],
            "placings": [view.placing_view(placing, table, language, names) for placing in due] if table else [],
            "questions": [line for flick in flicks[-1:] for line in flick["lines"] if line["question"]],
            "flicks": flicks,
        }

    @property
    def _dealing(self) -> bool:
        return self.setup.deck == "virtual" and not self.setup.tournament

    def _played_out(self) -> Game | None:
        """The game as it will stand when the last flick has come to rest."""
        game, shot = self.game if self.reading.game else None, self.timeline.shot()
        return game.end_round() if game and game.ending and shot and not shot.finished else game

    def _seats_known(self, game: Game) -> bool:
        """Until the Catcher has flicked, more Runners may be about to."""
        return bool(self.setup.players) or game.round > 1 or game.catcher in game.started or not game.skater

    def _readings(self, last: int | None = None) -> list[Reading]:
        return list(islice(self.reading.chain(), last))[::-1]

    def _latest_lines(self) -> list[Line]:
        return [line for reading in self._readings(3) for line in lines_of(reading, self.table)]

    def _describe(self, entry: Entry) -> Sentence:
        return describe(entry, self.table)

    def _admit(self, entry: Entry) -> list[Entry]:
        if isinstance(entry, e.Seen):
            return self._with_assumptions(entry)
        if entry.by_players:
            check(entry, self.timeline, self.game, self.colours)
        return [entry.model_copy(update={"game": self.reading.number}) if isinstance(entry, e.Values) else entry]

    def _with_assumptions(self, seen: e.Seen) -> list[Entry]:
        event = seen.event
        if self.timeline.lacks_flick(event):
            game = self.game
            pawn = game.turn if game and game.turn in event.pawns else event.pawn
            return [e.Assumed(event=Event(Kind.FLICK, event.t, (pawn,), event.called_at, sure=False)), seen]
        if event.kind != Kind.FLICK or event.at_mm is None or (game := self.reading.game) is None or game.over:
            return [seen]
        # A camera cannot tell whether pawns that start out touching touch in the flick.
        rivals = game.runners if event.pawn == game.catcher else (game.catcher,)
        spots = {pawn: spot.at_mm for pawn, spot in self.timeline.spots.items() if pawn in rivals and spot.at_mm}
        doubt = replace(event, kind=Kind.NEAR_MISS, of=Kind.COLLISION, sure=False, speed_mm_s=None, margin_mm=None)
        touching = {pawn: at_mm for pawn, at_mm in spots.items() if dist(at_mm, event.at_mm) <= TOUCHING_MM}
        doubts = [replace(doubt, pawns=(event.pawn, pawn), other_mm=at_mm) for pawn, at_mm in touching.items()]
        return [seen, *(e.Assumed(event=one) for one in doubts)]

    def _consequences(self) -> list[Entry]:
        reading = self.reading
        if not self._dealing or reading.game is None:
            return []
        old = self._decks.get(reading.number)
        deck = old or Deck.shuffled(secrets.randbits(128))
        dealt = deck.deal(reading.game.draws).dealt
        deals = [
            e.Deal(game=reading.number, card=c, draw=draw) for c, draw in dealt.items() if deck.dealt.get(c) != draw
        ]
        return [*deals] if old else [e.Shuffle(game=reading.number, values=deck.values), *deals]

    def _reset(self) -> None:
        self.timeline, self.setup = Timeline(), e.Setup()
        self._first_table: Table | None = None
        self._decks: dict[int, Deck] = {}  # these two by the number of the game
        self._values: dict[int, dict[str, tuple[int, ...]]] = {}

    def _fold(self, number: int, entry: Entry) -> None:
        timeline = self.timeline
        match entry:
            case e.Seen(event=event) | e.Assumed(event=event):
                timeline.see(Call(number, event, assumed=isinstance(entry, e.Assumed)))
            case e.Measured(table=table):
                timeline.table, self._first_table = table, self._first_table or table
            case e.Setup():
                self.setup = self.setup.changed_by(entry)
            case e.Practice(on=on):
                timeline.practice = on
            case e.Answer():
                timeline.answer(entry)
            case e.Add():
                timeline.add(number, entry)
            case e.Turn() | e.Skate() | e.EndRound():
                timeline.order(number, entry)
            case e.Values(game=game, player=player, values=values):
                self._values.setdefault(game, {})[player] = values
            case e.Shuffle(game=game, values=values):
                self._decks[game] = Deck(values)
            case e.Deal(game=game, card=card, draw=draw) if game in self._decks:
                self._decks[game] = replace(self._decks[game], dealt={**self._decks[game].dealt, card: draw})
