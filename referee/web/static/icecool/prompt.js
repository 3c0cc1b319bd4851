// What to do now, in letters that can be read across the table.

import { h } from "../shared/dom.js";
import { icon, paint } from "../shared/pawn.js";

const SHORT = 44; // letters that fit at the largest size

export function prompt(view, placings = view.placings) {
  const meant = view.phase === "over" ? view.winners : view.phase === "play" && view.turn ? [view.turn] : [];
  const step = ({ pawn, text, done }) =>
    h("li", { class: done ? "good" : "warn" }, done ? "✓" : icon(pawn), h("span", {}, text));
  return h(
    "section",
    { class: `prompt card ${view.phase}`, style: meant.length ? `--paint: ${paint(meant[0])}` : null },
    h("h1", { class: view.prompt.length > SHORT ? "long" : "" }, meant.map(icon), h("span", {}, view.prompt)),
    placings.length > 0 && h("ul", { class: "placings" }, placings.map(step)),
  );
}
