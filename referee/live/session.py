"""The game that is being played now, and all who are watching it. Any thread may use it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Event, RLock
from typing import NamedTuple

from referee.errors import JournalError
from referee.games import match_of
from referee.journal import Journal, saved_journals
from referee.live.guests import Guests
from referee.match import Json, Line, Match
from rules.errors import RuleError
from rules.wording import Phrase


class Refusal(Phrase):
    TAKEN = "That seat is taken. The table screen can free it", "이미 찬 자리입니다. 테이블 화면에서 비울 수 있습니다"
    SEATED = "You have a seat. The table screen can free it", "이미 자리가 있습니다. 테이블 화면에서 비울 수 있습니다"
    TABLE_ONLY = "Only the table screen can do that", "테이블 화면에서만 할 수 있습니다"
    NO_EARLIER = "There is no unfinished game to resume", "이어서 할 게임이 없습니다"


class News(NamedTuple):
    """Something changed. These, if any, are worth announcing."""

    events: Sequence[Json] = ()
    lines: Sequence[Line] = ()


class Session:
    def __init__(self, match: Match, earlier: Match | None = None) -> None:
        self.lock = RLock()
        self.match, self.earlier = match, earlier  # the earlier one is on offer until a player touches the new one
        self.guests = Guests()
        self.listeners: list[Callable[[News], None]] = []  # called with the lock held, so they must be quick
        self.watched = Event()  # by a page, at some time
        self._saved: Guests | None = None

    def announce(self, events: Sequence[Json] = (), lines: Sequence[Line] = ()) -> None:
        with self.lock:
            if lines:
                self.save_guests()
            for listener in self.listeners:
                listener(News(events, lines))

    def act(self, request: Json) -> None:
        """What the table screen asks for. Raises RuleError if it is refused."""
        with self.lock:
            lines: list[Line] = []
            match request:
                case {"type": "resume"}:
                    self._resume()
                case {"type": "decline"}:
                    pass
                case {"type": "new_game"}:
                    self._new_game()
                case {"type": "free_seat", "player": str(colour)}:
                    self.guests.seats.pop(colour, None)
                case _:
                    lines = self.match.act(request)
            self.earlier = None
            self.save_guests()
            self.announce(lines=lines)

    def act_from_phone(self, phone: str, request: Json) -> None:
        """A phone may take a seat, act for that seat, and answer a question that is open."""
        with self.lock:
            view, seat = self._seen_from(phone, "en")
            colours = [player["colour"] for player in view["players"]]
            asked = view["questions"] if seat else []
            match request:
                case {"type": "sit"} if seat:  # or a player could go round the empty seats, reading their cards
                    raise RuleError(Refusal.SEATED())
                case {"type": "sit", "player": colour} if colour in colours:
                    self._sit(phone, colour)
                case {"type": "skate" | "values", "player": player} if seat and player == seat:
                    self.act(request)
                case {"type": "answer", "call": call} if call in [question.get("call") for question in asked]:
                    self.act(request)
                case {"type": "enter", "round": number, "whose": whose} if (number, whose) in [
                    (question.get("round"), question.get("whose")) for question in asked
                ]:
                    self.act(request)
                case _:
                    raise RuleError(Refusal.TABLE_ONLY())

    def state(self, language: str, phone: str | None = None) -> Json:
        with self.lock:
            view, seat = self._seen_from(phone, language)
            earlier = self.earlier and {
                "started": self.earlier.journal.header.started.isoformat(),
                "view": self.earlier.view(language),
            }
            return {
                "match": self.match.journal.header.started.isoformat(),
                "view": view,
                "seat": seat,
                "seated": list(self.guests.seats),
                "earlier": earlier if phone is None else None,
            }

    def save_guests(self) -> None:
        journal = self.match.journal
        if journal.path and (self.guests != self._saved or Guests.beside(journal.path) is None):
            self.guests.save_beside(journal.path)
            self._saved = self.guests.model_copy(deep=True)

    def close(self) -> None:
        """Saves what a full disk kept back, and leaves no empty game among the user's."""
        with self.lock:
            journal = self.match.journal
            journal.flush()
            if journal.path and not (self._played or self.match.footage or Guests.beside(journal.path)):
                with suppress(OSError):
                    journal.path.unlink()

    @property
    def _played(self) -> bool:
        return next(self.match.lines(), None) is not None

    def _seen_from(self, phone: str | None, language: str) -> tuple[Json, str | None]:
        """The view, and the phone's seat if its colour is in the game."""
        seat = self.guests.seat_of(phone) if phone else None
        view = self.match.view(language, seat)
        return view, seat if seat in [player["colour"] for player in view["players"]] else None

    def _sit(self, phone: str, colour: str) -> None:
        if colour in self.guests.seats:
            raise RuleError(Refusal.TAKEN())
        self.guests.seats = {seat: other for seat, other in self.guests.seats.items() if other != phone}
        self.guests.seats[colour] = phone
        self.save_guests()
        self.announce()

    def _resume(self) -> None:
        if self.earlier is None or self.earlier.journal.path is None:
            raise RuleError(Refusal.NO_EARLIER())
        self.close()
        self.match, guests = self.earlier, Guests.beside(self.earlier.journal.path)
        if guests and guests.token:
            self.guests = guests

    def _new_game(self) -> None:
        old = self.match.journal
        if self._played:
            self.close()
            new = Journal.create if old.path else Journal
            self.match = match_of(new(old.header.game, old.header.source))


def unfinished(game: str) -> Match | None:
    """The last live game of this kind, unless it was played to its end."""
    for path in saved_journals():
        if Guests.beside(path):
            with suppress(JournalError):  # `review` says what is wrong with it
                journal = Journal.open(path)
                if journal.header.game == game:
                    match = match_of(journal)
                    return None if match.over else match
    return None
