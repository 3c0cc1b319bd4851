"""Sentences in English and Korean, written once for the terminal, the pages and speech."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from string import Formatter
from typing import Protocol, runtime_checkable

LANGUAGES = ("en", "ko")
Names = Mapping[str, str]  # what players have chosen to be called, by colour

_COLOURS = {
    "red": "빨강",
    "yellow": "노랑",
    "green": "초록",
    "blue": "파랑",
    "purple": "보라",
    "orange": "주황",
    "pink": "분홍",
    "black": "검정",
    "white": "하양",
    "grey": "회색",
    "brown": "갈색",
}


@runtime_checkable
class Sayable(Protocol):
    """A sentence, an error or a piece of advice."""

    def say(self, language: str = "en") -> str: ...


class Phrase(Enum):
    """An English and a Korean template. Calling a member with its facts makes a `Sentence`.

    A fact is a number, a colour, a path, anything `Sayable` or a tuple of those. `{who:이/가}` adds the particle that
    fits, and words in [brackets] are left out when the sentence is said briefly.
    """

    def __call__(self, **facts: object) -> "Sentence":
        return Sentence(self, facts)


@dataclass(frozen=True, slots=True)
class Sentence:
    """A phrase with its facts: data to a program, words to a player."""

    phrase: Phrase
    facts: Mapping[str, object]

    def say(self, language: str = "en", names: Names | None = None, *, brief: bool = False) -> str:
        template = self.phrase.value[LANGUAGES.index(language)]
        template = re.sub(r"\[(.*?)\]", "" if brief else r"\1", template)
        return _Speaker(language, names or {}).vformat(template, (), self.facts)

    def __str__(self) -> str:
        return self.say()


def name_of(colour: str, language: str = "en", names: Names | None = None) -> str:
    if names and names.get(colour):
        return names[colour]
    if colour not in _COLOURS:
        return colour
    return _COLOURS[colour] if language == "ko" else colour.capitalize()


def colour_called(word: str) -> str:
    """The colour that a typed word means, in either language and any case."""
    return next((colour for colour, korean in _COLOURS.items() if word == korean), word.casefold())


@dataclass
class _Speaker(Formatter):
    language: str
    names: Names

    def format_field(self, value: object, spec: str) -> str:
        if "/" in spec:
            return _with_particle(self.format_field(value, ""), *spec.split("/"))
        match value:
            case Sentence():
                return value.say(self.language, self.names)
            case str():
                return name_of(value, self.language, self.names)
            case int() | float():
                return format(value, spec).replace("-", "−")
            case Sayable():
                return value.say(self.language)
            case (*most, last) if most and self.language == "en":
                return f"{', '.join(self.format_field(one, spec) for one in most)} and {self.format_field(last, spec)}"
            case [*every]:
                return ", ".join(self.format_field(one, spec) for one in every)
        return format(value, spec)


def _with_particle(word: str, after_consonant: str, after_vowel: str) -> str:
    last = word[-1:]
    if "가" <= last <= "힣":  # Unicode orders syllables so that every 28th has no final consonant
        return word + (after_consonant if (ord(last) - ord("가")) % 28 else after_vowel)
    return f"{word}{after_consonant}({after_vowel})"
