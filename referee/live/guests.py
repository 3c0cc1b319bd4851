"""The invitation and who sits where, kept beside the journal so that phones find their seats after a restart."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError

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
        draft = journal.with_suffix(".draft")
        with suppress(OSError):  # the journal gives the warning about a full disk
            with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(self.model_dump_json())
            draft.replace(journal.with_suffix(SUFFIX))

    def seat_of(self, phone: str) -> str | None:
        return next((colour for colour, seated in self.seats.items() if seated == phone), None)
