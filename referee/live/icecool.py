"""ICECOOL in live play."""

from collections.abc import Sequence
from contextlib import suppress

from calibration.errors import CalibrationError
from calibration.memory import remember
from calibration.table import Table
from referee.folders import data_folder
from referee.icecool.contract import event_json
from referee.icecool.match import IcecoolMatch
from referee.match import Json, Line
from referee.setting_up import remembered
from rules.icecool.events import Event, Kind
from vision.frame import Frame
from vision.icecool.watcher import Watcher
from vision.sources import Source


class IcecoolLookout:
    least_fps = 20

    def __init__(self, match: IcecoolMatch, source: Source, table: Table | None) -> None:
        recalled = None if table else remembered(source)
        self._match, self._watcher = match, Watcher(match.table or table or recalled)
        # A table from `calibrate` may hold corrections, so only a camera that has none is given one.
        self._new_camera = source.name if source.live and not (table or recalled) else None
        self._told: Table | None = None
        self._table_json: Json | None = None
        self.action = False

    def see(self, frame: Frame) -> list[Event]:
        events = self._watcher.see(frame)
        if self._new_camera and self._watcher.table and self._watcher.sight == "watching":
            with suppress(CalibrationError):  # a full disk: it will be found again next time
                remember(data_folder(), self._new_camera, self._watcher.table)
            self._new_camera = None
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
