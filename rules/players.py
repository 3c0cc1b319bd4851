"""Who sits at the table."""

import re
from collections.abc import Collection, Sequence

from rules.errors import RuleError
from rules.wording import Phrase, colour_called


class Refusal(Phrase):
    UNKNOWN = (
        "'{word}' is not a colour of this game: choose from {known}",
        "'{word}' 색은 없습니다. {known} 중에서 고르세요",
    )
    REPEATED = (
        "{who} is named twice: each player needs a colour of their own",
        "{who:이/가} 두 번 나옵니다. 색은 한 사람에 하나입니다",
    )
    COUNT = (
        "This game takes 2 to {most} players, not {count}",
        "이 게임은 2명에서 {most}명이 합니다({count}명은 안 됩니다)",
    )
    NOT_PLAYING = "{who} is not in this game", "{who:은/는} 이 게임에 참가하지 않았습니다"
    OVER = "The game is over", "게임이 끝났습니다"


def parse_players(text: str, known: Collection[str]) -> tuple[str, ...]:
    """Colours as people type them: "Red, green", "red green blue" or "빨강,초록"."""
    players = tuple(colour_called(word) for word in re.findall(r"[^\s,;，、]+", text) if word.casefold() != "and")
    check_colours(players, known)
    return players


def check_colours(players: Sequence[str], known: Collection[str]) -> None:
    for seat, colour in enumerate(players):
        if colour not in known:
            raise RuleError(Refusal.UNKNOWN(word=colour, known=tuple(known)))
        if colour in players[:seat]:
            raise RuleError(Refusal.REPEATED(who=colour))


def check_seats(players: Sequence[str], most: int) -> None:
    check_colours(players, players)
    if not 2 <= len(players) <= most:
        raise RuleError(Refusal.COUNT(most=most, count=len(players)))


def check_playing(colour: str, players: Collection[str]) -> None:
    if colour not in players:
        raise RuleError(Refusal.NOT_PLAYING(who=colour))
