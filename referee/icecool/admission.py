"""Which of the players' entries make sense, and what each is called on the undo button."""

from collections.abc import Collection

from calibration.table import Table
from referee import match
from referee.icecool import entries as e
from referee.icecool.doors import door_count, door_name
from referee.icecool.phrases import Called, Entered, Refusal, Told
from referee.icecool.timeline import Timeline
from rules import players as seating
from rules.errors import RuleError
from rules.icecool import Game, Show, Skate
from rules.icecool.game import MOST_PLAYERS
from rules.wording import Sentence


def check(entry: match.Entry, timeline: Timeline, game: Game | None, colours: Collection[str]) -> None:
    """Raises RuleError, with the reason, for one that does not."""
    match entry:
        case e.Setup(players=players) if players:
            seating.check_colours(players, colours if timeline.table else players)
            seating.check_seats(players, MOST_PLAYERS)
        case e.Answer(call=call) if timeline.shot(abs(call)) is None:
            raise RuleError(Refusal.NO_CALL())
        case e.Add():
            _check_call(entry, timeline, game, colours)
        case e.Turn(player=player):
            seating.check_playing(player, _running(game).players)
        case e.EndRound():
            _running(game)
        case e.Skate(player=player):
            _running(game).play(Skate(player))
        case e.Values(player=player, values=values):
            _seated(game).play(Show(player, values))


def describe(entry: match.Entry, table: Table | None) -> Sentence:
    match entry:
        case e.Add(kind=kind, pawns=pawns, door=door):
            return Called[kind.upper()](who=pawns[0], other=pawns[-1], door=door_name(table, door))
        case e.Turn(player=player):
            return Told.TURN(who=player)
        case e.Skate(player=player) | e.Values(player=player):
            return Entered[entry.type.upper()](who=player)
        case e.Practice() | e.Answer() | e.EndRound():
            return Entered[entry.type.upper()]()
    return match.Entered.SETUP()


def _seated(game: Game | None) -> Game:
    if game is None:
        raise RuleError(match.Refusal.NO_PLAYERS())
    return game


def _running(game: Game | None) -> Game:
    if _seated(game).over:
        raise RuleError(seating.Refusal.OVER())
    return _seated(game)


def _check_call(add: e.Add, timeline: Timeline, game: Game | None, colours: Collection[str]) -> None:
    if len(add.pawns) != (2 if add.kind == "collision" else 1):
        raise RuleError(Refusal.PAWNS())
    seating.check_colours(add.pawns, {*colours, *(game.players if game else ())})
    needs_door = add.kind in ("pass", "stuck")
    if (needs_door or add.door is not None) and add.door not in range(door_count(timeline.table)):
        raise RuleError(Refusal.NO_DOOR())
    if (add.kind != "flick" or add.flick is not None) and timeline.shot(add.flick) is None:
        raise RuleError(Refusal.NO_FLICK())
    if add.kind == "flick" and add.flick is None and not timeline.practice:
        seating.check_playing(add.pawns[0], _running(game).players)
