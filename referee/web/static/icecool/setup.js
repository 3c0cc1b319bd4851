// Who plays, in which order, and with which deck.

import { dialog, fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { badge } from "../shared/pawn.js";

export function setupDialog(view, act) {
  let players = view.players.map(({ colour }) => colour);
  let deck = view.tournament ? "tournament" : view.deck;
  const names = Object.fromEntries(view.players.filter(({ colour, name }) => name !== t(colour)).map(({ colour, name }) => [colour, name]));
  const body = h("div", { class: "stack setup" });

  const save = async (afresh) => {
    if (afresh && (await act({ type: "new_game" })) === undefined) return;
    const terms = { players, names, tournament: deck === "tournament", deck: deck === "virtual" ? "virtual" : "real" };
    if ((await act({ type: "setup", ...terms })) === undefined) return;
    if (view.practice && !afresh) await act({ type: "practice", on: false });
    box.close();
  };
  const toggle = (colour) => {
    players = players.includes(colour) ? players.filter((other) => other !== colour) : [...players, colour];
    draw();
  };
  const seat = (colour) => {
    const place = players.indexOf(colour);
    const oninput = ({ target }) => (names[colour] = target.value);
    return h(
      "div",
      { class: "row" },
      h("button", { class: "seat", "aria-pressed": place >= 0, "data-seat": colour, onclick: () => toggle(colour) }, badge(colour), place >= 0 && h("b", {}, place + 1)),
      place >= 0 && h("input", { class: "grow", value: names[colour], maxlength: 40, placeholder: t("name"), "aria-label": `${t(colour)}: ${t("name")}`, oninput }),
    );
  };
  const choice = (kind) => {
    const onchange = () => (deck = kind);
    return h("label", { class: "row" }, h("input", { type: "radio", name: "deck", value: kind, checked: deck === kind, onchange }), h("span", { class: "grow" }, t(`deck.${kind}`)));
  };
  const begun = view.flicks.length > 0;
  const draw = () =>
    fill(
      body,
      h("p", { class: "dim" }, t("seatsHelp")),
      view.colours.map(seat),
      h("h3", {}, t("fishCards")),
      ["real", "virtual", "tournament"].map(choice),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary grow", disabled: players.length === 1, onclick: () => save(view.phase === "over") }, t(view.phase === "over" ? "newGame" : "save")),
        begun && view.phase !== "over" && h("button", { disabled: players.length === 1, onclick: () => save(true) }, t("newGame")),
      ),
    );
  draw();
  const box = dialog(t("players"), body);
}
