"""What the rules refuse."""


class RuleError(Exception):
    """A move or a set-up that the rules do not allow. The message says which, and why."""
