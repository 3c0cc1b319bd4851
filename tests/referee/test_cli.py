import os
import subprocess
import sys

import numpy as np
import pytest

from referee.commands.demo import SAMPLE
from vision.frame import Frame
from vision.mp4 import Mp4Writer


def refusal(run):
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)
    return run.err


@pytest.fixture
def bare_table(tmp_path):
    with Mp4Writer(path := tmp_path / "table.mp4", (640, 360)) as writer:
        for number in range(15):
            writer.write(Frame.from_bgr(number / 30, np.full((360, 640, 3), (60, 100, 150), np.uint8)))
    return path


def test_help_says_what_each_command_does_in_full(tableref):
    commands = tableref("--help").out.partition("Commands:\n")[2].splitlines()
    assert len(commands) == 7 and not any(line.endswith("...") for line in commands)


def test_korean_reaches_a_pipe_that_expects_another_encoding():
    words = [sys.executable, "-m", "referee", "replay", "없는 영상.mp4"]
    done = subprocess.run(words, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"}, check=False)
    assert (done.returncode, "없는 영상.mp4" in done.stderr.decode()) == (1, True)


@pytest.mark.parametrize("content", [None, b"", b"not a video"], ids=["missing", "empty", "text"])
def test_a_file_that_is_no_video_gets_one_message(tableref, tmp_path, content):
    path = tmp_path / "game.mp4"
    if content is not None:
        path.write_bytes(content)
    assert "game.mp4" in refusal(tableref("replay", path, "--json"))


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["replay", "no-such.mp4"], "no-such.mp4 파일이 없습니다"),
        (["replay", SAMPLE, "--players", "red"], "2명에서 4명"),
        (
            ["replay", SAMPLE, "--table", "no-such.json"],
            "(no-such.json)을 읽을 수 없습니다: 그런 파일이나 폴더가 없습니다",
        ),
        (["live", "--source", "none", "--resume"], "이어서 할 게임이 없습니다"),
        (["review", "7"], "7번 게임은 없습니다"),
        (["check", "ftp://camera"], "rtsp:// 또는 http://"),
        (["calibrate", "--preview", "a.gif"], "미리보기를 a.gif에"),
        (["cards", "no-such.jpg"], "no-such.jpg 파일을 읽을 수 없습니다"),
    ],
)
def test_every_command_refuses_in_the_chosen_language(tableref, words, complaint):
    assert complaint in refusal(tableref(*words, "--language", "ko"))
    assert refusal(tableref(*words)).isascii()


def test_several_videos_fail_in_korean_for_people_and_in_english_for_programs(tableref, bare_table):
    run = tableref("replay", bare_table, "no-such.mp4", "--language", "ko", "--json")
    assert all(words in run.err for words in ("보드가 보이지 않습니다", "--game geier를 주세요", "2개가 실패"))
    assert "No board in sight" in run.out


@pytest.mark.parametrize(("game", "complaint"), [("icecool", "board"), ("geier", "No round")])
def test_a_video_of_no_game_gets_one_message(tableref, bare_table, game, complaint):
    assert complaint in refusal(tableref("replay", bare_table, "--game", game))


@pytest.mark.parametrize(
    ("players", "complaint"),
    [("Red, gren", "'gren' is not a colour"), ("red,RED", "Red is named twice"), ("red", "2 to 4 players, not 1")],
)
def test_seats_that_make_no_sense_get_one_message(tableref, players, complaint):
    assert complaint in refusal(tableref("replay", SAMPLE, "--players", players))
