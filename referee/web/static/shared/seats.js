// Choosing who plays, in which order, and under which names.

import { fill, h } from "./dom.js";
import { addWords, t } from "./lang.js";
import { badge } from "./pawn.js";

/** `.element` shows the choice so far, which is in `.players` and `.names`. */
export function seatChooser(view, changed) {
  const named = view.players.filter(({ colour, name }) => name !== t(colour));
  const seats = {
    element: h("div", { class: "stack setup" }),
    players: view.players.map(({ colour }) => colour),
    names: Object.fromEntries(named.map(({ colour, name }) => [colour, name])),
  };
  const toggle = (colour) => {
    const { players } = seats;
    seats.players = players.includes(colour) ? players.filter((other) => other !== colour) : [...players, colour];
    draw();
    changed();
  };
  const seat = (colour) => {
    const place = seats.players.indexOf(colour);
    const oninput = ({ target }) => (seats.names[colour] = target.value);
    return h(
      "div",
      { class: "row" },
      h(
        "button",
        { class: "seat", "aria-pressed": place >= 0, "data-seat": colour, onclick: () => toggle(colour) },
        badge(colour),
        place >= 0 && h("b", {}, place + 1),
      ),
      place >= 0 &&
        h("input", {
          class: "grow",
          value: seats.names[colour],
          maxlength: 40,
          placeholder: t("name"),
          "aria-label": `${t(colour)}: ${t("name")}`,
          oninput,
        }),
    );
  };
  const draw = () => fill(seats.element, view.colours.map(seat));
  draw();
  return seats;
}

addWords({
  players: ["Players", "참가자"],
  choosePlayers: ["Choose the players", "참가자 정하기"],
  name: ["Name", "이름"],
  newGame: ["New game", "새 게임"],
});
