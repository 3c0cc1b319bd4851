"""A game as CSV: ICECOOL's events, or the bids of Hol's der Geier."""

import csv
from collections.abc import Iterator
from io import StringIO

from referee.geier.match import GeierMatch
from referee.icecool.doors import door_name
from referee.icecool.entries import Seen
from referee.icecool.match import IcecoolMatch
from referee.match import Json, Match
from referee.review.statistics import subject
from rules.wording import name_of

EVENT_COLUMNS = [
    *("t", "round", "kind", "of", "pawn", "player", "other_pawn", "other_player", "door", "happened", "sure"),
    *("corrected", "margin_mm", "speed_mm_s", "x_mm", "y_mm", "rulings", "text"),
]
BID_COLUMNS = ["t", "round", "prize", "pot", "colour", "player", "bid", "cancelled", "took", "score", "sure", "text"]


def spreadsheet(match: Match, language: str) -> str:
    if isinstance(match, GeierMatch):
        columns, rows = BID_COLUMNS, list(_bids(match, language))
    else:
        assert isinstance(match, IcecoolMatch)
        columns, rows = EVENT_COLUMNS, sorted(_events(match, language), key=lambda row: row["t"])
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([columns, *([_cell(row.get(column)) for column in columns] for row in rows)])
    return "\N{BYTE ORDER MARK}" + text.getvalue()  # without it, Excel garbles Korean


def _events(match: IcecoolMatch, language: str) -> Iterator[Json]:
    """The calls as they now stand, then what the camera saw that is no call: pawns stopping and being moved."""

    def placed(pawns: list[str], at_mm: tuple[float, float] | None) -> Json:
        people = [word for pawn in pawns for word in (pawn, name_of(pawn, language, match.names))]
        cells: Json = dict(zip(("pawn", "player", "other_pawn", "other_player"), people, strict=False))
        return cells | dict(zip(("x_mm", "y_mm"), at_mm or (), strict=False))

    for flick in match.history(language):
        for line in (line for line in flick["lines"] if line["call"] is not None):
            yield {
                **line,
                **placed(line["pawns"], line["at_mm"]),
                "round": flick["round"],
                "kind": subject(line) if line["happened"] else "near_miss",
                "of": None if line["happened"] else subject(line),
                "door": None if line["door"] is None else door_name(match.table, line["door"]).say(language),
                "corrected": line["answered"] or line["added"],
                "speed_mm_s": flick["speed_mm_s"] if line["kind"] == "flick" else None,
                "rulings": " ".join(line["rulings"]),
            }
    for event in (entry.event for entry in match.entries.values() if isinstance(entry, Seen)):
        if event.kind in ("rest", "moved"):
            facts = {"t": event.t, "kind": event.kind.value, "happened": True, "sure": event.sure, "corrected": False}
            yield facts | placed(list(event.pawns), event.at_mm)


def _bids(match: GeierMatch, language: str) -> Iterator[Json]:
    for played in match.rounds(language):
        for colour, bid in played["bids"].items():
            yield {
                **played,
                "pot": played["pot"] and sum(played["pot"]),
                "colour": colour,
                "player": name_of(colour, language, match.names),
                "bid": bid,
                "cancelled": colour in played["cancelled"],
                "took": colour == played["taker"],
                "score": played["scores"] and played["scores"][colour],
                "text": played["speech"],
            }


def _cell(value: object) -> object:
    """A spreadsheet would run "=1+1", and turn "007" or "1-2" into a number or a date; after ' they are text."""
    if isinstance(value, str) and value and (not value[0].isalpha() or value.upper() in ("TRUE", "FALSE")):
        return f"'{value}"
    return round(value, 3) if isinstance(value, float) else value
