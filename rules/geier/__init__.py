"""The rules of Hol's der Geier."""

from rules.geier.game import Game, Round
from rules.geier.reasons import Reason

__all__ = ["Game", "Reason", "Round"]
