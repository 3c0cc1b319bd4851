"""A game's statistics as pictures, for the review page and the report alike."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median
from xml.etree.ElementTree import Element

from calibration.table import Table
from referee.match import Json
from referee.review.drawing import dot, paint, plan, tag, trail
from referee.review.statistics import Player, Statistics, merit_of
from rules.wording import Names, Phrase, Sentence, name_of
from vision.timing import clock

BEST_SHOTS = 6


class Words(Phrase):
    NOTHING = "No flicks were seen.", "튕기기가 한 번도 없었습니다."
    SPEEDS = "Flick speeds", "튕긴 속도"
    SPEED = "usually {usual:.1f}, fastest {most:.1f} m/s", "보통 {usual:.1f}, 최고 {most:.1f} m/s"
    FISH = "Fish per flick", "한 번 튕길 때 물고기"
    FISH_IN = "{rate:.2f} ({fish} in {flicks})", "{rate:.2f} ({flicks}번에 {fish}마리)"
    PASSES = "Passes under doors", "문 통과"
    CATCHES = "Catches", "잡은 횟수"
    ESCAPES = "Near escapes", "아슬아슬한 탈출"
    JUMPS = "Jumps", "점프"
    DOORS = "Success by door", "문별 성공률"
    DOORS_KEY = "Flicks that went through, of those that reached the door.", "문에 닿은 횟수 가운데 통과한 횟수입니다."
    PATHS = "Where everyone went", "지나간 길"
    BEST = "The best shots", "최고의 샷"


@dataclass
class Charts:
    statistics: Statistics
    table: Table | None  # a game run by buttons has none
    names: Names
    language: str

    def draw(self) -> Element:
        if not self.statistics.players:
            return tag("p.dim", self._say(Words.NOTHING()))
        cards = [
            self._card(Words.SPEEDS, self._speeds()),
            self._card(Words.FISH, [self._bars(lambda player: player.fish_per_flick, self._fish_in)]),
            self._card(Words.PASSES, [self._bars(lambda player: player.passes)]),
            self._card(Words.JUMPS, [self._bars(lambda player: player.jumps)]),
            self._card(Words.CATCHES, [self._bars(lambda player: player.catches)]),
            self._card(Words.ESCAPES, [self._bars(lambda player: player.escapes)]),
        ]
        if self.table:
            cards.insert(0, self._card(Words.DOORS, self._doors(self.table), "tall"))
            cards.append(self._card(Words.PATHS, [tag("div.gallery", self._paths(self.table))], "wide"))
        if best := self.statistics.best[:BEST_SHOTS]:
            cards.append(self._card(Words.BEST, [tag("div.gallery", map(self._shot, best))], "wide"))
        return tag("div.charts", cards)

    def badge(self, colour: str) -> Element:
        name = tag("bdi", name_of(colour, self.language, self.names))
        return tag("span.badge", [tag("i.swatch", style=f"background: {paint(colour)}"), name])

    def _say(self, sentence: Sentence) -> str:
        return sentence.say(self.language, self.names)

    def _card(self, title: Words, content: Iterable[Element], size: str = "small") -> Element:
        return tag(f"section.card.stack.{size}", [tag("h3", self._say(title())), *content])

    def _fish_in(self, player: Player) -> str:
        rate = Words.FISH_IN(rate=player.fish_per_flick, fish=player.fish, flicks=player.runs)
        return self._say(rate) if player.runs else "–"

    def _bars(self, value: Callable[[Player], float], text: Callable[[Player], str] | None = None) -> Element:
        most = max(map(value, self.statistics.players.values())) or 1
        cells = []
        for colour, player in self.statistics.players.items():
            bar = tag("i", style=f"width: {value(player) / most:.0%}; background: {paint(colour)}")
            figure = text(player) if text else str(value(player))
            cells += [self.badge(colour), tag("span.track", [bar]), tag("span.number", figure)]
        return tag("div.bars", cells)

    def _speeds(self) -> Iterable[Element]:
        """One dot for each flick, from standing still on the left to the game's fastest on the right."""
        timed = {colour: player.speeds_m_s for colour, player in self.statistics.players.items() if player.speeds_m_s}
        fastest = max(map(max, timed.values()), default=1.0)
        for colour, speeds in timed.items():
            dots = [
                dot((6 + 288 * speed / fastest, 6 + count * 5 % 9), 4, fill=paint(colour))
                for count, speed in enumerate(speeds)
            ]
            figures = tag("span.dim.number", self._say(Words.SPEED(usual=median(speeds), most=max(speeds))))
            heading = tag("div.row", [self.badge(colour), figures])
            yield tag("div", [heading, tag("svg.strip", dots, viewBox="0 0 300 20", aria_hidden="true")])

    def _doors(self, table: Table) -> Iterable[Element]:
        marks = []
        for index, door in enumerate(table.doors):
            if count := self.statistics.doors.get(index):
                x, y = door.middle_mm.round()
                share = {"pathLength": count.tries, "stroke_dasharray": f"{count.passes} {count.tries}"}
                marks += [dot((x, y), 42, "circle.tries"), dot((x, y), 42, "circle.passes", **share)]
                marks.append(tag("text.label", f"{count.passes}/{count.tries}", x=x, y=y))
        return plan(table, marks, self._say(Words.DOORS())), tag("p.dim", self._say(Words.DOORS_KEY()))

    def _paths(self, table: Table) -> Iterable[Element]:
        for colour, player in self.statistics.players.items():
            trails = [trail(colour, path, 4 if len(player.paths) < 40 else 2) for path in player.paths]
            picture = plan(table, [tag("g.faint", trails)], self._say(Words.PATHS()))
            yield tag("figure", [picture, tag("figcaption", [self.badge(colour)])])

    def _shot(self, flick: Json) -> Element:
        deeds = [line["text"] for line in flick["lines"] if merit_of(line, flick)]
        heading = tag("div.row", [self.badge(flick["pawn"]), tag("span.dim.number", clock(flick["t"]))])
        trails = [trail(colour, path, 7) for colour, path in flick["paths"].items() if path]
        pictures = [plan(self.table, trails, self._say(Words.BEST()))] if self.table else []
        caption = tag("figcaption", [heading, *(tag("p", text) for text in deeds)])
        return tag("figure", [*pictures, caption], data_flick=flick["id"])
