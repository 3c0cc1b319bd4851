"""From the frames of a recording to a match of Hol's der Geier."""

from collections.abc import Iterable

from referee.errors import RefereeError
from referee.geier.match import GeierMatch
from referee.journal import Journal
from referee.match import Json, Seating
from rules.geier import Game
from rules.geier.events import COLOURS
from rules.players import parse_players
from vision.frame import Frame
from vision.geier.watcher import Watcher


def seated_match(journal: Journal, players: str | None) -> GeierMatch:
    """A new match with the players as they were typed. Raises RuleError if they make no sense."""
    match = GeierMatch(journal)
    if players is not None:
        match.add(Seating(players=Game(parse_players(players, COLOURS)).players))
    return match


def analyse(frames: Iterable[Frame], journal: Journal, players: str | None) -> tuple[GeierMatch, Json]:
    """The match, and what `--json` prints. Raises RefereeError if the frames show no round."""
    match = seated_match(journal, players)
    watcher = Watcher(match.players or None)
    for frame in frames:
        match.see(watcher.see(frame))
    match.see(watcher.finish())
    game, rounds = match.game, match.rounds()
    if game is None or not rounds:
        raise RefereeError(
            "No round of Hol's der Geier was seen. The prize and every bid must lie face up, still and uncovered, "
            "for a moment. `tableref cards` shows what can be read in a photo.",
            "독수리 눈치 싸움 라운드가 보이지 않았습니다. 점수 카드와 모두가 낸 카드를 가리지 말고 앞면이 보이게 "
            "잠시 두세요. 사진에서 무엇이 읽히는지는 `tableref cards`로 봅니다.",
        )
    return match, {"rounds": rounds, "scores": game.scores, "over": game.over, "winners": game.winners}
