"""What every game's rules offer. A new game is a subpackage with a class of this shape."""

from collections.abc import Mapping
from typing import Protocol, Self, TypeVar

from rules.wording import Phrase, Sentence

Ruling = Sentence  # its phrase is the reason, and its facts say who and what
Move_contra = TypeVar("Move_contra", contravariant=True)


class Rules(Protocol[Move_contra]):
    """A position in a game. It never changes, so undoing a move is keeping the position before it."""

    @property
    def players(self) -> tuple[str, ...]:
        """Their colours, clockwise."""

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        """What the last move brought about, and why."""

    @property
    def over(self) -> bool: ...

    @property
    def scores(self) -> Mapping[str, int | None]:
        """Each player's total, or None where only the player knows it."""

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody until the game is over and its scores are known."""

    def play(self, move: Move_contra) -> Self:
        """The position after a move. Raises RuleError if the move is not allowed."""


class Result(Phrase):
    WINS = "{who} wins with {score} points", "{who:이/가} {score}점으로 이겼습니다"
    SHARED = "{who} share the win with {score} points", "{who:이/가} {score}점으로 함께 이겼습니다"
    DRAW = "The game is a draw", "무승부입니다"


def result_of(game: Rules[Move_contra]) -> Ruling:
    """Who won a game whose scores are known."""
    if not game.winners:
        return Result.DRAW()
    phrase = Result.SHARED if len(game.winners) > 1 else Result.WINS
    return phrase(who=game.winners, score=game.scores[game.winners[0]])
