"""What can go wrong in refereeing."""

from calibration.wording import WordedError


class RefereeError(WordedError):
    """An option, file or request that cannot be used."""


class JournalError(RefereeError):
    """A saved game that cannot be read."""
