"""The cards of a photo, printed for people or for programs."""

import json

from rich import box
from rich.console import Console
from rich.table import Column, Table

from rules.wording import Phrase
from vision.cards.card import Card, Face

WORTH_NAMING = 0.05  # the least chance of another reading that is shown beside a doubtful one


class Words(Phrase):
    NO_CARD = (
        "No face-up card in sight. Photograph from above, with each large numeral showing.",
        "앞면이 보이는 카드가 없습니다. 큰 숫자가 모두 보이게 위에서 찍으세요.",
    )
    CARD = "Card", "카드"
    VALUE = "Value", "값"
    READING = "Reading", "판독"
    BID = "{colour} bid", "{colour} 카드"
    PRIZE = "Prize", "점수 카드"
    FISH = "Fish", "물고기 카드"
    SURE = "sure", "확실"
    UNSURE = "unsure", "불확실"
    OR = "unsure: or {others}", "불확실: {others}일 수도 있음"
    FISH_SUM = "Fish cards: {count}, worth {score}.", "물고기 카드 {count}장, 합계 {score}점."


def print_json(cards: list[Card]) -> None:
    entries = [
        {"kind": card.kind}
        | ({"colour": card.colour} if card.colour else {})
        | {"value": card.value, "px": [round(side, 1) for side in card.px], "sure": card.sure}
        for card in cards
    ]
    print(json.dumps({"cards": entries}))


def print_table(cards: list[Card], language: str) -> None:
    if not cards:
        print(Words.NO_CARD().say(language))
        return
    kind, value, reading = (heading().say(language) for heading in (Words.CARD, Words.VALUE, Words.READING))
    numbers = (Column(heading, justify="right") for heading in (value, "x", "y"))
    table = Table(kind, *numbers, reading, box=box.SIMPLE_HEAD, show_edge=False)
    for card in sorted(cards, key=lambda card: (card.kind, card.colour, card.value)):
        table.add_row(*_named(card.face, language), *(f"{side:.0f}" for side in card.px), _reading(card, language))
    Console().print(table)
    if fish := [card.value for card in cards if card.kind == "fish"]:
        print(Words.FISH_SUM(count=len(fish), score=sum(fish)).say(language))


def _named(face: Face, language: str) -> tuple[str, str]:
    """Its kind and its value."""
    kind = Words[face.kind.upper()](colour=face.colour).say(language)
    return kind, f"{face.value:+}" if face.kind == "prize" else str(face.value)


def _reading(card: Card, language: str) -> str:
    if card.sure:
        return Words.SURE().say(language)
    faces = [face for face, chance in card.chances.items() if face != card.face and chance >= WORTH_NAMING]
    others = ", ".join(" ".join(_named(face, language)) for face in faces)
    return f"[yellow]{(Words.OR if others else Words.UNSURE)(others=others).say(language)}[/]"
