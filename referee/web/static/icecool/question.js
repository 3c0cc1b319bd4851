// An unsure call, put to the players.

import { answer } from "../shared/calls.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/lang.js";

export function question(line, act) {
  const button = (happened) =>
    h(
      "button",
      { class: `big grow ${happened === line.happened ? "primary" : ""}`, onclick: () => act(answer(line, happened)) },
      t(happened ? "yes" : "no"),
    );
  return h(
    "section",
    { class: "question card stack", role: "alert" },
    h("h2", {}, line.question),
    h("div", { class: "row" }, button(true), button(false)),
    h("p", { class: "dim" }, t("playOn", { guess: t(line.happened ? "yes" : "no") })),
  );
}
