"""A game of Hol's der Geier."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from rules import players as seating
from rules.errors import RuleError
from rules.game import Ruling
from rules.geier.events import BIDS, COLOURS, PRIZE, PRIZES
from rules.geier.reasons import Reason, Refusal

ROUNDS = len(PRIZES)


@dataclass(frozen=True, slots=True)
class Round:
    """The move of this game: a prize is turned up and everyone bids."""

    prize: int
    bids: Mapping[str, int]

    @property
    def cards(self) -> dict[str, int]:
        return {PRIZE: self.prize, **self.bids}


@dataclass(frozen=True, slots=True)
class Outcome:
    round: Round
    pot: tuple[int, ...]  # the prizes at stake, the new one last
    cancelled: tuple[str, ...]
    taker: str | None


def check_card(whose: str, value: int, earlier: Sequence[int | None]) -> None:
    """Refuses a bid, or with PRIZE a prize, that does not exist or is among those of the other rounds."""
    prize = whose == PRIZE
    if value not in (PRIZES if prize else BIDS):
        raise RuleError((Refusal.NO_SUCH_PRIZE if prize else Refusal.NO_SUCH_BID)(who=whose, value=value))
    if value in earlier:
        used = Refusal.PRIZE_USED if prize else Refusal.BID_USED
        raise RuleError(used(who=whose, value=value, round=earlier.index(value) + 1))


@dataclass(frozen=True, slots=True)
class Game:
    players: tuple[str, ...]
    outcomes: tuple[Outcome, ...] = ()
    pot: tuple[int, ...] = ()  # the prizes carried over
    rulings: tuple[Ruling, ...] = ()

    def __post_init__(self) -> None:
        seating.check_colours(self.players, COLOURS)
        seating.check_seats(self.players, len(COLOURS))

    @property
    def over(self) -> bool:
        return len(self.outcomes) == ROUNDS

    def won(self, player: str) -> tuple[int, ...]:
        return tuple(prize for outcome in self.outcomes if outcome.taker == player for prize in outcome.pot)

    @property
    def scores(self) -> dict[str, int]:
        return {player: sum(self.won(player)) for player in self.players}

    @property
    def winners(self) -> tuple[str, ...]:
        """The highest total that nobody shares. Nobody, in a draw."""
        alone = [group for group in _grouped(self.scores).values() if len(group) == 1]
        return alone[0] if self.over and alone else ()

    @property
    def passed_over(self) -> tuple[Ruling, ...]:
        """Why those with more than the winner have not won."""
        groups = list(_grouped(self.scores).items())
        ahead = groups[: next((place for place, (_, group) in enumerate(groups) if len(group) == 1), None)]
        return tuple(Reason.PASSED_OVER(who=group, score=score) for score, group in ahead if self.over)

    def play(self, move: Round) -> Self:
        self._check(move)
        pot = (*self.pot, move.prize)
        groups = _grouped(move.bids)
        ties = {bid: group for bid, group in groups.items() if len(group) > 1}
        left = [bid for bid in groups if bid not in ties]
        if left:
            bid, reason = (max(left), Reason.HIGHEST) if sum(pot) >= 0 else (min(left), Reason.LOWEST)
            taker: str | None = groups[bid][0]
            ruling = reason(who=taker, bid=bid, pot=sum(pot))
        else:
            taker, ruling = None, (Reason.LOST if len(self.outcomes) == ROUNDS - 1 else Reason.CARRIED)(pot=sum(pot))
        outcome = Outcome(move, pot, tuple(player for group in ties.values() for player in group), taker)
        rulings = *(Reason.CANCEL(who=group, bid=bid) for bid, group in ties.items()), ruling
        return replace(self, outcomes=(*self.outcomes, outcome), pot=() if taker else pot, rulings=rulings)

    def _check(self, move: Round) -> None:
        if self.over:
            raise RuleError(seating.Refusal.OVER())
        for player in (*self.players, *move.bids):
            seating.check_playing(player, self.players)
            if player not in move.bids:
                raise RuleError(Refusal.NO_BID(who=player))
        for whose, value in move.cards.items():
            check_card(whose, value, [outcome.round.cards[whose] for outcome in self.outcomes])


def _grouped(numbers: Mapping[str, int]) -> dict[int, tuple[str, ...]]:
    """Who has each number, the highest first."""
    groups: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for player, number in sorted(numbers.items(), key=lambda pair: -pair[1]):
        groups[number] += (player,)
    return dict(groups)
