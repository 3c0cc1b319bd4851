"""A match of Hol's der Geier."""

from collections.abc import Iterable, Iterator

from referee import match
from referee.geier import entries as e
from referee.geier import lines
from referee.geier.phrases import Entered, Refusal, Score, Told
from referee.geier.sheet import Row, Sheet, positions
from referee.match import Entry, Json, Line, Match, Seating
from rules.errors import RuleError
from rules.geier import Game
from rules.geier.events import COLOURS, PRIZE, Reveal
from rules.geier.game import ROUNDS, check_card
from rules.players import check_playing
from rules.wording import Sentence, name_of

Played = tuple[int, Row, Game | None]  # a round's number, its cards, and the game after it if they are all known


class GeierMatch(Match):
    entry_type = e.ENTRY

    def see(self, reveals: Iterable[Reveal]) -> list[Line]:
        entries = [e.Seen(reveal=reveal) for reveal in reveals]
        return self.add(*entries) if entries else []

    @property
    def t(self) -> float:
        return self._sheet.t

    @property
    def players(self) -> tuple[str, ...]:
        seen = tuple(colour for colour in self._sheet.colours if colour in COLOURS)
        return self.setup.players or (seen if len(seen) > 1 else ())

    @property
    def game(self) -> Game | None:
        """The position after the last round whose cards are all known."""
        games = [game for _, _, game in self._played() if game]
        return games[-1] if games else Game(self.players) if self.players else None

    @property
    def over(self) -> bool:
        game = self.game
        return game is not None and game.over

    @property
    def reveals(self) -> list[Reveal]:
        """The rounds that are behind us, as corrected: what the camera may rely on."""
        return [
            Reveal(
                row.cards.get(PRIZE), {player: row.cards.get(player) for player in self.players}, (*row.doubts,), row.t
            )
            for _, row, _ in self._behind_us()
        ]

    def lines(self) -> Iterator[Line]:
        played = self._behind_us()
        yield from (lines.line_of(number, row, self.players, game) for number, row, game in played)

    def summary(self) -> list[Sentence]:
        game = self.game
        if game is None or not game.outcomes:
            return [Score.NO_GAME()]
        rows = [Score.POINTS(who=player, score=score) for player, score in game.scores.items()]
        if game.over:
            return [Score.FINAL(), *rows, *lines.result(game)]
        return [Score.SO_FAR(rounds=len(game.outcomes)), *rows]

    def rounds(self, language: str = "en") -> list[Json]:
        """Every round, with all that the players are meant to remember for themselves."""
        return [self._round_view(played, language) for played in self._behind_us()]

    def history(self, language: str = "en") -> list[Json]:
        return self.rounds(language) if self.over else []

    def view(self, language: str = "en", seat: str | None = None) -> Json:
        """Until the end it holds what lies face up on the table, and for a seat that player's own prizes."""
        game, names, behind, over = self.game, self.names, self._behind_us(), self.over
        in_hand = self._played()[len(behind) :]
        last = behind[-1] if behind else None
        return self._common_view(language) | {
            "phase": "over" if over else "play" if game else "setup",
            "colours": list(COLOURS),
            "round": min(len(behind) + 1, ROUNDS),
            "rounds": ROUNDS,
            "played": len(behind),
            "prompt": "; ".join(sentence.say(language, names) for sentence in self._prompt()),
            "players": [
                {
                    "colour": player,
                    "name": name_of(player, language, names),
                    "prizes": len(game.won(player)),
                    "score": game.scores[player] if over else None,
                }
                for player in self.players
                if game
            ],
            "own_prizes": list(game.won(seat)) if game and seat else [],
            "carried": list(last[2].pot) if last and last[2] and not over else [],
            "in_hand": dict(in_hand[0][1].cards) if in_hand else {},
            "last": last and self._round_view(last, language, with_scores=over),
            "questions": list(self._questions(language)),
            "winners": list(game.winners) if game else [],
            "history": self.history(language),
        }

    def _played(self) -> list[Played]:
        if not self.players:
            return []
        rows = self._sheet.deduced(self.players)
        return list(zip(range(1, ROUNDS + 1), rows, positions(rows, self.players), strict=False))

    def _behind_us(self) -> list[Played]:
        """Without the round that is still being tapped in."""
        played = self._played()
        return played[:-1] if played and not played[-1][1].seen and played[-1][2] is None else played

    def _round_view(self, played: Played, language: str, with_scores: bool = True) -> Json:
        number, row, game = played
        outcome = game.outcomes[-1] if game else None
        return {
            "round": number,
            "prize": row.cards.get(PRIZE),
            "bids": {player: row.cards.get(player) for player in self.players},
            "pot": list(outcome.pot) if outcome else None,
            "cancelled": list(outcome.cancelled) if outcome else [],
            "taker": outcome and outcome.taker,
            "scores": game.scores if game and with_scores else None,
            **lines.line_of(number, row, self.players, game).show(language, self.names),
        }

    def _questions(self, language: str) -> Iterator[Json]:
        """A best guess stands once the players play on, but a card that nobody has named stays asked."""
        behind = self._behind_us()
        for number, row, _ in behind:
            doubts = sorted(row.doubts & {PRIZE, *self.players}) if number == len(self._sheet.rows) else []
            for whose in (*row.missing(self.players), *doubts):
                guess = row.cards.get(whose)
                asked = (Told.WHICH if guess is None else Told.IS_IT)(
                    card=lines.card_name(whose), round=number, value=guess
                )
                yield {"round": number, "whose": whose, "guess": guess, "text": asked.say(language, self.names)}

    def _prompt(self) -> tuple[Sentence, ...]:
        game, played = self.game, self._played()
        if game is None:
            return (Told.WHO_PLAYS(),)
        if game.over:
            return lines.result(game)
        lacking = [(number, row) for number, row, after in played if after is None]
        if lacking and (len(played) == ROUNDS or len(played) > len(self._behind_us())):
            number, row = lacking[-1]
            return (Told.WAITING(round=number, cards=lines.card_names(row.missing(self.players))),)
        return (Told.NEXT_ROUND(round=len(played) + 1),)

    def _latest_lines(self) -> list[Line]:
        game = self.game
        return [*self.lines(), *([lines.Line(self.t, lines.result(game))] if game and game.over else [])]

    def _new_lines(self, said: list[Line]) -> list[Line]:
        """A corrected round that lies covered is not read out."""
        return [line for line in self._latest_lines()[-1 - self.over :] if line not in said]

    def _describe(self, entry: Entry) -> Sentence:
        match entry:
            case e.Enter(round=number, whose=whose):
                return Entered.CARD(card=lines.card_name(whose), round=number)
            case e.Insert(round=number) | e.Drop(round=number):
                return Entered[entry.type.upper()](round=number)
        return match.Entered.SETUP()

    def _admit(self, entry: Entry) -> list[Entry]:
        rounds = len(self._sheet.rows)
        match entry:
            case Seating(players=players) if players:
                Game(players)
            case e.Enter() | e.Insert() if not self.players:
                raise RuleError(match.Refusal.NO_PLAYERS())
            case e.Enter() | e.Insert() | e.Drop() if entry.round > rounds + (not isinstance(entry, e.Drop)):
                raise RuleError(Refusal.NO_ROUND(round=entry.round))
            case e.Insert() if rounds == ROUNDS:
                raise RuleError(Refusal.FULL())
            case e.Enter(round=number, whose=whose, value=value):
                check_playing(whose, (PRIZE, *self.players))
                if value is not None:
                    check_card(whose, value, self._sheet.column(whose, but=number))
        return [entry]

    def _reset(self) -> None:
        self._sheet, self.setup = Sheet(), Seating()

    def _fold(self, number: int, entry: Entry) -> None:
        match entry:
            case Seating():
                self.setup = self.setup.changed_by(entry)
            case e.Seen(reveal=reveal):
                self._sheet.see(reveal, self.players)
            case e.Enter():
                self._sheet.enter(entry.round, entry.whose, entry.value)
            case e.Insert():
                self._sheet.insert(entry.round)
            case e.Drop():
                self._sheet.drop(entry.round)
