// What the table screen and the phones both show.

import { h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { badge, icon, paint } from "../shared/pawn.js";
import { PRIZE, card, cardDialog, fate, minus, owner, owners } from "./cards.js";

export function prompt({ phase, prompt, winners }) {
  const style = winners.length ? `--paint: ${paint(winners[0])}` : null;
  const size = phase === "over" && prompt.length < 32 ? "" : "long";
  return h("section", { class: `prompt card ${phase}`, style }, h("h1", { class: size }, winners.map(icon), h("span", {}, prompt)));
}

/** The referee's doubt about a card, with the buttons that settle it. */
export function question(view, { round, whose, guess, text }, act) {
  const button = (label, onclick, kind = "") => h("button", { class: `big grow ${kind}`, onclick }, t(label));
  const answers = [
    guess !== null && button("geier.yes", () => act({ type: "enter", round, whose, value: guess }), "primary"),
    button(guess === null ? "geier.tapItIn" : "geier.no", () => cardDialog(view, round, whose, act)),
  ];
  return h("section", { class: "question card stack", role: "alert" }, h("h2", {}, text), h("div", { class: "row" }, answers));
}

/** A round's cards side by side. `mark(whose)` styles one, and `choose(whose)` makes them buttons. */
export function spread(view, cards, { carried = [], mark = () => "", choose } = {}) {
  const place = (face, label) => h("div", { class: "place" }, face, label);
  const pile = carried.length > 0 && place(h("div", { class: "pile" }, carried.map((prize) => card(PRIZE, prize))), h("span", { class: "dim" }, t("geier.carried")));
  const [prize, ...bids] = owners(view).map((whose) =>
    place(card(whose, cards[whose], { mark: mark(whose), onclick: choose && (() => choose(whose)) }), owner(view, whose)),
  );
  // On a narrow screen the bids go on the next line together.
  return h("div", { class: "spread" }, h("div", { class: "spread" }, pile, prize), h("div", { class: "spread" }, bids));
}

/** The last round's bids, which top the discard piles, and its ruling. */
export function lastRound(view, choose) {
  const { last } = view;
  return h(
    "section",
    { id: "last", class: "card stack" },
    h("h3", {}, t("geier.round", last)),
    spread(view, { [PRIZE]: last.prize, ...last.bids }, { carried: last.pot?.slice(0, -1), mark: (whose) => fate(last, whose), choose }),
    h("p", { class: "ruling" }, last.speech),
  );
}

/** Until the end, only how many prizes lie face down before each player. */
export function standings({ players, winners }) {
  const seat = ({ colour, name, prizes, score }) =>
    h(
      "li",
      { class: `card ${winners.includes(colour) ? "winner" : ""}`, "data-player": colour },
      badge(colour, name),
      score !== null && h("b", { class: "score number" }, minus(score)),
      h("span", { class: "dim" }, t("geier.won", { prizes })),
    );
  return h("ul", { class: "standings" }, players.map(seat));
}
