// Every round of a game, as a score sheet.

import { h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { PRIZE, card, cardDialog, fate, minus, owner, owners, signed } from "./cards.js";

/** `rounds` are the referee's. With `act`, a card can be tapped to correct it. */
export function reviewOf(view, rounds, act) {
  const cell = (round, whose) => {
    const onclick = act && (() => cardDialog(view, round.round, whose, act));
    const taken = round.taker === whose && h("b", { class: "taken number" }, signed(round.pot.reduce((sum, prize) => sum + prize)));
    return h("td", {}, card(whose, whose === PRIZE ? round.prize : round.bids[whose], { onclick, mark: fate(round, whose) }), taken);
  };
  const row = (round) =>
    h("tr", { title: round.text }, h("th", { class: round.sure ? "" : "warn" }, round.round, !round.sure && " ?"), owners(view).map((whose) => cell(round, whose)));
  const scores = rounds.findLast((round) => round.scores)?.scores;
  const total = ({ colour }) => h("td", { class: `number ${view.winners.includes(colour) ? "good" : ""}` }, minus(scores[colour]));
  return h(
    "section",
    { class: "card sheet" },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", {}, t("geier.roundColumn")), owners(view).map((whose) => h("th", {}, owner(view, whose))))),
      h("tbody", {}, rounds.map(row)),
      scores && h("tfoot", {}, h("tr", {}, h("th", { colspan: 2 }, t("geier.total")), view.players.map(total))),
    ),
  );
}
