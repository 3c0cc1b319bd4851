// The words of the review page. Calls and rulings come worded from the referee.

import "../icecool/words.js";
import { addWords } from "../shared/lang.js";

addWords({
  game: ["Game", "게임"],
  statistics: ["Statistics", "통계"],
  report: ["Report", "보고서"],
  missing: [
    "The video is no longer at {path}. Put it back, or run tableref replay on it where it is now: your corrections are kept.",
    "영상이 {path}에 없습니다. 제자리에 돌려놓거나 옮긴 영상으로 tableref replay를 실행하세요. 고친 판정은 그대로 남습니다.",
  ],
  notRecorded: ["This game was not recorded, so there is no video.", "녹화하지 않은 게임이라 영상이 없습니다."],

  play: ["Play or pause (space)", "재생 또는 일시 정지 (스페이스)"],
  frameBefore: ["One frame back (←)", "한 프레임 뒤로 (←)"],
  frameAfter: ["One frame on (→)", "한 프레임 앞으로 (→)"],
  flickBefore: ["The flick before (Shift ←)", "이전 튕기기 (Shift ←)"],
  flickAfter: ["The next flick (Shift →)", "다음 튕기기 (Shift →)"],
  speed: ["Speed", "재생 속도"],
  zoom: ["Zoom", "확대"],
  overlay: ["Lines", "선 표시"],
  timeline: ["Timeline", "타임라인"],
  cardsNow: ["Cards so far", "지금까지의 카드"],

  unsure: ["Unsure: {count} to look at", "확인이 필요한 판정 {count}개"],
  chooseCall: ["Choose a call to see it, with its evidence.", "판정을 고르면 그 장면과 근거를 보여 줍니다."],
  margin: ["from the other verdict", "차이로 갈린 판정"],
  itStands: ["It stands", "맞는 판정"],
  slowly: ["Slowly", "느리게"],

  atTheEnd: ["At the end", "끝났을 때"],
  enterValues: ["Choose a player to enter what their cards are worth.", "참가자를 누르면 카드 점수를 입력할 수 있습니다."],
  watch: ["Watch", "보기"],
});
