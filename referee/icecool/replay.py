"""From the frames of a recording to a match of ICECOOL."""

from collections.abc import Iterable

from calibration.table import Table
from referee.icecool.entries import Setup
from referee.icecool.match import IcecoolMatch
from referee.journal import Journal
from rules.icecool import Event
from rules.icecool.game import COLOURS, MOST_PLAYERS
from rules.players import check_seats, parse_players
from vision.frame import Frame
from vision.icecool.watcher import Watcher


def seated_match(journal: Journal, players: str | None, table: Table | None, tournament: bool) -> IcecoolMatch:
    """A new match with the seats as they were typed. Raises RuleError if they make no sense."""
    seats = () if players is None else parse_players(players, table.colours if table else COLOURS)
    if players is not None:
        check_seats(seats, MOST_PLAYERS)
    match = IcecoolMatch(journal)
    match.see([], table)
    if seats or tournament:
        match.add(Setup(players=seats, tournament=tournament))
    return match


def referee_frames(frames: Iterable[Frame], match: IcecoolMatch, table: Table | None) -> list[Event]:
    """Returns the camera's calls in the order in which they happened."""
    watcher, events = Watcher(table), []
    for frame in frames:
        if called := watcher.see(frame):
            match.see(called, watcher.table)
            events += called
    called = watcher.finish()
    match.see(called, watcher.table)
    return sorted(events + called, key=lambda event: event.t)
