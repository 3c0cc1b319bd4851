// The players' last word: each of these is one tap to open and one to decide.

import { callPad, callRow, overrule } from "../shared/calls.js";
import { dialog, fill, h } from "../shared/dom.js";
import { language, t } from "../shared/lang.js";
import { ask } from "../shared/net.js";
import { badge } from "../shared/pawn.js";
import { valuesDialog } from "../shared/players.js";
import { replay, takeOf } from "./replay.js";

/** Opens a dialog whose first entry closes it. `content(act)` makes its children. */
function once(link, title, content) {
  const box = dialog(
    title,
    content((entry) => (box.close(), link.act(entry))),
  );
  return box;
}

export function callDialog(link, line) {
  const save = async () => {
    const folder = await link.act({ type: "save_call", t: line.t });
    if (folder) dialog(t("callSaved"), h("p", {}, t("callSavedIn")), h("code", {}, folder));
  };
  once(link, line.text, (act) => [
    replay(link.state, line),
    h(
      "div",
      { class: "row" },
      overrule(line, act, "primary big grow"),
      takeOf(link.state, line) && h("button", { onclick: save }, t("saveCall")),
    ),
  ]);
}

export function addDialog(link, flick, last = true) {
  once(link, t("addCall"), (act) => callPad(link.state.view, flick, act, last)).classList.add("wide");
}

export async function historyDialog(link) {
  const list = h("ol", { class: "list history" });
  const act = (entry) => link.act(entry).then(draw);
  const rows = (flick) => {
    const add = () => (box.close(), addDialog(link, flick, false));
    const heading =
      flick.pawn &&
      h(
        "li",
        { class: "row" },
        h("h3", { class: "grow" }, flick.round ? t("roundNumber", flick) : t("practice")),
        h("button", { class: "quiet", onclick: add }, `+ ${t("addCall")}`),
      );
    return [heading, flick.lines.map((line) => callRow(line, { act }))];
  };
  const draw = async () => fill(list, (await ask(`/api/history?language=${language}`)).toReversed().map(rows));
  await draw();
  const box = dialog(t("allCalls"), list);
  box.classList.add("wide");
}

function countCards(link, player) {
  const seeing = link.state.camera.state === "on";
  valuesDialog(player, link.act, seeing && (() => link.act({ type: "read_cards" })));
}

export const countsOwnCards = (view) => view.deck === "real" && !view.tournament;

export function playerDialog(link, player) {
  const { view } = link.state;
  const { colour } = player;
  if (view.phase === "over") return countsOwnCards(view) && countCards(link, player);
  return once(link, badge(colour, player.name), (act) => [
    h(
      "button",
      { class: "big", disabled: view.turn === colour, onclick: () => act({ type: "turn", player: colour }) },
      t("theirTurn"),
    ),
    !view.tournament &&
      h("button", { class: "big", onclick: () => act({ type: "skate", player: colour }) }, t("skateNow")),
    h("button", { class: "quiet", onclick: () => act({ type: "end_round" }) }, t("endRound")),
  ]);
}

export function undoDialog(link) {
  const { entry, text } = link.state.view.undo;
  once(link, text, (act) =>
    h("button", { class: "primary big", onclick: () => act({ type: "undo", entry }) }, t("undoIt")),
  );
}
