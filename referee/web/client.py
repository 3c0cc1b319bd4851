"""One page or program on the live socket."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from referee.live.eye import Eye
from referee.live.session import News
from referee.match import Json
from rules.errors import RuleError
from vision.errors import SourceError

VERSION = 1
UNSENT_LIMIT = 500  # a phone that has slept needs the state, not every call since


class Client:
    """It waits only for itself: a slow phone holds up neither the camera nor the other screens."""

    def __init__(self, socket: WebSocket, eye: Eye, language: str, phone: str | None) -> None:
        self._socket, self._eye, self._language, self._phone = socket, eye, language, phone
        self._session = eye.session
        self._unsent: deque[Json] = deque(maxlen=UNSENT_LIMIT)
        self._loop, self._stale = asyncio.get_running_loop(), asyncio.Event()

    async def serve(self, act_for_table: Callable[[Json], object]) -> None:
        with self._session.lock:
            self._session.listeners.append(self._hear)
        self._session.watched.set()
        self._stale.set()
        sending = asyncio.create_task(self._send())
        try:
            while (message := await self._socket.receive())["type"] == "websocket.receive":
                self._unsent.append(await asyncio.to_thread(self._obey, message.get("text") or "", act_for_table))
                self._stale.set()
        finally:
            sending.cancel()
            with self._session.lock:
                self._session.listeners.remove(self._hear)

    def _hear(self, news: News) -> None:
        names = self._session.match.names
        self._unsent.extend({"type": "event", "event": event} for event in news.events)
        self._unsent.extend({"type": "line", "line": line.show(self._language, names)} for line in news.lines)
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._stale.set)

    def _obey(self, text: str, act_for_table: Callable[[Json], object]) -> Json:
        request = _parsed(text)
        reply = {"type": "reply", "id": request.pop("id", None)}
        try:
            if self._phone is None:
                return reply | {"result": act_for_table(request)}
            self._session.act_from_phone(self._phone, request)
        except RuleError as error:
            return reply | {"refused": error.say(self._language, self._session.match.names)}
        except SourceError as error:
            return reply | {"refused": error.say(self._language)}
        return reply | {"result": None}

    async def _send(self) -> None:
        sent = None
        with suppress(WebSocketDisconnect, RuntimeError):  # it has gone, which `serve` will hear
            while await self._stale.wait():
                self._stale.clear()
                messages = [self._unsent.popleft() for _ in range(len(self._unsent))]
                state = self._session.state(self._language, self._phone) | self._eye.status_in(self._language)
                if state != sent:
                    messages.insert(0, {"type": "state", "version": VERSION} | (sent := state))
                for message in messages:
                    await self._socket.send_text(json.dumps(message, separators=(",", ":")))


def _parsed(text: str) -> Json:
    """Anything but a JSON object is an empty request, which the match refuses in its own words."""
    with suppress(ValueError, RecursionError):
        if isinstance(request := json.loads(text), dict):
            return request
    return {}
