"""What the rules refuse."""

from rules.wording import Names, Sentence


class RuleError(Exception):
    """A move or a set-up that the rules do not allow."""

    def __init__(self, reason: Sentence) -> None:
        super().__init__(reason)
        self._reason = reason

    def say(self, language: str = "en", names: Names | None = None) -> str:
        return self._reason.say(language, names)
