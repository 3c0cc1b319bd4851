import json
import re
from pathlib import Path

import pytest
from websockets.sync.client import connect

from referee.live.desk import Desk
from referee.live.eye import Eye
from referee.live.session import Session
from referee.web.live import live_app
from tests.referee.playing import Playing

API = Path(__file__).parents[3] / "docs" / "api.md"


@pytest.fixture
def eye(tmp_path):
    return Eye(Session(Playing().match), None, None, tmp_path)


@pytest.fixture
def place(eye, served):
    with live_app(Desk(eye, [])) as app:
        yield served(app).removeprefix("http://")


def reply(socket, request):
    socket.send(request)
    return next(message for message in map(json.loads, socket) if message["type"] == "reply")


def test_the_manuals_example_runs(place, capsys):
    [example] = re.findall(r"```python\n(.*?)```", API.read_text(encoding="utf-8"), re.DOTALL)
    exec(example.replace("127.0.0.1:8642/", place), {})
    assert "Round 1" in capsys.readouterr().out


def test_nonsense_is_refused_and_the_socket_goes_on(place):
    requests = [
        {"type": "event"},
        {"type": "free_seat", "player": []},
        {"type": "save_call", "t": "soon"},
        {"type": "camera", "address": "file:///game.mp4"},
        {"type": "resume"},
        {"type": "setup", "names": {"red": "\ud800"}},
    ]
    with connect(f"ws://{place}api/live", proxy=None) as socket:
        for text in "", "[" * 5000, "7", b"\xff", *map(json.dumps, requests):
            assert reply(socket, text)["refused"]
        assert reply(socket, '{"type": "practice", "on": true, "id": 3}') == {"type": "reply", "id": 3, "result": None}


def test_a_stream_chosen_on_the_screen_is_known_only_by_its_host(place, eye):
    with connect(f"ws://{place}api/live", proxy=None) as socket:
        reply(socket, json.dumps({"type": "camera", "address": "rtsp://min:secret@127.0.0.1:8554/live?key=secret"}))
    assert eye.source.name == "rtsp://127.0.0.1:8554"
