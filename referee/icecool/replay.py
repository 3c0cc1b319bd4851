"""From the frames of a recording to a match of ICECOOL."""

from collections.abc import Iterable

from calibration.table import Table
from referee.icecool.entries import Setup
from referee.icecool.match import IcecoolMatch
from referee.journal import Journal
from rules.icecool import Event, Kind
from rules.icecool.game import COLOURS, MOST_PLAYERS
from rules.players import check_seats, parse_players
from vision.frame import Frame
from vision.icecool.watcher import Watcher

PLACINGS = Kind.MOVED, Kind.REST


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


def referee_frames(frames: Iterable[Frame], match: IcecoolMatch, table: Table | None, from_s: float = 0) -> list[Event]:
    """Returns the camera's calls in the order in which they happened. Before `from_s` it only gets its bearings."""
    watcher, events = Watcher(table), []
    placed: dict[str, Event] = {}  # where the pawns were left before `from_s`

    def hear(called: list[Event], now_s: float) -> None:
        placed.update({event.pawn: event for event in called if event.t < from_s and event.kind in PLACINGS})
        called = [event for event in called if event.t >= from_s]
        if placed and now_s >= from_s:
            found = [Event(Kind.MOVED, from_s, e.pawns, now_s, at_mm=e.at_mm, px=e.px) for e in placed.values()]
            called = [event for event in found if event.at_mm] + called
            placed.clear()
        if called:
            match.see(called, watcher.table)
            events.extend(called)

    now_s = from_s
    for frame in frames:
        hear(watcher.see(frame), now_s := frame.t)
    hear(watcher.finish(), now_s)
    match.see([], watcher.table)
    return sorted(events, key=lambda event: event.t)
