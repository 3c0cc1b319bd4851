"""The fish cards, and a virtual deck that never takes back a card that a player has seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, NamedTuple, Self

FISH_CARDS = (1,) * 15 + (2,) * 15 + (3,) * 15  # the publisher does not give the split
SKATE = 1  # the value of the cards that show one


class Draw(NamedTuple):
    """A card earned, and what earned it."""

    player: str
    round: int
    reason: Literal["fish", "id"]
    which: int  # the door, or the player's how-manieth ID


@dataclass(frozen=True, slots=True)
class Deck:
    values: tuple[int, ...]  # from the top
    dealt: Mapping[int, Draw] = field(default_factory=dict)  # every card ever dealt, by its place in `values`

    @classmethod
    def shuffled(cls, seed: int) -> Self:
        return cls(tuple(Random(seed).sample(FISH_CARDS, len(FISH_CARDS))))

    def deal(self, draws: Sequence[Draw]) -> Self:
        """Gives every draw a card, and leaves those that have one alone.

        A card whose draw was overruled waits for the player who saw it, unless the deck runs out.
        """
        dealt, earned, served = dict(self.dealt), set(draws), set(self.dealt.values())
        for draw in draws:
            if draw not in served:
                returned = [card for card in sorted(dealt) if dealt[card] not in earned]
                own = [card for card in returned if dealt[card].player == draw.player]
                unseen = [card for card in range(len(self.values)) if card not in dealt]
                dealt[(own or unseen or returned)[0]] = draw
        return replace(self, dealt=dealt)

    def hand(self, draws: Sequence[Draw]) -> tuple[int, ...]:
        value = {draw: self.values[card] for card, draw in self.dealt.items()}
        return tuple(value[draw] for draw in draws)
