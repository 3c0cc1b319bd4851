// The words of ICECOOL's live pages. Calls and rulings come worded from the referee.

import { addWords } from "../shared/lang.js";

addWords({
  roundOf: ["Round {round} of {rounds}", "{round} / {rounds} 라운드"],
  roundNumber: ["Round {round}", "{round}라운드"],
  practice: ["Practice", "연습"],
  phone: ["Phone", "휴대폰"],
  noCalls: ["The calls will appear here.", "판정이 여기에 나옵니다."],
  slowMotion: ["{times}× slower", "{times}배 느리게"],
  "sight.searching": [
    "Looking for the school. Point the camera down at the whole of it.",
    "학교를 찾는 중입니다. 카메라가 학교 전체를 내려다보게 하세요.",
  ],
  "sight.lost": ["The school is out of sight, so calls are on hold.", "학교가 보이지 않아 판정을 잠시 멈춥니다."],
  "sight.ended": ["The video has ended.", "영상이 끝났습니다."],
  byButtons: ["Choose the players to keep the game by buttons.", "참가자를 정하면 버튼으로 게임을 진행할 수 있습니다."],

  yes: ["Yes", "예"],
  no: ["No", "아니요"],
  playOn: ["If you play on, the answer is: {guess}", "그대로 진행하면 '{guess}'로 판정합니다"],

  allCalls: ["All calls", "모든 판정"],
  undoIt: ["Undo this", "이것을 되돌리기"],
  theirTurn: ["It is their turn", "이 사람 차례입니다"],
  skateNow: ["Skate: two 1s, another turn", "스케이트: 1점 두 장으로 한 번 더"],
  endRound: ["End the round now", "라운드 바로 끝내기"],
  saveCall: ["Save this call", "이 판정 저장"],
  callSaved: ["The call is saved", "판정을 저장했습니다"],
  callSavedIn: [
    "This folder has the clip, the table and the calls. Attach it to a bug report.",
    "이 폴더에 영상, 테이블, 판정이 들어 있습니다. 버그 신고에 첨부하세요.",
  ],

  seatsHelp: [
    "Tap the colours clockwise round the table, starting with the first Catcher: whoever last saw a penguin. Tap none, and the referee sees it from the play.",
    "첫 반장(가장 최근에 펭귄을 본 사람)부터 시계 방향으로 색을 누르세요. 아무것도 누르지 않으면 심판이 플레이를 보고 알아냅니다.",
  ],
  fishCards: ["Fish cards", "물고기 카드"],
  "deck.real": ["Our own deck: the values are entered at the end", "실제 카드: 점수는 끝날 때 입력합니다"],
  "deck.virtual": ["Dealt by the referee, and seen on phones", "심판이 나눠 주고 휴대폰으로 봅니다"],
  "deck.tournament": ["Tournament: each card is worth 1, and no skates", "토너먼트: 카드마다 1점, 스케이트 없음"],

  yourCards: ["Your fish cards", "내 물고기 카드"],
  worth: ["Worth {score}", "모두 {score}점"],
  realCards: ["You hold {cards} from the real deck.", "실제 카드 {cards}장을 가지고 있습니다."],
  noCards: ["None yet.", "아직 없습니다."],
});
