"""How unlikely each thing is that a reading may have to assume. One unit makes it about three times rarer."""

from referee.icecool.scene import Scene
from referee.icecool.timeline import Shot
from rules.icecool import Event, Game, Kind, Reason

NUDGE_MM = 30.0


class Cost:
    HABIT = 0.3  # a practice flick that goes as practice usually does
    PRACTICE = 1.5
    NEW_GAME = 1.0
    SEAT = 0.1  # for each player not yet seen
    WAIVED = 2.0
    JOINED_LATE = 4.0  # the recording began in the middle of a round
    SKATE = 2.0
    PLAYING_ON = 3.0
    SKIPPED = 3.5
    OUT_OF_TURN = 4.0
    MISPLACED = 3.0  # a pawn does not start the round where it should
    OTHER_CATCHER = 4.0
    PUT_BACK = 5.0  # the players took back a flick that the reading counts
    MISSED_CALL = 5.0
    BACK_ON_DOT = 6.0
    ACCIDENT = 6.0
    UNEXPLAINED_ENDING = 7.0
    IGNORED_OPENING = 8.0
    FALSE_START = 9.0
    HOPELESS = 12.0  # behind the likeliest
    ABANDONED = 14.0
    DISOBEYING = 30.0  # the players


def of_ignoring(game: Game | None, shot: Shot, scene: Scene) -> float:
    """That a flick counts for nothing."""
    in_round = game is not None and not game.over and game.flicker is not None
    if shot.flick.added or (shot.flick.answer and in_round):
        return Cost.DISOBEYING
    if game and in_round:
        slight = shot.travel_mm is not None and shot.travel_mm < NUDGE_MM and len(shot.events) == 1
        set_up_anew = scene.opening or (scene.rearranged and game.ending is not None)
        return Cost.ACCIDENT / (1 + slight) + Cost.IGNORED_OPENING * set_up_anew
    in_place = scene.fresh or (scene.from_kitchen and game is not None and shot.pawn == game.catcher)
    if scene.opening or (in_place and game is not None and not game.over):
        return Cost.IGNORED_OPENING
    if scene.fresh and scene.waiting:
        return Cost.MISPLACED
    if scene.from_kitchen and shot.before[shot.pawn].home_mm in (None, shot.origin_mm):
        return Cost.PRACTICE + Cost.MISPLACED  # as a Catcher's first flick does, it starts where no flick left it
    return Cost.HABIT if game is None and (scene.fresh or scene.habit) else Cost.PRACTICE


def of_places(game: Game, pawn: str, scene: Scene) -> float:
    """That the pawns stand as they do in this position of the game."""
    if not scene.seen:
        return 0
    cost = Cost.IGNORED_OPENING if scene.rearranged and game.ending else 0.0
    if game.flicker is None and pawn != game.catcher and game.catcher not in scene.waiting:
        # A practice lap starts on the dot too, so the first round needs the Catcher's place as proof.
        elsewhere = game.round == 1 and game.catcher in scene.on_board
        cost += Cost.MISPLACED * (1 + elsewhere + (elsewhere or bool(scene.waiting)))
    if pawn != game.catcher and pawn not in game.started:
        return cost + Cost.MISPLACED * (not scene.on_dot)
    if scene.fresh:
        cost += Cost.BACK_ON_DOT + Cost.IGNORED_OPENING * (scene.opening or pawn == game.catcher)
    return cost


def of_skipping(game: Game, turns: int) -> float:
    """That so many flicks were missed or left out. Players often waive a repeated first flick."""
    waivable = game.flicker is not None and game.skater is None
    return (Cost.WAIVED if waivable else Cost.SKIPPED) + turns - 1


def is_decisive(after: Game) -> bool:
    """Whether a flick would end the round even if an earlier fish or catch was called wrongly."""
    deciding = Reason.FISH, Reason.FISH_GONE, Reason.CATCH, Reason.CAUGHT_BEFORE, Reason.SECOND_CATCH
    return any(ruling.phrase in deciding for ruling in after.rulings)


def of_playing_on(before: Game, after: Game) -> float:
    if before.ending:
        return Cost.HABIT * (1 + is_decisive(after))
    return Cost.PLAYING_ON + Cost.SKATE * (after.round == after.rounds)  # after the last, people flick for fun


def of_missing(guess: Event, shot: Shot) -> float:
    """That a call belongs to a flick although the camera did not make it."""
    if shot.guess:
        return 0
    for call in shot.calls:
        if call.kind == guess.kind and set(call.event.pawns) == set(guess.pawns) and call.event.door == guess.door:
            return Cost.DISOBEYING if call.settled else Cost.MISSED_CALL / 2
    moving = {pawn for call in shot.calls for pawn in call.event.pawns}
    if not moving & set(guess.pawns):
        return Cost.UNEXPLAINED_ENDING - 0.5  # it was missed in an earlier flick
    if guess.kind == Kind.COLLISION:
        return Cost.MISSED_CALL + (-2 if moving >= set(guess.pawns) else 0.5)
    return Cost.MISSED_CALL
