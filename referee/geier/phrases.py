"""What the referee of Hol's der Geier says, besides the rulings."""

from rules.wording import Phrase


class Told(Phrase):
    WHO_PLAYS = (
        "Choose the players, or just play the first round under the camera",
        "참가자를 고르거나, 카메라 아래에서 첫 라운드를 바로 시작하세요",
    )
    NEXT_ROUND = (
        "Round {round}: turn up a prize, then everyone bids",
        "{round}라운드: 점수 카드를 뒤집고 모두 카드를 내세요",
    )
    ROUND = "Round {round} for {prize:+} ({bids}): ", "{round}라운드 {prize:+}점({bids}): "
    BID = "{who} {bid}", "{who} {bid}"
    UNSURE = " (unsure of {cards})", " ({cards} 불확실)"
    UNKNOWN = "Round {round}: the referee did not see {cards}", "{round}라운드: {cards:을/를} 보지 못했습니다"
    WAITING = "Round {round}: tap in {cards}", "{round}라운드: {cards:을/를} 눌러 입력하세요"
    THE_PRIZE = "the prize", "점수 카드"
    THE_BID = "{who}'s bid", "{who}의 카드"
    WHICH = "What was {card} in round {round}?", "{round}라운드에서 {card:은/는} 무엇이었나요?"
    IS_IT = "Is {card} {value}?", "{card:이/가} {value} 맞나요?"


class Score(Phrase):
    NO_GAME = "No round of Hol's der Geier was seen", "독수리 눈치 싸움 라운드가 보이지 않았습니다"
    SO_FAR = "Points after {rounds} of 15 rounds:", "15라운드 중 {rounds}라운드까지의 점수:"
    FINAL = "Points at the end of the game:", "최종 점수:"
    POINTS = "  {who}: {score}", "  {who}: {score}점"


class Entered(Phrase):
    CARD = "The entry of {card} in round {round}", "{round}라운드 {card} 입력"
    INSERT = "Adding round {round}", "{round}라운드 추가"
    DROP = "Removing round {round}", "{round}라운드 삭제"


class Refusal(Phrase):
    NO_ROUND = "Round {round} has not been played yet", "{round}라운드는 아직 하지 않았습니다"
    FULL = "All 15 rounds are there: remove one first", "15라운드가 모두 있습니다. 먼저 하나를 삭제하세요"
