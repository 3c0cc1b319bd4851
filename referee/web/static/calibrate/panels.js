// The parts of the page that only show things: the advice, the view from above, and the last word.

import { h } from "../shared/dom.js";
import { said, t } from "../shared/lang.js";
import { plan } from "../shared/school.js";

const percent = (share) => Math.round(100 * share);

export function advicePanel({ quality, advice, trouble }) {
  const readings = [
    ["frame rate", quality.fps?.toFixed(0)],
    ["small", quality.pawn_px?.toFixed(0)],
    ["tilt", quality.tilt_deg?.toFixed(0)],
    ["blur", quality.blur_px.toFixed(1)],
    ["dark", percent(quality.brightness)],
    ["glare", percent(quality.glare)],
  ];
  const mood = (topic) => (advice.some((each) => each.topic === topic) ? "warn" : "dim");
  const chip = ([topic, n]) => n != null && h("span", { class: `chip ${mood(topic)}` }, t(`reading.${topic}`, { n }));
  return [
    h("h3", {}, t("camera")),
    trouble && h("p", { class: "notice bad" }, said(trouble)),
    advice.map((each) => h("p", { class: "notice warn" }, said(each))),
    !trouble && !advice.length && h("p", { class: "good" }, t("goodView")),
    h("div", { class: "row" }, readings.map(chip)),
  ];
}

export function topView({ table, top_mm: [low, high], pawns }, url) {
  const school = plan(table);
  school.svg.setAttribute("viewBox", [...low, high[0] - low[0], high[1] - low[1]].join(" "));
  school.show(Object.entries(pawns).map(([colour, place]) => school.ring(colour, place)));
  return [h("img", { src: url, alt: t("topView") }), school.svg];
}

export function savedPanel(source, { file }) {
  const command = source.live ? "tableref live" : `tableref replay VIDEO --table "${file}"`;
  return h(
    "div",
    { class: "card stack saved" },
    h("h1", { class: "good" }, t("saved")),
    h("p", {}, t(source.live ? "savedForCamera" : "savedInFile", { name: source.name })),
    h("code", {}, command),
    h("p", { class: "dim" }, t("closeThis")),
  );
}
