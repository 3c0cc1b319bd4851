// Hol's der Geier on a player's phone: what the table shows, the referee's questions, and the player's own prizes.

import { redraw } from "../live/link.js";
import { fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { PRIZE, card } from "./cards.js";
import { lastRound, prompt, question, standings } from "./parts.js";
import { reviewOf } from "./review.js";

export function mount(main, link) {
  const page = h("div", { class: "page stack" });
  fill(main, page);
  const prizes = (won) => (won.length ? h("div", { id: "won", class: "spread" }, won.map((prize) => card(PRIZE, prize))) : h("p", { class: "dim" }, t("geier.none")));
  link.on("state", ({ view }) =>
    redraw(page, view, () => [
      view.questions.length > 0 && question(view, view.questions.at(-1), link.act),
      prompt(view),
      view.phase === "over"
        ? reviewOf(view, view.history)
        : [view.last && lastRound(view), h("section", { class: "card stack" }, h("h3", {}, t("geier.yourPrizes")), prizes(view.own_prizes))],
      standings(view),
    ]),
  );
}
