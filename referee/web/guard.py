"""Who may talk to the app: this computer's own pages, and invited phones."""

import ipaddress
import secrets
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

COOKIE = "tableref-invitation"
FOREIGN = "Only tableref's own pages may use this address."
UNINVITED = "Scan the QR code on the table screen to join.\n테이블 화면의 QR 코드를 스캔해서 참여하세요."
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws://{host}; frame-ancestors 'none'; base-uri 'none'; form-action 'self'"
)


def is_guest(connection: HTTPConnection) -> bool:
    """Whether this came in through an invitation, and not from this computer's own screen."""
    return bool(connection.scope["guest"])


class Guard:
    """Lets only our own pages through. With a `token`, it guards the guests' entrance and demands that too."""

    def __init__(self, app: ASGIApp, token: str | None = None) -> None:
        self.app, self.token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        if refusal := self._refusal(connection):
            answer = WebSocketClose(1008) if scope["type"] == "websocket" else PlainTextResponse(refusal, 403)
            await answer(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers(connection))
            await send(message)

        await self.app({**scope, "guest": self.token is not None}, receive, send_guarded)

    def _refusal(self, connection: HTTPConnection) -> str | None:
        if not _names_an_address(connection.headers.get("host", "")) or _from_another_page(connection.headers):
            return FOREIGN
        shown = connection.query_params.get("token") or connection.cookies.get(COOKIE, "")
        if self.token is not None and not secrets.compare_digest(shown.encode(), self.token.encode()):
            return UNINVITED
        return None

    def _headers(self, connection: HTTPConnection) -> dict[str, str]:
        headers = {
            "content-security-policy": POLICY.format(host=connection.headers["host"]),
            "cross-origin-resource-policy": "same-origin",
            "x-content-type-options": "nosniff",
            "referrer-policy": "same-origin",
            "cache-control": "no-cache",
        }
        if self.token is not None and "token" in connection.query_params:
            headers["set-cookie"] = f"{COOKIE}={self.token}; Path=/; Max-Age=604800; HttpOnly; SameSite=Lax"
        return headers


def _names_an_address(host: str) -> bool:
    """Another site can point its own name at this computer, so no name but localhost is ours."""
    name, _, port = host.partition(":")
    try:
        ipaddress.IPv4Address("127.0.0.1" if name == "localhost" else name)
    except ValueError:
        return False
    return not port or port.isdecimal()


def _from_another_page(headers: Mapping[str, str]) -> bool:
    own = f"http://{headers['host']}"
    elsewhere = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    following_a_link = headers.get("sec-fetch-dest") == "document"
    return headers.get("origin", own) != own or (elsewhere and not following_a_link)
