"""What the referee of an ICECOOL match says, besides the rulings."""

from rules.wording import Phrase


class Called(Phrase):
    FLICK = "{who} flicks", "{who:이/가} 튕깁니다"
    PASS = "{who} passes under {door}", "{who:이/가} {door} 아래를 지났습니다"
    COLLISION = "{who} touches {other}", "{who:이/가} {other:과/와} 부딪혔습니다"
    STUCK = "{who} is stuck in {door}", "{who:이/가} {door}에 끼었습니다"
    JUMP = "{who} jumps over {door}", "{who:이/가} {door} 위로 뛰어넘었습니다"
    OUT = "{who} is out of the boxes", "{who:이/가} 상자 밖으로 나갔습니다"


class Denied(Phrase):
    FLICK = "{who} moves, but it does not count as a flick", "{who:이/가} 움직였지만 튕긴 것으로 치지 않습니다"
    PASS = "{who} does not get through {door}", "{who:은/는} {door:을/를} 지나지 못했습니다"
    COLLISION = "{who} misses {other}", "{who:은/는} {other:과/와} 부딪히지 않았습니다"
    STUCK = "{who} stops clear of {door}", "{who:은/는} {door}에 끼지 않았습니다"
    JUMP = "{who} does not jump", "{who:은/는} 뛰어넘지 않았습니다"
    OUT = "{who} stays in", "{who:은/는} 상자 밖으로 나가지 않았습니다"


class Asked(Phrase):
    FLICK = "Did {who} flick?", "{who:이/가} 튕겼나요?"
    PASS = "Did {who} pass right under {door}?", "{who:이/가} {door} 아래를 완전히 지났나요?"
    COLLISION = "Did {who} touch {other}?", "{who:이/가} {other:과/와} 부딪혔나요?"
    STUCK = "Is {who} stuck in {door}?", "{who:이/가} {door}에 끼었나요?"
    JUMP = "Did {who} jump over {door}?", "{who:이/가} {door} 위로 뛰어넘었나요?"
    OUT = "Did {who} leave the boxes?", "{who:이/가} 상자 밖으로 나갔나요?"


class Detail(Phrase):
    SPEED = "{call} at {m_s:.1f} m/s", "{call}({m_s:.1f} m/s)"
    CLEAR = "{call}, clear by {mm:.0f} mm", "{call}({mm:.0f} mm 여유)"
    BY = "{call}, by {mm:.0f} mm", "{call}({mm:.0f} mm 차이)"
    UNSURE = "{call} (unsure)", "{call} (불확실)"
    UNSEEN = "{call} (not seen, but it fits what followed)", "{call} (보지 못했지만 이어진 진행으로 짐작)"
    CONFIRMED = "{call} (confirmed)", "{call} (확인됨)"
    OVERRULED = "{call} (overruled)", "{call} (정정됨)"
    ADDED = "{call} (entered)", "{call} (직접 입력)"
    PRACTICE = "{call} (practice)", "{call} (연습)"


class Site(Phrase):
    DOOR = "the {first}–{second} door", "{first}–{second} 문"
    WALL = "a wall", "벽"
    SOME_DOOR = "a door", "문"
    ROOM = "room {number}", "{number}번 방"


class Room(Phrase):
    CLASSROOM = "classroom", "교실"
    KITCHEN = "kitchen", "부엌"
    CANTEEN = "canteen", "식당"
    GYM = "gym", "체육관"
    LOUNGE = "lounge", "휴게실"


class Guess(Phrase):
    """The likeliest reading of something irregular. These are flagged."""

    SKATE = "{who} flicks again: taken as a skate", "{who:이/가} 다시 튕겨서 스케이트로 봅니다"
    OUT_OF_TURN = "{who} flicks in {turn}'s turn: it counts", "{turn} 차례에 {who:이/가} 튕겼습니다. 그대로 인정합니다"
    CATCHER = "{who} is in the kitchen: taken as the Catcher", "{who:이/가} 부엌에 있어 반장으로 봅니다"
    PLAYED_ON = (
        "By these calls the round was over, but play goes on: check them",
        "판정대로라면 라운드가 끝났지만 게임이 이어집니다. 판정을 확인하세요",
    )
    RESET = (
        "The pawns are set up again: a call may have been missed",
        "말이 다시 놓였습니다. 놓친 판정이 있을 수 있습니다",
    )


class Told(Phrase):
    GAME = "A game begins: {who} is the Catcher", "게임을 시작합니다. 반장은 {who}입니다"
    TURN = "{who}'s turn", "{who} 차례입니다"
    PRACTICE = "Practice: flicks are called, and nothing counts", "연습 중입니다. 판정만 하고 점수는 세지 않습니다"
    HOW_TO_START = (
        "To start a game, put only the Catcher in the kitchen, then flick from the red dot",
        "게임을 시작하려면 반장 말만 부엌에 놓고, 빨간 원에서 첫 말을 튕기세요",
    )
    SET_UP = (
        "Round {round}: hang the fish of {runners}, put {catcher} in the kitchen, then {who} flicks from the red dot",
        "{round}라운드: {runners} 물고기를 꽂고 {catcher} 말을 부엌에 놓은 뒤, {who:이/가} 빨간 원에서 튕기세요",
    )
    NEXT_PLAYER = "Next player, please", "다음 사람 차례입니다"
    COUNT_CARDS = "The game is over: add up the fish cards", "게임이 끝났습니다. 물고기 카드의 점수를 더하세요"


class Score(Phrase):
    NO_GAME = (
        "No game was seen to begin. Practice flicks: {flicks}. If the video starts in mid-round, give --players.",
        "게임의 시작이 보이지 않아 {flicks}번의 튕기기를 연습으로 봅니다. 중간부터 찍었다면 --players를 주세요.",
    )
    IN_TURN = (
        "The pawns go in turn, but only you know the Catcher. If it is {who}: --players {seats}",
        "차례는 보이지만 누가 반장인지는 알 수 없습니다. {who:이라면/라면}: --players {seats}",
    )
    IN_ROUND = "Fish cards in round {round} of {rounds}:", "{rounds}라운드 중 {round}라운드 현재 물고기 카드:"
    AFTER_ROUND = "Fish cards after round {round} of {rounds}:", "{rounds}라운드 중 {round}라운드까지의 물고기 카드:"
    FINAL = "Fish cards at the end of the game:", "게임이 끝났을 때의 물고기 카드:"
    CARDS = "  {who}: {cards}", "  {who}: {cards}장"
    POINTS = "  {who}: {cards}, worth {score}", "  {who}: {cards}장, {score}점"


class Placed(Phrase):
    START = "Put {who} on the red dot", "{who} 말을 빨간 원에 놓으세요"
    KITCHEN = "Put {who} inside the kitchen's red line", "{who} 말을 부엌의 빨간 선 안에 놓으세요"
    STUCK = "{who} is stuck: put it on the red line", "{who} 말이 문에 끼었습니다. 빨간 선으로 옮기세요"
    OUT = "Put {who} back where it stood", "{who} 말을 원래 자리에 놓으세요"
    TOO_CLOSE = "{who} may move to the red line", "{who} 말을 빨간 선으로 옮겨도 됩니다"
    MOVED = "{who} was moved: put it back", "{who} 말이 움직였습니다. 원래 자리에 놓으세요"
    DONE = "{who} is in place", "{who} 말이 제자리에 있습니다"


class Entered(Phrase):
    PRACTICE = "The practice switch", "연습 모드 전환"
    ANSWER = "The answer about a call", "판정에 대한 답"
    VALUES = "{who}'s card values", "{who}의 카드 점수"
    SKATE = "{who}'s skate", "{who}의 스케이트"
    END_ROUND = "Ending the round", "라운드 끝내기"


class Refusal(Phrase):
    NO_CALL = "There is no such call", "그런 판정은 없습니다"
    NO_FLICK = "There is no flick for that call: add the flick first", "튕긴 기록이 없습니다. 먼저 튕기기를 추가하세요"
    NO_DOOR = "Say which of this table's doors it was", "어느 문인지 골라 주세요"
    PAWNS = "A collision takes two pawns, and any other call one", "부딪힘은 말 두 개, 다른 판정은 말 하나를 고르세요"
