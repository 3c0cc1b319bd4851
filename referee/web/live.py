"""The live pages' routes: the socket, the pictures, and what only the table screen may ask."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, WebSocket
from fastapi.responses import FileResponse, Response

from referee.commands.options import Language
from referee.live.desk import Desk
from referee.match import Json
from referee.web.app import make_app, page
from referee.web.client import Client
from referee.web.guard import is_guest
from referee.web.invitation import Entrance


@contextmanager
def live_app(desk: Desk) -> Iterator[FastAPI]:
    """The app, whose guests' entrance closes with the block."""
    router, own = APIRouter(), APIRouter(prefix="/api", dependencies=[Depends(_refuse_guests)])
    eye, session = desk.eye, desk.eye.session

    @router.get("/")
    def home(request: Request) -> FileResponse:
        return page("live/phone.html" if is_guest(request) else "live/table.html")

    @router.get("/api/takes/{name}")
    def take(name: str) -> FileResponse:
        if name not in [take["name"] for take in eye.status["takes"]]:
            raise HTTPException(404)
        return FileResponse(eye.folder / name)

    @own.get("/picture")
    def picture(box: Annotated[str, Query(pattern=r"^(\d{1,5}(,\d{1,5}){3})?$")] = "") -> Response:
        return _jpeg(desk.picture([int(number) for number in box.split(",") if number]))

    @own.get("/cameras/{number}")
    def thumbnail(number: int) -> Response:
        return _jpeg(desk.thumbnail(number))

    @own.get("/history")
    def history(language: Language = Language.EN) -> list[Json]:
        with session.lock:
            return session.match.history(language)

    def act(request: Json) -> object:
        if request.get("type") == "invite":
            invitations = entrance.open(session.guests)
            with session.lock:
                session.save_guests()
            return invitations
        result = desk.act(request)
        if request.get("type") == "resume" and session.guests.token:
            entrance.open(session.guests)
        return result

    @router.websocket("/api/live")
    async def live(
        socket: WebSocket, language: Language = Language.EN, phone: Annotated[str, Query(max_length=64)] = ""
    ) -> None:
        if is_guest(socket) and len(phone) < 16:
            await socket.close(1008)
            return
        await socket.accept()
        await Client(socket, eye, language, phone if is_guest(socket) else None).serve(act)

    app = make_app(router, own)
    entrance = Entrance(app)
    if session.guests.token:
        entrance.open(session.guests)
    try:
        yield app
    finally:
        entrance.close()


def _refuse_guests(request: Request) -> None:
    if is_guest(request):
        raise HTTPException(403, "Only the table screen can see this.")


def _jpeg(data: bytes | None) -> Response:
    return Response(data, 200 if data else 204, {"cache-control": "no-store"}, "image/jpeg")
