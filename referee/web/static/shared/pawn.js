// A player is shown by a colour, a shape and a name together, so that colour is never the only sign.

import { h, s } from "./dom.js";
import { t } from "./lang.js";

const DISC = "M-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0Z";
const LOOKS = {
  red: ["#ff5d5d", DISC],
  yellow: ["#ffd43b", "M0-10 10.5 8.5h-21Z"],
  green: ["#45d483", "M-8-8h16v16h-16Z"],
  blue: ["#58a6ff", "M0-10.5 10.5 0 0 10.5-10.5 0Z"],
  purple: ["#c08cff", "M0-10.5 3.2-3.8 10.5-3 5.1 2.1 6.6 9.5 0 5.8-6.6 9.5-5.1 2.1-10.5-3-3.2-3.8Z"],
  orange: ["#ff9f43", "M-5-9h10l5 9-5 9h-10l-5-9Z"],
  pink: ["#ff8fc7", "M-3.5-10h7v6.5h6.5v7h-6.5v6.5h-7v-6.5h-6.5v-7h6.5Z"],
};

const look = (colour) => (Object.hasOwn(LOOKS, colour) ? LOOKS[colour] : ["#d5dee8", DISC]);

/** The CSS colour in which a pawn is drawn. */
export const paint = (colour) => look(colour)[0];

/** A pawn's shape for an SVG, `size` across, centred on [x, y]. */
export function shape(colour, [x, y] = [0, 0], size = 20) {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  return s("path", { class: "shape", d: look(colour)[1], fill: paint(colour), transform });
}

/** The shape alone, as large as the text round it. */
export const icon = (colour) =>
  s("svg", { class: "icon", viewBox: "-12 -12 24 24", "aria-hidden": true }, shape(colour));

/** The shape and the player's name, or the colour's if they gave none. */
export const badge = (colour, name) =>
  h("span", { class: "badge", "data-colour": colour }, icon(colour), h("bdi", {}, name || t(colour)));
