"""How a game plugs into live play."""

from collections.abc import Sequence
from typing import Any, Protocol

from referee.match import Json, Line
from vision.frame import Frame


class Lookout(Protocol):
    """Joins a game's watcher to one match, for one camera. All of it runs on the camera's thread."""

    least_fps: int  # below this, the players are warned

    def see(self, frame: Frame) -> Sequence[Any]:
        """The game's events. This is the slow part, so the match is not locked: leave it alone."""

    def finish(self) -> Sequence[Any]:
        """The last events of a video."""

    def tell(self, events: Sequence[Any]) -> list[Line]:
        """Enters the events, if any, in the match. It is called after every frame, with the match locked."""

    def as_json(self, event: Any) -> Json:
        """An event for other programs."""

    def scene(self) -> Json:
        """What the table screen draws on the picture. It is sent whenever it changes, so keep it steady."""

    @property
    def action(self) -> bool:
        """Whether something is happening that players may want to see again."""
