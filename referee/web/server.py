"""Serves the app from a background thread, which leaves the main one to the camera and to Ctrl-C."""

import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from typing import Self

import uvicorn
from starlette.types import ASGIApp

from referee import terminal
from referee.web.guard import Guard
from rules.wording import Phrase

LOOPBACK = "127.0.0.1"
PORT = 8642  # the same at each start, so that an open page finds its way back
MESSAGE_LIMIT_BYTES = 1 << 16


class Told(Phrase):
    ADDRESS = "The page is at {url}  (Ctrl-C stops it)", "페이지 주소: {url}  (Ctrl-C로 끝냅니다)"


class Server:
    """Listens within a `with` block: on `port` if that is free, else on any. With a `token`, it is for guests."""

    def __init__(self, app: ASGIApp, port: int = PORT, host: str = LOOPBACK, token: str | None = None) -> None:
        try:
            self._socket = socket.create_server((host, port))
        except OSError:
            self._socket = socket.create_server((host, 0))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://{host}:{self.port}/"
        config = uvicorn.Config(
            Guard(app, token),
            log_level="error",
            lifespan="off",
            proxy_headers=False,
            ws="websockets-sansio",
            ws_max_size=MESSAGE_LIMIT_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=([self._socket],), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._uvicorn.should_exit = True
        self._thread.join()


def has_browser() -> bool:
    """Whether a page can be shown. Without a desktop, `webbrowser` would start a text browser in the terminal."""
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        return False
    try:
        webbrowser.get()
    except webbrowser.Error:
        return False
    return True


def show(url: str, language: str) -> None:
    """Says where the page is, and opens it where there is a browser."""
    terminal.tell(Told.ADDRESS(url=url), language)
    if has_browser():
        # Some browsers' commands return only when their window closes.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def serve(app: ASGIApp, language: str) -> None:
    """Shows the app's page until Ctrl-C."""
    with Server(app) as server, suppress(KeyboardInterrupt):
        show(server.url, language)
        while True:
            time.sleep(60)
