"""What the rules refuse."""

from rules.wording import Sentence


class RuleError(Exception):
    """A move or a set-up that the rules do not allow."""

    def __init__(self, reason: Sentence) -> None:
        super().__init__(reason)
        self.say = reason.say
