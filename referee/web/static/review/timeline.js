// The whole game on one line: its rounds, a tick for each flick, and the moment on show.

import { fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { paint } from "../shared/pawn.js";
import { inDoubt, rounds } from "./list.js";

const CROWD = 120;

export class Timeline {
  #marks = h("div", { class: "marks" });

  constructor({ start_s, end_s }, seek) {
    const oninput = ({ target }) => seek(Number(target.value));
    this.slider = h("input", { type: "range", min: start_s, max: end_s, step: "any", value: start_s, oninput });
    this.element = h("div", { id: "timeline" }, this.#marks, this.slider);
    this.place = (at) => `${(100 * (at - start_s)) / (end_s - start_s)}%`;
    this.end_s = end_s;
  }

  show(flicks) {
    this.slider.ariaLabel = t("timeline");
    const band = ({ title, flicks: [first] }, i, all) => {
      const until = all[i + 1]?.flicks[0].t ?? this.end_s;
      return h("span", { class: "band", style: `left: ${this.place(first.t)}; right: calc(100% - ${this.place(until)})` }, h("span", {}, title));
    };
    const tick = (flick) => {
      const scored = flick.lines.some((line) => line.rulings.includes("fish") || line.rulings.includes("catch"));
      const kind = `tick ${scored ? "scored" : ""} ${flick.lines.some(inDoubt) ? "doubt" : ""}`;
      return h("i", { class: kind, style: `left: ${this.place(flick.t)}; background: ${paint(flick.pawn)}` });
    };
    this.#marks.classList.toggle("crowded", flicks.length > CROWD);
    fill(this.#marks, rounds(flicks).map(band), flicks.filter((flick) => flick.pawn).map(tick));
  }
}
