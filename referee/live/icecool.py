"""ICECOOL in live play."""

from collections.abc import Sequence

from calibration.table import Table
from referee.icecool.contract import event_json
from referee.icecool.match import IcecoolMatch
from referee.match import Json, Line
from rules.icecool.events import Event, Kind
from vision.frame import Frame
from vision.icecool.watcher import Watcher
from vision.sources import Source


class IcecoolLookout:
    def __init__(self, match: IcecoolMatch, source: Source, table: Table | None) -> None:
        self._match, self._watcher = match, Watcher(match.table or table)
        self._told: Table | None = None
        self._table_json: Json | None = None
        self.action = False

    def see(self, frame: Frame) -> list[Event]:
        events = self._watcher.see(frame)
        called = any(event.kind != Kind.MOVED or not event.sure for event in events)
        self.action = called or (self.action and self._watcher.moving)
        return events

    def finish(self) -> list[Event]:
        return self._watcher.finish()

    def tell(self, events: Sequence[Event]) -> list[Line]:
        table = self._watcher.table
        if table is not self._told:
            self._told, self._table_json = table, table.model_dump(mode="json") if table else None
        elif not events:
            return []
        return self._match.see(events, table)

    def as_json(self, event: Event) -> Json:
        return event_json(event)

    def scene(self) -> Json:
        watcher = self._watcher
        # A ring that trailed after a moving pawn would look like a mistake.
        pawns = {} if watcher.moving else {colour: (round(x), round(y)) for colour, (x, y) in watcher.pawns.items()}
        return {"sight": watcher.sight, "moving": watcher.moving, "table": self._table_json, "pawns": pawns}
