"""The cards of a photo, printed for people or for programs."""

import json

from rich import box
from rich.console import Console
from rich.table import Column, Table

from vision.cards.card import Card

WORTH_NAMING = 0.05  # the least chance of another reading that is shown beside a doubtful one


def print_json(cards: list[Card]) -> None:
    entries = [
        {"kind": card.kind}
        | ({"colour": card.colour} if card.colour else {})
        | {"value": card.value, "px": [round(side, 1) for side in card.px], "sure": card.sure}
        for card in cards
    ]
    print(json.dumps({"cards": entries}))


def print_table(cards: list[Card]) -> None:
    if not cards:
        print("No face-up card in sight. Photograph from above, with each large numeral showing.")
        return
    numbers = (Column(heading, justify="right") for heading in ("Value", "x", "y"))
    table = Table("Card", *numbers, "Reading", box=box.SIMPLE_HEAD, show_edge=False)
    for card in sorted(cards, key=lambda card: (card.kind, card.colour, card.value)):
        name = f"{card.colour} bid" if card.colour else card.kind
        value = f"{card.value:+}" if card.kind == "prize" else str(card.value)
        table.add_row(name.capitalize(), value, *(f"{side:.0f}" for side in card.px), _reading(card))
    Console().print(table)
    if fish := [card.value for card in cards if card.kind == "fish"]:
        print(f"Fish cards: {len(fish)}, worth {sum(fish)}.")


def _reading(card: Card) -> str:
    if card.sure:
        return "sure"
    others = [face.name for face, chance in card.chances.items() if face != card.face and chance >= WORTH_NAMING]
    return f"[yellow]unsure{': or ' if others else ''}{', '.join(others)}[/]"
