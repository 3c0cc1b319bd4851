// Who plays, in which order, and with which deck.

import { dialog, fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { seatChooser } from "../shared/seats.js";

export function setupDialog(view, act) {
  const seats = seatChooser(view, () => draw());
  let deck = view.tournament ? "tournament" : view.deck;
  const body = h("div", { class: "stack setup" });

  const save = async (afresh) => {
    if (afresh && (await act({ type: "new_game" })) === undefined) return;
    const terms = {
      players: seats.players,
      names: seats.names,
      tournament: deck === "tournament",
      deck: deck === "virtual" ? "virtual" : "real",
    };
    if ((await act({ type: "setup", ...terms })) === undefined) return;
    if (view.practice && !afresh) await act({ type: "practice", on: false });
    box.close();
  };
  const choice = (kind) => {
    const onchange = () => (deck = kind);
    return h(
      "label",
      { class: "row" },
      h("input", { type: "radio", name: "deck", value: kind, checked: deck === kind, onchange }),
      h("span", { class: "grow" }, t(`deck.${kind}`)),
    );
  };
  const begun = view.flicks.length > 0;
  const draw = () =>
    fill(
      body,
      h("p", { class: "dim" }, t("seatsHelp")),
      seats.element,
      h("h3", {}, t("fishCards")),
      ["real", "virtual", "tournament"].map(choice),
      h(
        "div",
        { class: "row" },
        h(
          "button",
          { class: "primary grow", disabled: seats.players.length === 1, onclick: () => save(view.phase === "over") },
          t(view.phase === "over" ? "newGame" : "save"),
        ),
        begun &&
          view.phase !== "over" &&
          h("button", { disabled: seats.players.length === 1, onclick: () => save(true) }, t("newGame")),
      ),
    );
  draw();
  const box = dialog(t("players"), body);
}
