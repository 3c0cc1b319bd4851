"""The games that can be refereed."""

from referee.errors import JournalError
from referee.journal import Journal
from referee.match import Match


def match_of(journal: Journal) -> Match:
    if journal.header.game == "icecool":
        from referee.icecool.match import IcecoolMatch

        return IcecoolMatch(journal)
    raise JournalError(f"{journal.path} is a game of {journal.header.game}, which this tableref does not know.")
