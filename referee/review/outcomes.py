"""Who played each past game, and how it stands. Working that out takes a while, so it is noted for the next time."""

from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from calibration.drafts import written_whole
from referee.folders import data_folder
from referee.games import match_of
from referee.icecool.match import IcecoolMatch
from referee.journal import Header, Journal
from referee.match import Name


class Outcome(BaseModel):
    header: Header
    names: dict[str, Name]
    cards: dict[str, int]  # ICECOOL's fish cards
    scores: dict[str, int | None]  # of every player; None until it is known to all
    winners: list[str]
    over: bool


NOTES = TypeAdapter(dict[str, tuple[str, Outcome]])  # by the journal's name, with the stamp that it had


class Outcomes:
    def __init__(self) -> None:
        self._path, self._version = data_folder() / "outcomes.json", version("tableref")
        self._changed = False
        try:
            self._notes = NOTES.validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            self._notes = {}

    def of(self, journal: Path) -> Outcome:
        stat = journal.stat()
        stamp = f"{self._version} {stat.st_size} {stat.st_mtime_ns}"
        if journal.name not in self._notes or self._notes[journal.name][0] != stamp:
            self._notes[journal.name], self._changed = (stamp, _work_out(Journal.open(journal))), True
        return self._notes[journal.name][1]

    def save(self, journals: list[Path]) -> None:
        """Keeps the notes of these, and so forgets a game that was deleted."""
        notes = {path.name: self._notes[path.name] for path in journals if path.name in self._notes}
        if self._changed or len(notes) < len(self._notes):
            with suppress(OSError, ValueError), written_whole(self._path) as draft:  # it only saves time
                draft.write_bytes(NOTES.dump_json(notes))


def _work_out(journal: Journal) -> Outcome:
    match = match_of(journal)
    view = match.view()
    return Outcome(
        header=journal.header,
        names=dict(match.names),
        cards=(match.cards or {}) if isinstance(match, IcecoolMatch) else {},
        scores={player["colour"]: player["score"] if match.over else None for player in view["players"]},
        winners=view["winners"],
        over=match.over,
    )
