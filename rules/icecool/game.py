"""A game of ICECOOL."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rules import players as seating
from rules.errors import RuleError
from rules.game import Ruling
from rules.icecool.deck import FISH_CARDS, SKATE, Deck, Draw
from rules.icecool.events import Event, Kind
from rules.icecool.moves import Flick, Move, Show, Skate
from rules.icecool.reasons import Reason, Refusal

COLOURS = ("red", "yellow", "green", "blue")  # of the pawns in the box
FISH_DOORS = (1, 2, 6)  # of the standard school
MOST_PLAYERS = 4


@dataclass(frozen=True, slots=True)
class Game:
    """A position. `play` enforces the rules; the other verbs are its steps, for a referee who must follow the table."""

    players: tuple[str, ...]  # clockwise, the first Catcher first
    fish_doors: tuple[int, ...] = FISH_DOORS
    tournament: bool = False
    deck: Deck | None = None  # None: the players' real deck, whose cards the referee only counts

    round: int = 1
    catcher_seat: int = 0
    flicker: str | None = None  # whose turn it is, once the round has begun
    skater: str | None = None  # whose turn has just ended in a way that allows skates
    started: frozenset[str] = frozenset()  # whose pawn has left its starting place in this round
    fish: frozenset[tuple[str, int]] = frozenset()  # taken in this round: by whom, from which door
    catches: tuple[str, ...] = ()  # who was caught in this round
    draws: tuple[Draw, ...] = ()
    skates: tuple[str, ...] = ()  # who showed each pair
    shown: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    rulings: tuple[Ruling, ...] = ()

    def __post_init__(self) -> None:
        seating.check_seats(self.players, MOST_PLAYERS)

    @property
    def duel(self) -> bool:
        return len(self.players) == 2

    @property
    def rounds(self) -> int:
        return 4 if self.duel else len(self.players)

    @property
    def over(self) -> bool:
        return self.round > self.rounds

    @property
    def catcher(self) -> str:
        return self.players[self.catcher_seat]

    @property
    def runners(self) -> tuple[str, ...]:
        """In the order in which they play."""
        return self.players[self.catcher_seat + 1 :] + self.players[: self.catcher_seat]

    @property
    def turn(self) -> str:
        return self.flicker or self.left_of(self.catcher)

    def left_of(self, player: str) -> str:
        return self.players[(self.players.index(player) + 1) % len(self.players)]

    def fish_left(self, player: str) -> tuple[int, ...]:
        """The doors on which this player's fish still hang."""
        return tuple(door for door in self.fish_doors if player != self.catcher and (player, door) not in self.fish)

    def ids(self, player: str) -> tuple[str, ...]:
        """Whose ID cards this player holds."""
        if player == self.catcher:
            return (player, *dict.fromkeys(self.catches))
        return () if player in self.catches else (player,)

    @property
    def cards(self) -> dict[str, int]:
        """How many fish cards each player has drawn."""
        return {player: sum(draw.player == player for draw in self.draws) for player in self.players}

    def hand(self, player: str) -> tuple[int, ...] | None:
        """The values of a player's cards, if the referee knows them."""
        draws = [draw for draw in self.draws if draw.player == player]
        if self.tournament:
            return (1,) * len(draws)
        if self.deck:
            return self.deck.hand(draws)
        shown = self.shown.get(player, ())
        return shown if len(shown) == len(draws) else None

    @property
    def scores(self) -> dict[str, int | None]:
        return {player: None if (hand := self.hand(player)) is None else sum(hand) for player in self.players}

    @property
    def winners(self) -> tuple[str, ...]:
        """Highest sum; then most cards; then shared."""
        ranks = {player: (score, self.cards[player]) for player, score in self.scores.items() if score is not None}
        if not self.over or len(ranks) < len(self.players):
            return ()
        return tuple(player for player in self.players if ranks[player] == max(ranks.values()))

    @property
    def ending(self) -> Ruling | None:
        """Why this round must end, if it must."""
        for runner in self.runners:
            if self.fish_doors and not self.fish_left(runner):
                return Reason.ALL_FISH(who=runner, round=self.round)
        if self.duel:
            return Reason.CAUGHT_TWICE(round=self.round) if len(self.catches) > 1 else None
        if len(self.catches) == len(self.runners):
            return Reason.ALL_CAUGHT(catcher=self.catcher, round=self.round)
        return None

    def why_no_skate(self, player: str) -> Ruling | None:
        if self.tournament:
            return Refusal.NO_SKATES_IN_TOURNAMENT()
        if player != self.skater:
            return Refusal.NOT_END_OF_TURN(who=player)
        hand = self.hand(player)
        ones = self.cards[player] if hand is None else hand.count(SKATE)  # any unseen card may be a 1
        return Refusal.NO_SKATES(who=player) if ones < 2 * (self.skates.count(player) + 1) else None

    def play(self, move: Move) -> Self:
        game = replace(self, rulings=())
        seating.check_playing(move.pawn if isinstance(move, Flick) else move.player, self.players)
        match move:
            case Show():
                return game._show(move)
            case _ if self.over:
                raise RuleError(seating.Refusal.OVER())
            case Skate(player):
                if refusal := self.why_no_skate(player):
                    raise RuleError(refusal)
                return game.skate(player)
            case Flick(pawn):
                if pawn != self.turn:
                    raise RuleError(Refusal.NOT_YOUR_TURN(who=pawn, turn=self.turn))
                game = game.flick(move)
                return game.end_round() if game.ending else game

    def flick(self, flick: Flick) -> Self:
        """Applies a flick, whoever's turn it is, and passes the turn on. It does not end the round."""
        game, pawn = self, flick.pawn
        for event in flick.events:
            if all(colour in self.players for colour in event.pawns):
                game = game._apply(event, caught_in_this_flick=game.catches != self.catches)
        if game.duel and game.catches != self.catches and not game.ending:
            runner = game.runners[0]
            started = (game.started | {pawn}) - {runner}
            return game.rule(Reason.RESTART(who=runner), flicker=runner, skater=None, started=started)
        went_out = any(event.kind == Kind.OUT and event.pawn == pawn for event in flick.events)
        if pawn != self.catcher and pawn not in self.started and (went_out or not flick.left_dot) and not game.ending:
            return game.rule(Reason.FLICK_AGAIN(who=pawn), flicker=pawn, skater=None)
        return replace(game, flicker=self.left_of(pawn), skater=pawn, started=game.started | {pawn})

    def skate(self, player: str) -> Self:
        return self.rule(Reason.SKATE(who=player), flicker=player, skater=None, skates=(*self.skates, player))

    def give_turn(self, player: str) -> Self:
        return replace(self, flicker=player, skater=None)

    def make_catcher(self, player: str) -> Self:
        return replace(self, catcher_seat=self.players.index(player))

    def end_round(self) -> Self:
        """Everyone draws a card for each ID that they hold, the Catcher first, and the role moves on."""
        game = self.rule(self.ending or Reason.ROUND_OVER(round=self.round))
        for player in (self.catcher, *self.runners):
            earned = [Draw(player, self.round, "id", nth) for nth in range(len(self.ids(player)))]
            if count := min(len(earned), game._cards_left):
                game = game.rule((Reason.BONUSES if count > 1 else Reason.BONUS)(who=player, count=count))
            game = game._draw(earned)
        game = replace(game.make_catcher(self.runners[0]), round=self.round + 1, flicker=None, skater=None)
        ruling = Reason.GAME_OVER() if game.over else Reason.NEW_CATCHER(who=game.catcher, round=game.round)
        return game.rule(ruling, started=frozenset(), fish=frozenset(), catches=())

    def rule(self, ruling: Ruling, **changes: Any) -> Self:
        return replace(self, rulings=(*self.rulings, ruling), **changes)

    def _apply(self, event: Event, caught_in_this_flick: bool) -> Self:
        who = event.pawn
        match event.kind:
            case Kind.PASS if who != self.catcher and event.door in self.fish_doors:
                if (who, event.door) in self.fish:
                    return self.rule(Reason.FISH_GONE(who=who, call=event))
                game = self.rule(Reason.FISH(who=who, call=event), fish=self.fish | {(who, event.door)})
                return game._draw([Draw(who, self.round, "fish", event.door)])
            case Kind.COLLISION if self.catcher in event.pawns:
                (runner,) = set(event.pawns) - {self.catcher}
                facts = {"catcher": self.catcher, "who": runner, "call": event}
                if runner not in self.catches:
                    return self.rule(Reason.CATCH(**facts), catches=(*self.catches, runner))
                if self.duel and not caught_in_this_flick:
                    return self.rule(Reason.SECOND_CATCH(**facts), catches=(*self.catches, runner))
                return self.rule(Reason.CAUGHT_BEFORE(**facts))
            case Kind.STUCK:
                return self.rule(
                    (Reason.STUCK if len(event.sides) == 1 else Reason.STUCK_BOTH_SIDES)(who=who, call=event)
                )
            case Kind.OUT:
                return self.rule(Reason.OUT(who=who, call=event))
        return self

    @property
    def _cards_left(self) -> int:
        return len(self.deck.values if self.deck else FISH_CARDS) - len(self.draws)

    def _draw(self, earned: list[Draw]) -> Self:
        draws = (*self.draws, *earned[: self._cards_left])
        game = replace(self, draws=draws, deck=self.deck and self.deck.deal(draws))
        return game.rule(Reason.EMPTY_DECK(who=earned[0].player)) if len(earned) > self._cards_left else game

    def _show(self, show: Show) -> Self:
        if self.deck:
            raise RuleError(Refusal.CARDS_KNOWN())
        if len(show.values) != self.cards[show.player]:
            raise RuleError(Refusal.CARD_COUNT(who=show.player, drawn=self.cards[show.player], count=len(show.values)))
        for value in show.values:
            if value not in FISH_CARDS:
                raise RuleError(Refusal.CARD_VALUE(value=value))
        return replace(self, shown={**self.shown, show.player: show.values})
