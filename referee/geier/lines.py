"""The play-by-play: each round with its ruling, and the result."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from referee.geier.phrases import Told
from referee.geier.sheet import Row
from referee.match import Json
from rules.game import result_of
from rules.geier import Game
from rules.geier.events import PRIZE
from rules.wording import Names, Sentence


def card_name(whose: str) -> Sentence:
    return Told.THE_PRIZE() if whose == PRIZE else Told.THE_BID(who=whose)


def card_names(cards: Iterable[str]) -> tuple[Sentence, ...]:
    return tuple(map(card_name, cards))


def result(game: Game) -> tuple[Sentence, ...]:
    return (*game.passed_over, result_of(game))


@dataclass(frozen=True, slots=True)
class Line:
    t: float
    rulings: tuple[Sentence, ...]
    opening: Sentence | None = None  # these two are printed, not spoken
    doubt: Sentence | None = None
    sure: bool = True

    def show(self, language: str, names: Names) -> Json:
        said = "; ".join(ruling.say(language, names) for ruling in self.rulings)
        opening, doubt = (part.say(language, names) if part else "" for part in (self.opening, self.doubt))
        return {"t": self.t, "text": opening + said + doubt, "speech": said, "sure": self.sure}


def line_of(number: int, row: Row, players: Sequence[str], game: Game | None) -> Line:
    """`game` is the position after the round, if all its cards are known."""
    if game is None:
        return Line(row.t, (Told.UNKNOWN(round=number, cards=card_names(row.missing(players))),), sure=False)
    bids = tuple(Told.BID(who=player, bid=row.cards[player]) for player in players)
    doubt = Told.UNSURE(cards=card_names(sorted(row.doubts))) if row.doubts else None
    return Line(row.t, game.rulings, Told.ROUND(round=number, prize=row.cards[PRIZE], bids=bids), doubt, not doubt)
