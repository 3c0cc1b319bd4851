"""Every ruling of Hol's der Geier, and everything that its rules refuse."""

from rules.wording import Phrase


class Reason(Phrase):
    CANCEL = "{who} cancel at {bid}", "{who}의 {bid} 카드는 서로 같아서 무효"
    HIGHEST = "{who}'s {bid} takes {pot:+}", "{who:이/가} {bid} 카드로 {pot:+}점을 가져갑니다"
    LOWEST = "{who}'s {bid} is lowest and takes {pot:+}", "{who:이/가} 가장 낮은 {bid} 카드로 {pot:+}점을 가져갑니다"
    CARRIED = (
        "no bid is left, so the pot of {pot:+} carries over",
        "남은 카드가 없어 {pot:+}점은 다음 라운드로 넘어갑니다",
    )
    LOST = (
        "no bid is left, so nobody gets the last pot of {pot:+}",
        "남은 카드가 없어 마지막 {pot:+}점은 아무도 가져가지 않습니다",
    )
    PASSED_OVER = "{who} tie at {score} and are passed over", "{who:은/는} {score}점으로 동점이라 제외됩니다"


class Refusal(Phrase):
    BID_USED = (
        "{who} has already played {value}, in round {round}",
        "{who:은/는} {value} 카드를 {round}라운드에 이미 냈습니다",
    )
    PRIZE_USED = (
        "The prize {value:+} has already come up, in round {round}",
        "{value:+}점 카드는 {round}라운드에 이미 나왔습니다",
    )
    NO_SUCH_BID = (
        "{who} has no {value}: bids go from 1 to 15",
        "{who}에게 {value} 카드는 없습니다. 카드는 1부터 15까지입니다",
    )
    NO_SUCH_PRIZE = (
        "There is no prize of {value}: they go from −5 to +10, without 0",
        "{value}점 카드는 없습니다. 점수 카드는 0을 뺀 −5부터 +10까지입니다",
    )
    NO_BID = "{who} has not bid", "{who:이/가} 카드를 내지 않았습니다"
