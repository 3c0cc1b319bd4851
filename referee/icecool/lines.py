"""The play-by-play: each call with its margin and the rulings that follow from it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from calibration.table import Table
from referee.icecool.doors import door_name
from referee.icecool.phrases import Asked, Called, Denied, Detail, Guess, Site, Told
from referee.icecool.reading import Reading
from referee.icecool.timeline import Call, Shot
from referee.match import Json
from rules.game import Ruling
from rules.icecool import Kind, Reason
from rules.wording import Names, Phrase, Sentence

_DULL = Reason.FISH_GONE, Reason.CAUGHT_BEFORE  # shown, but not worth saying aloud


@dataclass(frozen=True, slots=True)
class Line:
    """A call with its rulings, or one ruling alone."""

    flick: int
    t: float = field(compare=False)  # a ruling takes the time of its flick's last call, and more may come
    rulings: tuple[Ruling, ...]
    call: Call | None = None
    door: Sentence | None = None
    practice: bool = False
    accident: bool = False  # a flick in the middle of a round that was read as no flick

    @property
    def happened(self) -> bool:
        return self.call is None or (self.call.happened and not self.accident)

    @property
    def sure(self) -> bool:
        return self.call is None or self.call.event.sure or self.call.settled

    @property
    def flag(self) -> bool:
        guessed = self.call is not None and (self.call.assumed or self.accident) and not self.call.settled
        return guessed or any(isinstance(ruling.phrase, Guess) for ruling in self.rulings)

    def show(self, language: str, names: Names) -> Json:
        call = self.call
        event = call and call.event
        return {
            "call": call and call.id,
            "flick": self.flick,
            "t": self.t,
            "kind": event.kind.value if event else "ruling",
            "of": event.of.value if event and event.of else None,
            "pawns": list(event.pawns) if event else [],
            **{name: getattr(event, name, None) for name in ("door", "margin_mm", "at_mm", "other_mm")},
            "happened": self.happened,
            "sure": self.sure,
            "answered": call is not None and call.answer is not None,
            "added": call is not None and call.added,
            "flag": self.flag,
            "rulings": [ruling.phrase.name.lower() for ruling in self.rulings],
            "text": self._text(language, names),
            "speech": ". ".join(sentence.say(language, names) for sentence in self._spoken()) or None,
            "question": self._about(call, Asked).say(language, names) if call and not self.sure else None,
        }

    def _text(self, language: str, names: Names) -> str:
        rulings = "; ".join(ruling.say(language, names, brief=self.call is not None) for ruling in self.rulings)
        if self.call is None:
            return rulings
        called = self._in_full(self.call).say(language, names)
        return f"{called}: {rulings}" if rulings else called

    def _spoken(self) -> list[Sentence]:
        call, rulings = self.call, [ruling for ruling in self.rulings if ruling.phrase not in _DULL]
        if call is None or (rulings and self.sure and call.kind in (Kind.PASS, Kind.COLLISION)):
            return rulings
        if not self.sure:
            return [self._about(call, Asked)]
        notable = call.kind in (Kind.STUCK, Kind.OUT) or (self.practice and call.kind != Kind.FLICK)
        worth_saying = call.answer is not None or (self.happened and notable)
        return [self._about(call, Called if self.happened else Denied), *rulings] if worth_saying else []

    def _about(self, call: Call, phrases: type[Phrase]) -> Sentence:
        return phrases[call.kind.name](who=call.event.pawn, other=call.event.pawns[-1], door=self.door)

    def _in_full(self, call: Call) -> Sentence:
        sentence, event = self._about(call, Called if self.happened else Denied), call.event
        as_called = self.happened == (event.kind != Kind.NEAR_MISS)
        if as_called and event.speed_mm_s:
            sentence = Detail.SPEED(call=sentence, m_s=event.speed_mm_s / 1000)
        elif as_called and event.margin_mm is not None and abs(event.margin_mm) >= 0.5:
            sentence = (Detail.CLEAR if event.kind == Kind.PASS else Detail.BY)(call=sentence, mm=abs(event.margin_mm))
        if call.answer is not None:
            return (Detail.CONFIRMED if as_called else Detail.OVERRULED)(call=sentence)
        if call.added:
            return Detail.ADDED(call=sentence)
        if not event.sure:
            return (Detail.UNSEEN if call.assumed and call.happened else Detail.UNSURE)(call=sentence)
        return Detail.PRACTICE(call=sentence) if self.practice and call.kind == Kind.FLICK else sentence


def lines_of(reading: Reading, table: Table | None) -> Iterator[Line]:
    """The lines of a reading's last step."""
    step, game, before = reading.step, reading.game, reading.before
    rulings = game.rulings if game else ()
    if not isinstance(step, Shot):
        yield from (Line(step.id, step.t, (ruling,)) for ruling in rulings if step)
        return
    if before and before.round == 1 and not before.started and before.flicker is None:
        yield Line(step.id, step.t, (Told.GAME(who=before.catcher),))
    leading = len(before.rulings) if before else 0
    yield from (Line(step.id, step.t, (ruling,)) for ruling in rulings[:leading])
    practice = before is None and (step.practice or game is None or game.over or game.flicker is None)
    told = (call for call in step.calls[1:] if call.kind.name in Called.__members__)
    calls = [step.flick, *sorted(told, key=lambda call: call.event.t)]
    if reading.guess:
        calls.append(Call(-step.id, reading.guess, step.guess, assumed=True))
    for call in calls:
        own = tuple(ruling for ruling in rulings if call.happened and ruling.facts.get("call") == call.claim)
        door = Site.WALL() if call.kind == Kind.JUMP and call.event.door is None else door_name(table, call.event.door)
        accident = call is step.flick and before is None and not practice
        yield Line(step.id, call.event.t, own, call, door, practice, accident)
    end = max(call.event.t for call in step.calls)
    yield from (Line(step.id, end, (ruling,)) for ruling in rulings[leading:] if "call" not in ruling.facts)
