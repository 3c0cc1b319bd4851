"""A match as pages get it."""

from calibration.table import Table
from referee.icecool.lines import lines_of
from referee.icecool.phrases import Placed, Score, Told
from referee.icecool.placing import Placing
from referee.icecool.reading import Reading
from referee.icecool.timeline import Shot
from referee.match import Json
from rules.game import result_of
from rules.icecool import Game
from rules.icecool.game import MOST_PLAYERS
from rules.wording import Names, Sentence, name_of


def prompt(game: Game | None, practising: bool, turn: str | None) -> Sentence:
    """What the players should do now."""
    if game is None:
        return Told.PRACTICE() if practising else Told.HOW_TO_START()
    if game.over:
        return result_of(game) if game.winners else Told.COUNT_CARDS()
    if game.flicker is None:
        return Told.SET_UP(round=game.round, runners=game.runners, catcher=game.catcher, who=game.turn)
    return Told.TURN(who=turn) if turn else Told.NEXT_PLAYER()


def _possible_seats(flicked: list[str]) -> list[Sentence]:
    """Flicks in strict turn give the seats away, but not the Catcher, on whom every card depends."""
    order = list(dict.fromkeys(flicked))
    lap = len(order)
    if not 1 < lap <= MOST_PLAYERS or len(flicked) == lap or flicked[lap:] != flicked[:-lap]:
        return []
    return [Score.IN_TURN(who=order[0], seats=",".join(order))]


def summary(game: Game | None, flicked: list[str]) -> list[Sentence]:
    """`flicked` is the pawn of each flick."""
    if game is None:
        return [Score.NO_GAME(flicks=len(flicked)), *_possible_seats(flicked)]
    rows = [
        Score.CARDS(who=player, cards=game.cards[player])
        if score is None or not game.over
        else Score.POINTS(who=player, cards=game.cards[player], score=score)
        for player, score in game.scores.items()
    ]
    if game.over:
        return [Score.FINAL(), *rows, prompt(game, False, None)]
    if game.flicker is None and game.round > 1:
        return [Score.AFTER_ROUND(round=game.round - 1, rounds=game.rounds), *rows]
    return [Score.IN_ROUND(round=game.round, rounds=game.rounds), *rows]


def player_view(game: Game, player: str, language: str, names: Names, seat: str | None) -> Json:
    visible = game.deck is None or game.over or player == seat
    hand = game.hand(player) if visible else None
    # A Skate button for anyone else would give away a hidden pair of 1s.
    could_skate = player == game.skater and game.cards[player] >= 2 * game.skates.count(player) + 2
    return {
        "colour": player,
        "name": name_of(player, language, names),
        "catcher": player == game.catcher and not game.over,
        "fish": [door for door in game.fish_doors if (player, door) in game.fish],
        "fish_left": [] if game.over else list(game.fish_left(player)),
        "ids": list(game.ids(player)),
        "cards": game.cards[player],
        "skates": game.skates.count(player),
        "can_skate": game.why_no_skate(player) is None if visible else could_skate,
        "hand": None if hand is None else list(hand),
        "score": None if hand is None else sum(hand),
    }


def placing_view(placing: Placing, table: Table, language: str, names: Names) -> Json:
    return {
        "pawn": placing.pawn,
        "why": placing.why.name.lower(),
        "to_mm": [list(place) for place in placing.to_mm],
        "to_px": table.camera.to_px(placing.to_mm).tolist(),
        "done": placing.done,
        "text": (Placed.DONE if placing.done else placing.why)(who=placing.pawn).say(language, names),
    }


def flick_view(reading: Reading, table: Table | None, language: str, names: Names) -> Json:
    step, before = reading.step, reading.before
    assert step is not None
    shot = step if isinstance(step, Shot) else None
    return {
        "id": step.id,
        "t": step.t,
        "pawn": shot and shot.pawn,
        "game": reading.number,
        "round": before and before.round,
        "catcher": before and before.catcher,
        "counts": before is not None,
        "cards": reading.game and reading.game.cards,
        "speed_mm_s": shot and shot.flick.event.speed_mm_s,
        "paths": {call.event.pawn: call.event.path for call in shot.calls if call.event.path} if shot else {},
        "before": {pawn: spot.at_mm for pawn, spot in shot.before.items() if spot.at_mm} if shot else {},
        "lines": [line.show(language, names) for line in lines_of(reading, table)],
    }
