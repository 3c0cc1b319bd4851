import csv
import errno
import os
import shutil
import signal
import subprocess
import sys

import av
import cv2
import pytest

from referee.journal import Journal
from referee.match import Footage
from referee.review import annotate
from referee.review.shelf import find_game
from tests.referee.playing import Playing
from tests.vision.forms import COUNT, SAMPLE, Form
from vision.video import Video


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return Form("clean.mp4", stored=(960, 540)).write(tmp_path_factory.mktemp("clip"))


@pytest.fixture
def clip(clean, tmp_path):
    """Red flicks at 1.6 s and passes under a door."""
    return shutil.copy(clean, tmp_path / "우리 게임.mp4")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_replay_is_exported_listed_and_reopened_with_its_corrections(tableref, clip, tmp_path):
    out = tmp_path / "new folder"
    run = tableref("replay", clip, "--report", out / "a.html", "--csv", out / "a.csv", "--video", out / "a.mp4")
    assert run.status == 0 and "Red passes under" in run.out
    assert names_in(out) == ["a.csv", "a.html", "a.mp4"]
    assert "Red passes under" in (out / "a.html").read_text("utf-8")
    frames, original = list(Video(out / "a.mp4")), list(Video(clip))
    assert [frame.t for frame in frames] == pytest.approx([frame.t for frame in original], abs=1e-3)
    drawn = [(cv2.absdiff(frames[index].y, original[index].y) > 40).sum() for index in (0, COUNT - 1)]
    assert drawn[0] < 50 and drawn[1] > 1000

    (listed,) = tableref("review", "--json").json["games"]
    assert listed["source"] == str(clip) and clip.name in tableref("review").out
    match = find_game(str(clip))
    (call,) = (line["call"] for line in match.history()[0]["lines"] if line["kind"] == "pass")
    match.act({"type": "answer", "call": call, "happened": False})
    moved = clip.rename(tmp_path / "moved.mp4")
    assert tableref("review", 1, "--csv", out / "a.csv").status == 0
    with (out / "a.csv").open(encoding="utf-8-sig") as file:
        assert [row["of"] for row in csv.DictReader(file) if row["corrected"] == "True"] == ["pass"]

    again = tableref("replay", moved, "--video", out / "a.mp4")
    assert again.status == 0 and "overruled" in again.out and "corrections" in again.err
    assert len(tableref("review", "--json").json["games"]) == 1
    assert [footage.path for footage in find_game(str(moved)).footage] == [str(moved)]


def test_a_part_keeps_the_times_of_the_whole_and_highlights_are_shorter(tableref, tmp_path):
    video = tmp_path / "best.mp4"
    events = tableref("replay", SAMPLE, "--from", "0:28", "--to", "31.5", "--json", "--video", video, "--highlights")
    events = events.json["events"]
    assert all(28 <= event["t"] <= 31.5 for event in events)
    assert [event["t"] for event in events if event["kind"] == "flick"] == pytest.approx([28.143], abs=0.06)
    assert 1.5 < Video(video).duration_s < 3.4


def test_a_cut_off_video_is_refereed_as_far_as_it_goes_and_the_report_says_so(tableref, tmp_path):
    with av.open(SAMPLE) as whole, av.open(cut := tmp_path / "cut.mkv", "w") as copy:
        stream = copy.add_stream_from_template(whole.streams.video[0])
        for packet in filter(lambda packet: packet.size, whole.demux(video=0)):
            packet.stream = stream
            copy.mux(packet)
    os.truncate(cut, cut.stat().st_size // 5)
    run = tableref("replay", cut, "--from", 6, "--report", tmp_path / "cut.html")
    assert run.status == 0 and "Blue passes" in run.out and "of 0:49" in run.err
    assert "is cut off at 0:" in (tmp_path / "cut.html").read_text("utf-8")
    assert tableref("review", 1, "--report", tmp_path / "cut.html", "--language", "ko").status == 0
    assert "에서 끊겼습니다" in (tmp_path / "cut.html").read_text("utf-8")


def test_a_bad_file_does_not_stop_the_others(tableref, clip, tmp_path):
    (tmp_path / "broken.mov").write_bytes(b"nothing")
    (tmp_path / "notes.txt").write_text("no video")
    (tmp_path / "._우리 게임.mp4").write_bytes(b"what macOS leaves on a memory card")
    run = tableref("replay", tmp_path, "--report", tmp_path / "reports")
    assert run.status == 1 and "1 of 2 videos failed" in run.err
    broken, good = run.out.partition("== Summary ==\n")[2].splitlines()
    assert "broken.mov" in broken and "FAILED" in broken and clip.name in good and "FAILED" not in good
    assert names_in(tmp_path / "reports") == ["우리 게임.html"]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_name_in_an_old_korean_encoding(tableref, clip, tmp_path):
    video = clip.rename(tmp_path / os.fsdecode("게임.mp4".encode("cp949")))
    assert tableref("replay", video, "--to", 1, "--report", tmp_path).status == 0
    assert find_game(str(video)).footage[0].path == str(video)


def test_several_videos_as_json(tableref, tmp_path):
    run = tableref("replay", tmp_path / "a.mp4", tmp_path / "b.mp4", "--json")
    run.status -= 1
    assert ["does not exist" in video["error"] for video in run.json["videos"]] == [True, True]


@pytest.mark.parametrize("option", ["--report", "--video", "--csv"])
@pytest.mark.parametrize("target", ["itself", "a link to it", "another recording"])
def test_no_export_overwrites_a_recording(tableref, clip, tmp_path, option, target):
    path, before = clip if target == "itself" else tmp_path / "other.mp4", clip.read_bytes()
    if target != "itself":
        path.hardlink_to(clip) if target == "a link to it" else shutil.copy(clip, path)
    run = tableref("replay", clip, option, path)
    assert run.status == 1 and "would overwrite" in run.err
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["--from", "soon"], "is no time"),
        (["--from", "nan"], "is no time"),
        (["--from", "9", "--to", "3"], "--to must be later"),
        (["--from", "1:00"], "past the end"),
        (["--capture-fps", "nan"], "--capture-fps takes"),
        (["--highlights"], "Add --video"),
        (["--csv", "{folder}/same", "--report", "{folder}/same"], "same name"),
        (["--csv", "{clip}/under-a-file.csv"], "Cannot write"),
        (["{clip}", "--csv", "{folder}/one.csv"], "takes a folder"),
    ],
)
def test_options_that_make_no_sense_are_refused(tableref, clip, tmp_path, words, complaint):
    run = tableref("replay", clip, *(word.format(folder=tmp_path, clip=clip) for word in words))
    assert run.status and complaint in run.err
    assert names_in(tmp_path) == [clip.name]


@pytest.mark.parametrize("mishap", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_failed_export_leaves_what_was_there(tableref, clip, tmp_path, monkeypatch, mishap):
    def draw(self, frame):
        if frame.t > 0.2:
            raise mishap

    play = Playing(journal=Journal.create("icecool"))
    play.match.add(Footage(path=str(clip)))
    monkeypatch.setattr(annotate.Notes, "draw", draw)
    (tmp_path / "out.mp4").write_bytes(b"earlier")
    run = tableref("review", 1, "--video", tmp_path / "out.mp4")
    assert run.status and len(run.err.splitlines()) == 1
    assert names_in(tmp_path) == ["out.mp4", clip.name] and (tmp_path / "out.mp4").read_bytes() == b"earlier"


def test_a_live_game_is_listed_and_exported_without_a_video(tableref, tmp_path, data_folder):
    assert "no past games" in tableref("review").out
    play = Playing(["red", "blue"], Journal.create("icecool", "FaceTime HD"))
    play.set_up("red")
    play.flick("blue", 1)
    (data_folder / "games" / "1999-damaged.jsonl").write_text("?")
    first, _, second, *_ = tableref("review").out.splitlines()
    assert "FaceTime HD" in first and "not a game" in second
    assert tableref("review", 1, "--report", tmp_path / "live.html").status == 0
    assert "takes a fish" in (tmp_path / "live.html").read_text("utf-8")
    assert "was not recorded" in tableref("review", 1, "--video", tmp_path / "live.mp4").err
    assert "no game 3" in tableref("review", 3).err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C to a whole console")
def test_ctrl_c_stops_cleanly(tmp_path):
    words = [sys.executable, "-m", "referee", "replay", SAMPLE, tmp_path / "next.mp4", "--video", tmp_path]
    hear_it = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731  # a background job ignores it
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=hear_it) as process:
        next(line for line in process.stdout if SAMPLE.name.encode() in line)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1].strip() == b"tableref: stopped."
    assert process.returncode == 130 and names_in(tmp_path) == []


def test_a_report_does_not_give_away_the_cameras_address(tableref, tmp_path):
    journal = Journal.create("icecool", "rtsp://192.168.0.7:8554")
    Playing(("red", "blue"), journal).flick("blue")
    tableref("review", "1", "--report", tmp_path / "game.html")
    page = (tmp_path / "game.html").read_text(encoding="utf-8")
    assert f"<h1>{journal.header.started:%Y-%m-%d %H:%M}</h1>" in page
    assert "192.168" not in page
