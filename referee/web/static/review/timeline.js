// The whole game on one line: its rounds, a tick for each flick or pot, and the moment on show.

import { fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { paint } from "../shared/pawn.js";
import { inDoubt, rounds } from "./list.js";

const CROWD = 120;

/** What each game puts on the line: where its bands begin, and its ticks. */
const MARKS = {
  icecool: ({ flicks }) => ({
    bands: rounds(flicks).map(({ title, flicks: [first] }) => ({ at: first.t, title })),
    ticks: flicks
      .filter((flick) => flick.pawn)
      .map(({ t: at, pawn, lines }) => ({
        at,
        colour: pawn,
        scored: lines.some(({ rulings }) => rulings.includes("fish") || rulings.includes("catch")),
        doubt: lines.some(inDoubt),
      })),
  }),
  geier: (game) => ({
    bands: game.rounds.map(({ t: at, round }) => ({ at, title: round })),
    ticks: game.rounds.map(({ t: at, taker, sure }) => ({ at, colour: taker, scored: taker, doubt: !sure })),
  }),
};

export class Timeline {
  #marks = h("div", { class: "marks" });

  constructor({ start_s, end_s }, seek) {
    const oninput = ({ target }) => seek(Number(target.value));
    this.slider = h("input", { type: "range", min: start_s, max: end_s, step: "any", value: start_s, oninput });
    this.element = h("div", { id: "timeline" }, this.#marks, this.slider);
    this.place = (at) => `${(100 * (at - start_s)) / (end_s - start_s)}%`;
    this.end_s = end_s;
  }

  show(game) {
    const { bands, ticks } = MARKS[game.view.game](game);
    const band = ({ at, title }, i) => {
      const style = `left: ${this.place(at)}; right: calc(100% - ${this.place(bands[i + 1]?.at ?? this.end_s)})`;
      return h("span", { class: "band", style }, h("span", {}, title));
    };
    const tick = ({ at, colour, scored, doubt }) => {
      const style = `left: ${this.place(at)}; background: ${colour ? paint(colour) : "var(--dim)"}`;
      return h("i", { class: `tick ${scored ? "scored" : ""} ${doubt ? "doubt" : ""}`, style });
    };
    this.slider.ariaLabel = t("timeline");
    this.#marks.classList.toggle("crowded", ticks.length > CROWD);
    fill(this.#marks, bands.map(band), ticks.map(tick));
  }
}
