"""The score sheet: which cards were played in each round, as far as anyone has said."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.geier import Game, Round
from rules.geier.events import BIDS, PRIZE, PRIZES, Reveal
from rules.geier.game import ROUNDS


@dataclass(frozen=True, slots=True)
class Row:
    """One round."""

    t: float
    cards: Mapping[str, int] = field(default_factory=dict)  # by colour, and PRIZE; those not known are left out
    doubts: frozenset[str] = frozenset()  # the cards that are the camera's best guess
    seen: bool = False  # by the camera

    def missing(self, players: Sequence[str]) -> list[str]:
        return [whose for whose in (PRIZE, *players) if whose not in self.cards]


class Sheet:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.colours: dict[str, None] = {}  # that the camera has seen bid, in order
        self.t = 0.0

    def column(self, whose: str, but: int | None = None) -> list[int | None]:
        """One player's bids, or the prizes, round by round; `but` is a round to leave blank."""
        return [None if number == but else row.cards.get(whose) for number, row in enumerate(self.rows, 1)]

    def see(self, reveal: Reveal, players: Sequence[str]) -> None:
        """Adds a round, or completes the one that the players have begun to tap in."""
        self.t = max(self.t, reveal.t)
        self.colours |= dict.fromkeys(reveal.bids)
        read = {whose: value for whose, value in {PRIZE: reveal.prize, **reveal.bids}.items() if value is not None}
        tapped = self.rows[-1] if self.rows and not self.rows[-1].seen else None
        if tapped and (tapped.missing(players) or 2 * len(tapped.cards.items() & read.items()) > len(read)):
            entered = self.rows.pop().cards
        elif len(self.rows) < ROUNDS:
            entered = {}
        else:
            return
        new = {whose: value for whose, value in read.items() if value in self._unused(whose) and whose not in entered}
        self.rows.append(Row(reveal.t, {**new, **entered}, frozenset(reveal.doubts) & new.keys(), seen=True))

    def enter(self, number: int, whose: str, value: int | None) -> None:
        if number == len(self.rows) + 1:
            self.insert(number)
        if number <= len(self.rows) and value not in {*self.column(whose, but=number)} - {None}:
            row = self.rows[number - 1]
            cards = {other: old for other, old in row.cards.items() if other != whose}
            cards |= {} if value is None else {whose: value}
            self.rows[number - 1] = replace(row, cards=cards, doubts=row.doubts - {whose})

    def insert(self, number: int) -> None:
        if len(self.rows) < ROUNDS:
            self.rows.insert(number - 1, Row(self.rows[number - 1].t if number <= len(self.rows) else self.t))

    def drop(self, number: int) -> None:
        del self.rows[number - 1 : number]

    def deduced(self, players: Sequence[str]) -> list[Row]:
        """The rows, in which a card that the camera missed is the only one left over at the end."""
        rows = list(self.rows)
        for index, row in enumerate(rows if len(rows) == ROUNDS else ()):
            unused = {whose: self._unused(whose) for whose in row.missing(players) if row.seen}
            last_ones = {whose: values.pop() for whose, values in unused.items() if len(values) == 1}
            rows[index] = replace(row, cards={**row.cards, **last_ones})
        return rows

    def _unused(self, whose: str) -> set[int]:
        return {value for value in (PRIZES if whose == PRIZE else BIDS) if value not in self.column(whose)}


def positions(rows: Sequence[Row], players: Sequence[str]) -> Iterator[Game | None]:
    """The game after each row. One that lacks a card gives None, and the next rounds are ruled without it."""
    game = Game(tuple(players))
    for row in rows:
        if row.missing(players):
            game = replace(game, pot=())  # most likely somebody took it
            yield None
        else:
            game = game.play(Round(row.cards[PRIZE], {player: row.cards[player] for player in players}))
            yield game
