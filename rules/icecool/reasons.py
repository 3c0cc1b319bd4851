"""Every ruling of ICECOOL, and everything that its rules refuse."""

from rules.wording import Phrase


class Reason(Phrase):
    FISH = "[{who} ]takes a fish", "[{who:이/가} ]물고기를 가져갑니다"
    FISH_GONE = "[{who} ]has that fish already", "[{who:은/는} ]그 물고기를 이미 가져갔습니다"
    CATCH = "{catcher} catches {who} and takes the ID", "{catcher:이/가} {who:을/를} 잡아 학생증을 가져갑니다"
    CAUGHT_BEFORE = "{who} is caught already", "{who:은/는} 이미 잡혔습니다"
    RESTART = "{who} goes back to the red dot and plays next", "{who:은/는} 빨간 원으로 돌아가 바로 다음 차례를 합니다"
    SECOND_CATCH = "{catcher} catches {who} a second time", "{catcher:이/가} {who:을/를} 두 번째로 잡았습니다"
    STUCK = (
        "[{who} ]goes to the red line on the side where it shows",
        "[{who:은/는} ]말이 보이는 쪽 빨간 선으로 옮깁니다",
    )
    STUCK_BOTH_SIDES = "[{who} ]goes to the red line on either side", "[{who:은/는} ]어느 쪽이든 빨간 선으로 옮깁니다"
    OUT = "[{who} ]goes back to where it stood", "[{who:은/는} ]원래 자리로 돌아갑니다"
    FLICK_AGAIN = "{who} has not left the red dot and flicks again", "{who:은/는} 빨간 원을 벗어나지 못해 다시 튕깁니다"
    SKATE = "{who} shows two skates and goes again", "{who:이/가} 스케이트를 타고 한 번 더 합니다"
    ALL_FISH = "{who} has every fish: round {round} is over", "{who:이/가} 물고기를 다 모아 {round}라운드가 끝났습니다"
    ALL_CAUGHT = "{catcher} has every ID: round {round} is over", "{catcher:이/가} 모두 잡아 {round}라운드가 끝났습니다"
    CAUGHT_TWICE = "Two catches: round {round} is over", "두 번 잡혀 {round}라운드가 끝났습니다"
    ROUND_OVER = "Round {round} is over", "{round}라운드가 끝났습니다"
    BONUS = "{who} draws a card for holding an ID", "{who:은/는} 학생증으로 카드 1장을 뽑습니다"
    BONUSES = (
        "{who} draws {count} cards for holding {count} IDs",
        "{who:은/는} 학생증 {count}장으로 카드 {count}장을 뽑습니다",
    )
    EMPTY_DECK = "The deck is empty, so {who} draws nothing", "카드 더미가 비어 {who:은/는} 카드를 뽑지 못합니다"
    NEW_CATCHER = "{who} is the Catcher in round {round}", "{round}라운드의 반장은 {who}입니다"
    GAME_OVER = "The game is over", "게임이 끝났습니다"


class Refusal(Phrase):
    NOT_YOUR_TURN = "It is {turn}'s turn, not {who}'s", "지금은 {who:이/가} 아니라 {turn} 차례입니다"
    NO_SKATES_IN_TOURNAMENT = (
        "There are no skates in tournament scoring",
        "토너먼트 점수에서는 스케이트를 탈 수 없습니다",
    )
    NOT_END_OF_TURN = (
        "{who} can skate only at the end of their own turn",
        "{who:은/는} 자기 차례 끝에만 스케이트를 탈 수 있습니다",
    )
    NO_SKATES = "{who} does not have two unused 1s", "{who}에게는 쓰지 않은 1점 카드 두 장이 없습니다"
    CARD_COUNT = "{who} has drawn {drawn} cards, not {count}", "{who}의 카드는 {count}장이 아니라 {drawn}장입니다"
    CARD_VALUE = "A fish card is worth 1, 2 or 3, not {value}", "물고기 카드는 1, 2, 3점입니다({value}점은 없습니다)"
    CARDS_KNOWN = (
        "The referee deals this game's cards and knows their values",
        "심판이 나눠 준 카드라서 점수를 이미 알고 있습니다",
    )
