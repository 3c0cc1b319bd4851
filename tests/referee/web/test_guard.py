import httpx
import pytest
from fastapi import APIRouter, Request, WebSocket
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from referee.web.app import make_app
from referee.web.guard import is_guest
from referee.web.server import Server

router = APIRouter()


@router.get("/")
def home(request: Request):
    return {"guest": is_guest(request)}


@router.websocket("/socket")
async def greet(socket: WebSocket):
    await socket.accept()
    await socket.send_text("hello")
    await socket.close()


@pytest.fixture(scope="module")
def own():
    with Server(make_app(router), port=0) as server:
        yield server


@pytest.fixture(scope="module")
def guests():
    with Server(make_app(router), port=0, token="secret") as server:
        yield server


@pytest.fixture
def client():
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield client


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"host": "localhost:8642", "origin": "http://localhost:8642"}, 200),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}, 200),
        ({"host": "other.test"}, 403),
        ({"host": "127.0.0.1.other.test:8642"}, 403),
        ({"origin": "http://other.test"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"}, 403),
        ({"sec-fetch-site": "same-site", "sec-fetch-dest": "iframe"}, 403),
    ],
)
def test_only_our_own_pages_are_answered(own, client, headers, status):
    assert client.get(own.url, headers=headers).status_code == status


def test_another_page_cannot_open_the_socket(own):
    address = f"ws://127.0.0.1:{own.port}/socket"
    with connect(address, origin=own.url.rstrip("/"), proxy=None) as socket:
        assert socket.recv() == "hello"
    with pytest.raises(InvalidStatus, match="403"), connect(address, origin="http://other.test", proxy=None):
        pass


def test_a_guest_shows_the_token_once_and_keeps_it(own, guests, client):
    for path in ("", "?token=wrong", "?token=틀림", "static/shared/style.css"):
        assert client.get(guests.url + path).status_code == 403
    assert client.get(guests.url + "?token=secret").json() == {"guest": True}
    assert client.get(guests.url + "static/shared/style.css").status_code == 200
    assert client.get(own.url).json() == {"guest": False}


def test_a_taken_port_gives_way_to_a_free_one(own, client):
    with Server(make_app(router), port=own.port) as second:
        assert second.port != own.port
        assert client.get(second.url).status_code == 200
