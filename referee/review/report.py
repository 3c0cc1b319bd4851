"""A game as one HTML file that needs no network and no script, so that it opens in any mail or chat app."""

from base64 import b64encode
from collections.abc import Iterator
from importlib.resources import files
from pathlib import PureWindowsPath
from xml.etree.ElementTree import Element, tostring

from calibration.wording import Text
from referee.icecool.match import IcecoolMatch
from referee.match import Match
from referee.review.charts import Charts
from referee.review.drawing import tag
from referee.review.statistics import tally
from rules.wording import Phrase
from vision.video import SUFFIXES

STATIC = files("referee") / "web" / "static"
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Words(Phrase):
    UNSURE = "Calls that the camera was unsure of", "카메라가 확신하지 못한 판정"
    PLAY_BY_PLAY = "Play-by-play", "경기 기록"


def title_of(match: Match) -> str:
    """The video's name, or the time of play. Folders and a camera's address are nobody else's business."""
    header = match.journal.header
    source = PureWindowsPath(header.source)  # it knows both separators
    return source.name if source.suffix.lower() in SUFFIXES else f"{header.started:%Y-%m-%d %H:%M}"


def damage_of(match: Match, language: str) -> list[str]:
    warnings = (Text(*warning) for footage in match.footage for warning in footage.warnings)
    return [warning.say(language).encode(errors="replace").decode() for warning in warnings]


def charts(match: Match, language: str) -> Element:
    if not isinstance(match, IcecoolMatch):
        return tag("div")
    return Charts(tally(match.history(language)), match.table, match.names, language).draw()


def html(element: Element) -> str:
    return tostring(element, encoding="unicode", method="html")


def report(match: Match, language: str) -> str:
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=POLICY),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"{title_of(match)} · tableref"),
        tag("style", _styles()),
    ]
    bar = tag("header.bar", [tag("span.brand", "tableref")])
    body = tag("body", [bar, tag("main.page.stack.report", _sections(match, language))])
    return "<!doctype html>\n" + html(tag("html", [tag("head", head), body], lang=language))


def _sections(match: Match, language: str) -> Iterator[Element]:
    yield tag("h1", title_of(match))
    yield from (tag("p.notice.warn", text) for text in damage_of(match, language))
    yield tag("section.card.result", (tag("p", line.say(language, match.names).strip()) for line in match.summary()))
    lines = [(line.show(language, match.names), match.printed(line, language)) for line in match.lines()]
    if unsure := [printed for shown, printed in lines if not shown.get("sure", True)]:
        yield _listed(Words.UNSURE().say(language), unsure)
    yield charts(match, language)
    yield _listed(Words.PLAY_BY_PLAY().say(language), [printed for _, printed in lines])


def _listed(title: str, printed: list[str]) -> Element:
    parts = (line.split("  ", 1) for line in printed)
    rows = (tag("li", [tag("span.dim.number", at), tag("span", text)]) for at, text in parts)
    return tag("section.card.stack", [tag("h3", title), tag("ol.list.told", rows)])


def _styles() -> str:
    icon = b64encode((STATIC / "shared" / "icon.svg").read_bytes()).decode()
    sheets = (STATIC / "shared" / "style.css", STATIC / "review" / "charts.css")
    return "".join(sheet.read_text("utf-8") for sheet in sheets).replace(
        "icon.svg", f"data:image/svg+xml;base64,{icon}"
    )
