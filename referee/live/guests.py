"""The invitation and who sits where, kept beside the journal so that phones find their seats after a restart."""

from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

from calibration.drafts import written_whole

SUFFIX = ".live"


class Guests(BaseModel):
    """Its file also marks a journal as a live game that has begun, and so may be resumed."""

    format: Literal["tableref-guests"] = "tableref-guests"
    version: Literal[1] = 1
    token: str | None = None  # until phones are invited
    port: int = 0
    seats: dict[str, str] = {}  # each colour's phone, by the secret that the phone made up

    @classmethod
    def beside(cls, journal: Path) -> Self | None:
        try:
            return cls.model_validate_json(journal.with_suffix(SUFFIX).read_bytes())
        except FileNotFoundError:
            return None
        except (OSError, ValidationError):
            return cls()  # the game matters more than its seats

    def save_beside(self, journal: Path) -> None:
        # The journal gives the warning about a full disk.
        with suppress(OSError), written_whole(journal.with_suffix(SUFFIX)) as draft:
            draft.touch(0o600)  # it holds the invitation's token
            draft.write_text(self.model_dump_json(), encoding="utf-8")

    def seat_of(self, phone: str) -> str | None:
        return next((colour for colour, seated in self.seats.items() if seated == phone), None)
