"""Past games: keeping a replay among them, and finding one again."""

import hashlib
from contextlib import suppress
from pathlib import Path

from referee.errors import JournalError, RefereeError
from referee.games import match_of
from referee.journal import Journal, saved_journals
from referee.match import Footage, Match


def keep(match: Match, footage: Footage) -> Match:
    """Saves a replay. If the same video gave the same calls before, returns that game, with its corrections."""
    size = str(Path(footage.path).stat().st_size).encode()
    mark = hashlib.sha256(b"\n".join([size, *match.journal.entries])).hexdigest()[:12]
    for path in saved_journals():
        if path.stem.endswith(mark):
            with suppress(JournalError):  # a damaged one is left as it is
                match = match_of(Journal.open(path))
                break
    if match.footage != [footage]:  # the video may have been moved
        match.add(footage)
    if match.journal.path is None:
        match.journal.save_as(mark=mark)
    return match


def past_games() -> list[Path]:
    """The newest first. Their names begin with when they were played, so a correction does not change the order."""
    return sorted(saved_journals(), reverse=True)


def find_game(name: str) -> Match:
    """By its number in the list, its journal, or its video."""
    games, path = past_games(), Path(name)
    if name.isdecimal() and not path.is_file():
        if not 1 <= int(name) <= len(games):
            raise RefereeError(
                f"There is no game {name}. `tableref review` lists them.",
                f"{name}번 게임은 없습니다. 목록은 `tableref review`로 봅니다.",
            )
        return match_of(Journal.open(games[int(name) - 1]))
    if path.suffix == ".jsonl":
        return match_of(Journal.open(path))
    named = Footage(path=str(path.resolve())).model_dump_json(include={"path"}).strip("{}").encode()
    for game in games:
        with suppress(JournalError):
            journal = Journal.open(game)
            if any(named in entry for entry in journal.entries):
                return match_of(journal)
    raise RefereeError(
        f"No past game is of {name}. `tableref replay` analyses a video; `tableref review` lists games.",
        f"{name} 영상의 지난 게임이 없습니다. 분석은 `tableref replay`로, 목록은 `tableref review`로 합니다.",
    )
