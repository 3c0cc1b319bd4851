"""The list of past games, for people or for programs."""

import re
from pathlib import Path

from referee.errors import JournalError
from referee.journal import Journal
from referee.match import Json
from referee.review.outcomes import Outcome, Outcomes
from referee.review.shelf import past_games
from rules.wording import Phrase, Sentence

NEWEST = 10  # with the last line, they fit a terminal of 24
TITLES = {"icecool": "ICECOOL", "geier": "Geier"}


class Words(Phrase):
    NONE = (
        "There are no past games yet. `tableref live` and `tableref replay VIDEO` keep theirs.",
        "아직 지난 게임이 없습니다. `tableref live`나 `tableref replay VIDEO`로 한 게임이 여기에 남습니다.",
    )
    OPEN = "`tableref review 1` opens the newest.", "`tableref review 1`로 가장 최근 게임을 엽니다."
    MORE = "`tableref review --all` lists all {count}.", "`tableref review --all`로 {count}개를 모두 봅니다."
    DAMAGED = "{path} is damaged. It was left as it is.", "{path} 파일이 손상되었습니다. 그대로 두었습니다."
    NO_GAME = "No game was played", "진행한 게임 없음"
    POINTS = "Points: {players}", "점수: {players}"
    CARDS = "Fish cards: {players}", "물고기 카드: {players}"
    PLAYERS = "Players: {players}", "참가자: {players}"
    UNFINISHED = "{so_far} (unfinished)", "{so_far} (끝나지 않음)"
    SCORE = "{who} {score}", "{who} {score}점"
    WINNING_SCORE = "{who} {score} (won)", "{who} {score}점(승리)"
    CARD_COUNT = "{who} {cards}", "{who} {cards}장"


def as_json() -> list[Json]:
    return [{"number": number, "journal": str(path), **_facts(path)} for number, path in enumerate(past_games(), 1)]


def _facts(path: Path) -> Json:
    try:
        return Journal.open(path).header.model_dump(mode="json", include={"game", "started", "source"})
    except JournalError as error:
        return {"error": str(error)}


def print_games(language: str, *, every: bool) -> None:
    games, outcomes = past_games(), Outcomes()
    shown = games if every else games[:NEWEST]
    try:
        for number, path in enumerate(shown, 1):
            lines = (re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", line) for line in _lines(path, outcomes, language))
            print(f"{number:>3}  " + "\n     ".join(lines))  # no file's name can steer the terminal
    finally:
        outcomes.save(games)
    print(f"\n{Words.OPEN().say(language)}" if games else Words.NONE().say(language))
    if len(shown) < len(games):
        print(Words.MORE(count=len(games)).say(language))


def _lines(path: Path, outcomes: Outcomes, language: str) -> list[str]:
    try:
        outcome = outcomes.of(path)
    except JournalError as error:
        return [error.say(language)]
    except Exception:  # lines that are each sound may still add up to nonsense, and one game must not hide the rest
        return [Words.DAMAGED(path=path).say(language)]
    header = outcome.header
    source = Path(header.source).name if Path(header.source).is_absolute() else header.source  # a video or a camera
    title = f"{header.started:%Y-%m-%d %H:%M}  {TITLES.get(header.game, header.game):<7}  {source}"
    return [title.rstrip(), _standing(outcome).say(language, outcome.names)]


def _standing(outcome: Outcome) -> Sentence:
    """The best first."""
    scores = {player: score for player, score in outcome.scores.items() if score is not None}
    if not outcome.scores:
        return Words.NO_GAME()
    if scores == outcome.scores:
        phrases = {player: Words.WINNING_SCORE if player in outcome.winners else Words.SCORE for player in scores}
        return Words.POINTS(players=[phrases[who](who=who, score=score) for who, score in _best_first(scores)])
    standing = (
        Words.CARDS(players=[Words.CARD_COUNT(who=who, cards=cards) for who, cards in _best_first(outcome.cards)])
        if outcome.cards
        else Words.PLAYERS(players=list(outcome.scores))
    )
    return standing if outcome.over else Words.UNFINISHED(so_far=standing)


def _best_first(counts: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda pair: -pair[1])
