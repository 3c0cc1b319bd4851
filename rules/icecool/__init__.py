"""The rules of ICECOOL."""

from rules.icecool.deck import Deck
from rules.icecool.events import Event, Kind
from rules.icecool.game import Game
from rules.icecool.moves import Flick, Show, Skate
from rules.icecool.reasons import Reason

__all__ = ["Deck", "Event", "Flick", "Game", "Kind", "Reason", "Show", "Skate"]
