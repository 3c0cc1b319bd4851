"""The games that can be refereed."""

from referee.errors import JournalError
from referee.geier.match import GeierMatch
from referee.icecool.match import IcecoolMatch
from referee.journal import Journal

MATCHES: dict[str, type[IcecoolMatch | GeierMatch]] = {"icecool": IcecoolMatch, "geier": GeierMatch}


def match_of(journal: Journal) -> IcecoolMatch | GeierMatch:
    if journal.header.game not in MATCHES:
        raise JournalError(
            f"{journal.path} is a game of {journal.header.game}, which this tableref does not know.",
            f"{journal.path}: 이 tableref가 모르는 게임({journal.header.game})입니다.",
        )
    return MATCHES[journal.header.game](journal)
