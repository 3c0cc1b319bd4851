// The table screen's dialogs: who plays, and correcting an earlier round.

import { dialog, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { seatChooser } from "../shared/seats.js";
import { PRIZE, cardDialog, upTo } from "./cards.js";
import { spread } from "./parts.js";

export function playersDialog(view, act) {
  const save = async (afresh) => {
    if (afresh && (await act({ type: "new_game" })) === undefined) return;
    if ((await act({ type: "setup", players: seats.players, names: seats.names })) !== undefined) box.close();
  };
  const over = view.phase === "over";
  const buttons = [
    h("button", { class: "primary grow", onclick: () => save(over) }, t(over ? "newGame" : "geier.save")),
    view.played > 0 && !over && h("button", { onclick: () => save(true) }, t("newGame")),
  ].filter(Boolean);
  const seats = seatChooser(view, () => buttons.forEach((button) => (button.disabled = seats.players.length === 1)));
  const box = dialog(t("players"), h("p", { class: "dim" }, t("geier.seatsHelp")), seats.element, h("div", { class: "row" }, buttons));
}

export function roundsDialog(view, act) {
  const button = (round) => h("button", { class: "big", onclick: () => (box.close(), roundDialog(view, round, act)) }, round);
  const box = dialog(t("geier.correct"), h("div", { class: "keypad" }, upTo(view.played).map(button)));
}

function roundDialog(view, round, act) {
  const known = [...view.history, view.last].find((one) => one.round === round);
  const choose = (whose) => (box.close(), cardDialog(view, round, whose, act));
  const button = (type) => h("button", { class: "grow", onclick: () => (box.close(), act({ type, round })) }, t(`geier.${type}`));
  const box = dialog(
    t("geier.round", { round }),
    spread(view, known ? { [PRIZE]: known.prize, ...known.bids } : {}, { choose }),
    !known && h("p", { class: "dim" }, t("geier.covered")),
    h("div", { class: "row" }, button("insert"), button("drop")),
  );
}
