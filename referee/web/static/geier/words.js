// The words and the look of the pages of Hol's der Geier. Rulings come worded from the referee.

import { h } from "../shared/dom.js";
import { addWords } from "../shared/lang.js";

document.head.append(h("link", { rel: "stylesheet", href: "/static/geier/geier.css" }));

addWords({
  "geier.round": ["Round {round}", "{round}라운드"],
  "geier.roundOf": ["Round {round} of {rounds}", "{round} / {rounds} 라운드"],
  "geier.roundColumn": ["Round", "라운드"],
  "geier.prize": ["Prize", "점수 카드"],
  "geier.carried": ["Carried over", "넘어온 카드"],
  "geier.won": ["Prizes: {prizes}", "점수 카드 {prizes}장"],
  "geier.total": ["Total", "합계"],
  "geier.yourPrizes": ["Your prizes", "내가 가져간 점수 카드"],
  "geier.none": ["None yet.", "아직 없습니다."],
  "geier.seatsHelp": [
    "Tap the colours that play. Tap none, and the referee sees them in the first round.",
    "참가하는 색을 누르세요. 아무것도 누르지 않으면 심판이 첫 라운드를 보고 알아냅니다.",
  ],
  "geier.save": ["Save", "저장"],
  "geier.yes": ["Yes", "예"],
  "geier.no": ["No, it is…", "아니요, 다른 카드…"],
  "geier.tapItIn": ["Tap it in", "눌러서 입력"],
  "geier.rubOut": ["Leave it blank", "비워 두기"],
  "geier.correct": ["Correct a round", "라운드 고치기"],
  "geier.covered": [
    "This round's cards are covered on the table, so they are not shown. Tap one to replace it.",
    "이 라운드의 카드는 테이블에서 가려져 있어 보여 주지 않습니다. 바꿀 카드를 누르세요.",
  ],
  "geier.insert": ["A round before this was missed", "이 앞에 빠진 라운드가 있습니다"],
  "geier.drop": ["This round was never played", "하지 않은 라운드입니다"],
  "geier.undo": ["Undo", "되돌리기"],
});
