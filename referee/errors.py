"""What can go wrong in refereeing. Each message names the cause and what to do."""


class RefereeError(Exception):
    """An option, file or request that cannot be used."""


class JournalError(RefereeError):
    """A saved game that cannot be read."""
