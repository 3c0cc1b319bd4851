"""Gathering fresh cards into rounds, and deciding when a round is complete."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.geier.events import COLOURS, PRIZE, PRIZES, Reveal
from vision.geier.fresh import Fresh, fresh_cards, unplayed
from vision.geier.tabletop import TOGETHER_S, Tabletop

SETTLE_S = 0.5  # from the last card to the call, once hands are away
BUSY_S = 1.5  # the same if they never are
PATIENCE_S = 4.0  # for a better look at a doubtful card, or for a missing one once play has moved on
LAID_OUT = 4  # so many fresh cards of one kind are being sorted, not played


@dataclass
class Gathering:
    """The round in hand."""

    cards: list[Fresh]  # with any that were only shown and taken back
    chosen: dict[str, Fresh]  # by slot
    doubts: set[str]
    next_began: float | None = None

    @property
    def bids(self) -> list[Fresh]:
        return [card for card in self.chosen.values() if card.slot != PRIZE]

    @property
    def t(self) -> float:
        return max((card.since for card in self.chosen.values()), default=0.0)


class Rounds:
    def __init__(self, table: Tabletop, colours: Sequence[str] | None) -> None:
        self.table = table
        self.colours = tuple(colours or ())  # if none are given, those of the first round
        self.played: list[Reveal] = []
        self._muddled_until = -math.inf  # cards up by this time lay among those of another round

    def follow(self, rounds: Sequence[Reveal]) -> None:
        if len(rounds) > len(self.played):
            self._put_away(self.gather())
        self.played = list(rounds)
        self.colours = self.colours or tuple(rounds[0].bids if rounds else ())

    def call(self, hands_away: bool, last_look: bool = False) -> Reveal | None:
        """The round in hand, if it is time to call it."""
        self._pass_over_laid_out()
        gathering = self.gather()
        if len(self.played) >= len(PRIZES) or not self._due(gathering, hands_away, last_look):
            return None
        reveal = self.reveal(gathering)
        for slot in {PRIZE, *reveal.bids} - set(gathering.chosen):
            if len(left := unplayed({slot}, self.played)) == 1:
                reveal = _with(reveal, slot, left[0].value)
        self._put_away(gathering)
        self.colours = tuple(reveal.bids)
        self.played.append(reveal)
        return reveal

    def reveal(self, gathering: Gathering) -> Reveal:
        values = {slot: card.face.value for slot, card in gathering.chosen.items()}
        colours = self.colours or [colour for colour in COLOURS if colour in values]
        doubts = tuple(slot for slot in (PRIZE, *colours) if slot in gathering.doubts or slot not in values)
        bids = {colour: values.get(colour) for colour in colours}
        return Reveal(values.get(PRIZE), bids, doubts, gathering.t, max(self.table.t, 0))

    def gather(self) -> Gathering:
        fresh = self._fresh()
        showing = Counter(card.slot for card in fresh if self.table.shows(card.lying))
        if self.colours and all(showing[slot] > 1 for slot in (PRIZE, *self.colours)):
            return self._earlier_of_two(fresh)
        cards, next_began = self._until_next_prize(fresh)
        gathering = Gathering(cards, {card.slot: card for card in sorted(cards, key=self._rank)}, set(), next_began)
        gathering.doubts = {slot for slot, card in gathering.chosen.items() if self._doubtful(card, gathering)}
        return gathering

    def _rank(self, card: Fresh) -> tuple[bool, bool, bool, float]:
        """A sure prize comes first. Then what shows beats what has gone, sure beats doubtful, and later, earlier."""
        shows = card.lying.last_seen > self.table.t - TOGETHER_S
        return card.slot == PRIZE and card.sure, shows, card.sure, card.since

    def _fresh(self) -> list[Fresh]:
        return fresh_cards(self.table, self.colours or COLOURS, self.played)

    def _pass_over_laid_out(self) -> None:
        fresh = self._fresh()
        showing = Counter(card.slot for card in fresh if self.table.shows(card.lying) and not card.lying.spent)
        for card in fresh:
            card.lying.spent |= showing[card.slot] >= LAID_OUT

    def _until_next_prize(self, fresh: list[Fresh]) -> tuple[list[Fresh], float | None]:
        """A prize that follows a prize and most of its bids begins the next round."""
        bidders: set[str] | None = None
        for index, card in enumerate(fresh):
            if card.slot == PRIZE:
                if bidders and not card.sure and len(bidders) < len(self.colours):
                    continue  # perhaps only the art on a back: not enough to give up on a missing bid
                if bidders and self._most_of(len(bidders)) and card.since > fresh[index - 1].since:
                    return fresh[:index], card.since
                bidders = {other.slot for other in fresh[:index] if other.since == card.since} - {PRIZE}
            elif bidders is not None:
                bidders.add(card.slot)
        return fresh, None

    def _earlier_of_two(self, fresh: list[Fresh]) -> Gathering:
        """Two rounds' cards at once. Since both prizes are still there, the earlier round's bids were probably tied."""
        showing = [card for card in fresh if self.table.shows(card.lying)]
        ties = Counter(card.face.value for card in showing if card.slot != PRIZE)
        ranked = sorted(showing, key=lambda card: (card.slot != PRIZE and ties[card.face.value], -card.since))
        chosen = {card.slot: card for card in ranked}
        self._muddled_until = max(card.since for card in showing)
        return Gathering(list(chosen.values()), chosen, set(chosen), self._muddled_until)

    def _doubtful(self, card: Fresh, gathering: Gathering) -> bool:
        plain = (other for other in gathering.cards if other.sure and self.table.shows(other.lying))
        rivals = (other for other in plain if other.slot == card.slot and other.face != card.face)
        if not card.sure or any(abs(other.since - card.since) < TOGETHER_S for other in rivals):
            return True
        others = [bid.since for bid in gathering.bids if bid is not card]
        if card.slot == PRIZE:
            return bool(others) and card.since > max(others) + TOGETHER_S  # then it may be the next round's
        prize = gathering.chosen.get(PRIZE)
        before_the_prize = prize is not None and card.since + TOGETHER_S < prize.since < max(others, default=0)
        taken_back = card.lying.last_seen + TOGETHER_S < min(others, default=0)
        # Bids that were up when watching began again may be the discards of a round played meanwhile.
        unwatched = bool(self.played) and card.since < self.table.watched_since + TOGETHER_S
        return before_the_prize or taken_back or unwatched or card.since <= self._muddled_until

    def _due(self, gathering: Gathering, hands_away: bool, last_look: bool) -> bool:
        bids, waited = gathering.bids, self.table.t - gathering.t
        if not self._most_of(len(bids)) or not (self.colours or PRIZE in gathering.chosen):
            return False
        if last_look:
            return True
        if not self.colours or len(bids) < len(self.colours):
            # Someone may be slow to turn a card, so only the next round can show that it was missed.
            return gathering.next_began is not None and self._moved_on(gathering)
        hidden = any(bid.lying.last_seen + TOGETHER_S < gathering.t for bid in bids)
        if gathering.doubts or hidden or PRIZE not in gathering.chosen:
            return waited >= PATIENCE_S or gathering.next_began is not None
        return waited >= (SETTLE_S if hands_away else BUSY_S)

    def _most_of(self, bids: int) -> bool:
        """Whether so many bids are a round, and not just a card that somebody let be seen."""
        return 2 * bids >= len(self.colours) if self.colours else bids > 1

    def _moved_on(self, gathering: Gathering) -> bool:
        """Whether the next round has been going for a while, or has a bid of its own."""
        later = self._fresh()[len(gathering.cards) + 1 :]
        return bool(later) or self.table.t - (gathering.next_began or 0) >= PATIENCE_S

    def _put_away(self, gathering: Gathering) -> None:
        for card in gathering.cards:
            card.lying.spent = True


def _with(reveal: Reveal, slot: str, value: int) -> Reveal:
    reveal = replace(reveal, doubts=tuple(doubt for doubt in reveal.doubts if doubt != slot))
    return replace(reveal, prize=value) if slot == PRIZE else replace(reveal, bids={**reveal.bids, slot: value})
