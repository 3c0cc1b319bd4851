import errno
import os

import pytest

from referee import journal as journal_module
from referee.errors import JournalError
from referee.games import match_of
from referee.journal import Journal, saved_journals
from tests.referee.playing import Playing


@pytest.fixture
def played():
    playing = Playing(("red", "yellow", "green"), Journal.create("icecool", "교실.mp4"), deck="virtual")
    playing.set_up("red")
    playing.flick("yellow", 1, 2)
    playing.act("answer", call=playing.call("pass"), happened=False)
    playing.act("undo")
    return playing


def reopened(playing):
    return match_of(Journal.open(playing.match.journal.path))


def test_a_saved_game_opens_as_it_was(played):
    assert saved_journals() == [played.match.journal.path]
    assert reopened(played).view("en", "yellow") == played.match.view("en", "yellow")
    assert reopened(played).journal.header.source == "교실.mp4"


def test_a_journal_cut_anywhere_opens_with_its_whole_lines_and_goes_on(played):
    path, entries = played.match.journal.path, played.match.journal.entries
    content = path.read_bytes()
    for size in range(content.index(b"\n"), len(content), 61):
        path.write_bytes(content[:size])
        match = reopened(played)
        whole = content[: size + 1].count(b"\n") - 1
        assert match.journal.entries == entries[:whole]
        match.act({"type": "practice", "on": True})
        assert reopened(played).view("en", "yellow") == match.view("en", "yellow")


def test_a_journal_saved_by_a_windows_editor_opens(played):
    path = played.match.journal.path
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert reopened(played).view() == played.view


def test_a_full_disk_warns_and_loses_nothing_once_there_is_room(played, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        played.flick("green", 6)
        assert "No space left" in played.view["warning"]
        assert played.match.cards["green"] == 1
    played.flick("red")
    assert played.view["warning"] is None
    assert reopened(played).view() == played.view


def test_a_folder_that_cannot_be_made_only_warns(data_folder):
    (data_folder / "games").write_text("in the way")
    assert "not being saved" in Playing(journal=Journal.create("icecool")).view["warning"]


def test_two_programs_do_not_write_into_one_game(played):
    other = reopened(played)
    played.flick("green")
    other.act({"type": "practice", "on": True})
    assert "Another tableref" in other.view()["warning"]
    assert reopened(played).view() == played.view


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (b"tableref-journal", b"other", "not a game saved by tableref"),
        (b'"version":1', b'"version":2', "newer tableref"),
        (b'"game":"icecool"', b'"game":"chess"', "does not know"),
        (b'"started"', b'"started":"?","x"', "first line"),
        (b'"type":"setup"', b'"type":setup', "Line 3 of the saved game"),
    ],
)
def test_a_foreign_newer_or_damaged_journal_is_refused_and_left_alone(played, old, new, complaint):
    path = played.match.journal.path
    path.write_bytes(damaged := path.read_bytes().replace(old, new, 1))
    with pytest.raises(JournalError, match=complaint):
        reopened(played)
    assert path.read_bytes() == damaged


def test_a_missing_or_huge_file_is_refused(played, tmp_path, monkeypatch):
    with pytest.raises(JournalError, match="Cannot read"):
        Journal.open(tmp_path / "missing.jsonl")
    monkeypatch.setattr(journal_module, "MAX_BYTES", 100)
    with pytest.raises(JournalError, match="too large"):
        reopened(played)
