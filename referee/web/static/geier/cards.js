// Cards as they look on the screen, and the pad for tapping one in.

import { dialog, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { badge, paint } from "../shared/pawn.js";
import "./words.js";

export const PRIZE = "prize";
export const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
export const minus = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? `+${number}` : minus(number));

const BIDS = upTo(15);
const PRIZES = [-5, -4, -3, -2, -1, ...upTo(10)];

/** The prize, then each player's colour. */
export const owners = (view) => [PRIZE, ...view.players.map(({ colour }) => colour)];

/** Whose card it is. */
export const owner = (view, whose) =>
  whose === PRIZE ? h("b", {}, t("geier.prize")) : badge(whose, view.players.find(({ colour }) => colour === whose)?.name);

/** A card, or with no value an empty place. With `onclick` it is a button. */
export function card(whose, value, { onclick, mark = "" } = {}) {
  const kind = value == null ? "blank" : whose !== PRIZE ? "bid" : value < 0 ? "vulture" : "meerkat";
  const text = value == null ? "?" : whose === PRIZE ? signed(value) : value;
  const style = whose === PRIZE ? null : `--paint: ${paint(whose)}`;
  return h(onclick ? "button" : "span", { class: `face ${kind} ${mark}`, "data-whose": whose, style, ...(onclick && { onclick }) }, text);
}

/** How a card fared in a round that has been ruled on. */
export const fate = (round, whose) => (round.taker === whose ? "taker" : round.cancelled.includes(whose) ? "cancelled" : "");

/** Every value, used or not: which are left is for the players to remember. */
export const keypad = (whose, enter) =>
  h("div", { class: "keypad" }, (whose === PRIZE ? PRIZES : BIDS).map((value) => card(whose, value, { onclick: () => enter(value) })));

/** `act` resolves to undefined if the referee refuses. */
export function cardDialog(view, round, whose, act) {
  const enter = async (value) => (await act({ type: "enter", round, whose, value })) !== undefined && box.close();
  const box = dialog(
    [t("geier.round", { round }), " · ", owner(view, whose)],
    keypad(whose, enter),
    h("button", { class: "quiet", onclick: () => enter(null) }, t("geier.rubOut")),
  );
}
