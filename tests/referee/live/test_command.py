import json
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from referee.commands.demo import SAMPLE
from referee.games import match_of
from referee.journal import Journal, saved_journals
from referee.live import play
from referee.live.desk import Desk
from referee.live.eye import Eye
from referee.live.session import Session
from referee.web import server
from rules.errors import RuleError
from vision.frame import Frame
from vision.mp4 import Mp4Writer
from vision.sources import Clip, feed
from vision.sources.trouble import Fault, Trouble
from vision.video import Video


@pytest.fixture(scope="module")
def clip(tmp_path_factory):
    """The sample's first flick, in which Blue passes under a door."""
    path = tmp_path_factory.mktemp("clip") / "첫 flick.mp4"
    with Mp4Writer(path, (1280, 720), crf=16, preset="ultrafast") as writer:
        for frame in Video(SAMPLE, start_s=6.0, end_s=10.0):
            writer.write(frame)
    return path


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    monkeypatch.setattr(play, "Server", partial(server.Server, port=0))


def calls(events):
    return [(event["kind"], event.get("pawn")) for event in events if event["kind"] in ("flick", "pass", "rest")]


def test_live_makes_the_calls_of_replay_and_its_recording_makes_them_again(tableref, clip):
    run = tableref("live", "--source", clip, "--record", "--json")
    start, *events = map(json.loads, run.out.splitlines())
    assert (run.status, start) == (0, {"kind": "start", "t": 0})
    [recording] = match_of(Journal.open(saved_journals()[0])).footage

    assert calls(events) == [("flick", "blue"), ("pass", "blue"), ("rest", "blue")]
    assert sorted(events, key=lambda event: event["t"]) == tableref("replay", clip, "--json").json["events"]
    assert sum(1 for _ in Video(recording.path)) == sum(1 for _ in Video(clip))
    assert calls(tableref("replay", recording.path, "--json").json["events"]) == calls(events)


def test_a_recording_is_never_written_over(tmp_path):
    with Mp4Writer(bare := tmp_path / "bare.mp4", (64, 48)) as writer:
        writer.write(Frame.from_bgr(0, np.zeros((48, 64, 3), np.uint8)))
    match = match_of(Journal.create("geier"))
    for _ in range(3):
        Eye(Session(match), Clip(bare), partial(play.lookout_for, table=None), tmp_path, record=True).run()
    assert len(list(match.journal.path.parent.glob("*.mp4"))) == 3


def test_a_saved_call_is_called_again_by_replay(tableref, clip):
    session = Session(match_of(Journal("icecool")))
    with play.serving(session, Clip(clip)) as (eye, _):
        eye.run()
        desk = Desk(eye, [])
        passed = next(line for line in session.match.lines() if line.call and line.call.kind == "pass")
        folder = Path(desk.act({"type": "save_call", "t": passed.t}))
        with pytest.raises(RuleError, match="last few flicks"):
            desk.act({"type": "save_call", "t": 500})
    saved = {call["kind"]: call["t"] for call in json.loads((folder / "calls.json").read_text())["calls"]}
    events = tableref("replay", folder / "clip.mp4", "--table", folder / "table.json", "--json").json["events"]
    assert [event["t"] for event in events if event["kind"] == "pass"] == [pytest.approx(saved["pass"], abs=0.03)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--source", "missing.mp4"], "does not exist"),
        (["--source", "none", "--players", "red,mauve"], "mauve"),
        (["--source", "none", "--resume"], "no unfinished game"),
        (["--source", "none", "--game", "geier", "--tournament"], "are for ICECOOL"),
    ],
)
def test_bad_input_is_refused_and_leaves_no_game(tableref, words, message):
    run = tableref("live", *words)
    assert run.status == 1
    assert message in run.err
    assert saved_journals() == []


def test_the_demo_prints_the_play_by_play_where_there_is_no_browser(tableref, clip, monkeypatch):
    monkeypatch.setattr(server, "has_browser", lambda: False)
    monkeypatch.setattr("referee.commands.demo.SAMPLE", clip)
    run = tableref("demo")
    assert run.status == 0
    assert "Blue passes under" in run.out
    assert "rendered" in run.err


def test_a_flick_during_an_outage_is_not_called_and_the_next_is(tmp_path, monkeypatch, capsys):
    class Camera:
        """It is unplugged from just before Blue's flick until just before Red's."""

        name, live = "camera", True

        def __init__(self):
            self.parts = [(6.0, 6.8), (11.0, 14.5)]

        def __iter__(self):
            start_s, end_s = self.parts.pop(0)
            yield from (replace(frame, t=frame.t - start_s) for frame in Video(SAMPLE, start_s=start_s, end_s=end_s))
            if self.parts:
                raise Trouble(Fault.UNPLUGGED, self.name)

    monkeypatch.setattr(feed, "BEHIND_S", 60)
    session, events, faults = Session(match_of(Journal("icecool"))), [], set()
    eye = Eye(session, Camera(), partial(play.lookout_for, table=None), tmp_path)
    session.listeners += (
        lambda news: events.extend(news.events),
        lambda _: faults.add(eye.status_in("ko")["camera"].get("message")),
        play.Terminal(eye, "ko"),
    )
    eye.run()
    assert any("연결이 끊겼습니다" in message for message in faults if message)
    assert capsys.readouterr().err == "tableref: camera 연결이 끊겼습니다. 다시 꽂아 주세요.\n"
    assert calls(events) == [("flick", "red"), ("rest", "red")]
