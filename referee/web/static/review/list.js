// Every call of a game, with the unsure ones first.

import { callRow } from "../shared/calls.js";
import { clock, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";

export const inDoubt = (line) => !line.sure || line.flag;

/** Consecutive flicks of one round, or of practice. An accident counts for nothing, but does not end its round. */
export function rounds(flicks) {
  const found = [];
  for (const flick of flicks) {
    const last = found.at(-1);
    const accident = flick.round === null && !flick.lines.some((line) => line.kind === "flick" && line.happened);
    if (last && (accident || (last.round === flick.round && last.game === flick.game))) last.flicks.push(flick);
    else found.push({ round: flick.round, game: flick.game, flicks: [flick] });
  }
  return found.map((one) => ({ ...one, title: one.round ? t("roundNumber", one) : t("practice") }));
}

export function callList(game, { choose, addCall }) {
  const row = (line, options) => {
    const item = callRow(line, options);
    item.dataset.call = line.call;
    return item;
  };
  const part = (title, kind, rows) => h("section", { class: kind }, h("h3", {}, title), h("ol", { class: "list" }, rows));
  if (game.view.game !== "icecool") {
    const told = (line) => h("button", { class: "told", onclick: () => choose(line) }, h("span", { class: "when number dim" }, clock(line.t)), line.text);
    return part(t("allCalls"), "round", game.rounds.map((line) => h("li", { class: "call" }, told(line))));
  }
  const unsure = game.flicks.flatMap((flick) => flick.lines).filter(inDoubt);
  return [
    unsure.length > 0 && part(t("unsure", { count: unsure.length }), "unsure", unsure.map((line) => row(line, { choose }))),
    rounds(game.flicks).map(({ title, flicks }) => part(title, "round", flicks.flatMap((flick) => flick.lines).map((line) => row(line, { choose })))),
    h("button", { class: "quiet", onclick: () => addCall(game.flicks.findLast((flick) => flick.pawn)) }, `+ ${t("addCall")}`),
  ];
}

export function markChosen(call) {
  for (const item of document.querySelectorAll("#calls .chosen")) item.classList.remove("chosen");
  for (const item of document.querySelectorAll(`#calls [data-call="${call}"]`)) item.classList.add("chosen");
}
