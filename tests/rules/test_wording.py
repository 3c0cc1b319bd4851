import re
from pathlib import PurePosixPath
from string import Formatter

import pytest

import referee.card_list
import referee.cli
import referee.live.play
import referee.replay
import referee.review.annotate  # noqa: F401  (these define the referee's phrases)
from calibration.wording import Text
from referee.journal import Trouble
from rules.errors import RuleError
from rules.icecool import Reason
from rules.icecool.game import COLOURS
from rules.players import parse_players
from rules.wording import Phrase


def test_every_phrase_has_the_same_facts_in_both_languages():
    phrases = [phrase for group in Phrase.__subclasses__() for phrase in group]
    assert Reason.FISH in phrases
    for phrase in phrases:
        english, korean = ({field for _, field, _, _ in Formatter().parse(text)} - {None} for text in phrase.value)
        assert english == korean, phrase


def test_no_phrase_is_swallowed_by_an_equal_one():
    assert all(len(group) == len(group.__members__) for group in Phrase.__subclasses__())


@pytest.mark.parametrize(
    ("name", "start"), [(None, "빨강이"), ("민수", "민수가"), ("지민", "지민이"), ("Sam", "Sam이(가)")]
)
def test_korean_particles_fit_the_name(name, start):
    assert Reason.FISH(who="red").say("ko", {"red": name}) == f"{start} 물고기를 가져갑니다"


@pytest.mark.parametrize(
    ("fact", "said"), [(-3, "−3"), (PurePosixPath("a-b/[c].mp4"), "a-b/[c].mp4"), (Text("full", "가득 참"), "가득 참")]
)
def test_a_fact_is_said_according_to_its_kind(fact, said):
    assert f"({said})" in Trouble.NOT_SAVED(cause=fact).say("ko")


def test_a_name_is_only_ever_text():
    assert Reason.FISH(who="red").say("en", {"red": "[a-b] {who}"}) == "[a-b] {who} takes a fish"


@pytest.mark.parametrize(
    "text", ["red,green", "Red, green", " RED  green, ", "red and green", "빨강, 초록", "red;green"]
)
def test_colours_are_taken_as_people_type_them(text):
    assert parse_players(text, COLOURS) == ("red", "green")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("red,gren", "'gren' is not a colour of this game: choose from Red, Yellow"), ("red,Red", "Red is named twice")],
)
def test_an_unknown_or_repeated_colour_is_named(text, complaint):
    with pytest.raises(RuleError, match=re.escape(complaint)):
        parse_players(text, COLOURS)
