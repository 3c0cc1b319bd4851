// Why a call was made: the path on the plan, and close up the outline against the doorway or the other pawn.

import { answer, claim, overrule } from "../shared/calls.js";
import { clock, h, s } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { paint } from "../shared/pawn.js";
import { plan } from "../shared/school.js";
import { inDoubt } from "./list.js";

const RADIUS_MM = 10;
const LEAST_SPAN_MM = 100;
const MOST_CLEAR_MM = 20;
const ROUNDING_MM = 0.2;

/** The corners of the floor under a lintel. */
function doorway({ jambs_mm: [a, b], depth_mm }) {
  const scale = depth_mm / 2 / Math.hypot(b[0] - a[0], b[1] - a[1]);
  const aside = (end, side) => [end[0] + side * scale * (a[1] - b[1]), end[1] + side * scale * (b[0] - a[0])];
  return [aside(a, 1), aside(b, 1), aside(b, -1), aside(a, -1)];
}

/** Each pawn's true outline at the moment of a call, and the doorway that it is about. */
export function outlines(school, line) {
  const door = school.table.doors[line.door];
  const places = [line.at_mm, line.other_mm];
  return [
    door && s("polygon", { class: "doorway", points: school.points(doorway(door)) }),
    line.pawns.map((colour, i) => places[i] && school.circle(places[i], RADIUS_MM, { class: "outline", stroke: paint(colour) }, RADIUS_MM)),
  ];
}

/** Where the pawn of a pass was clear beyond the door: by its whole margin, or by as much as a close-up can hold. */
function beyond(line, flick, table) {
  const door = table.doors[line.door];
  if (line.kind !== "pass" || !door || line.margin_mm === null) return undefined;
  const [a, b] = door.jambs_mm;
  const across = ([x, y]) => Math.abs((x - a[0]) * (b[1] - a[1]) - (y - a[1]) * (b[0] - a[0])) / Math.hypot(b[0] - a[0], b[1] - a[1]);
  const wanted = door.depth_mm / 2 + RADIUS_MM + Math.min(line.margin_mm - ROUNDING_MM, MOST_CLEAR_MM);
  let last = line.at_mm;
  for (const [, ...place] of (flick.paths[line.pawns[0]] ?? []).filter(([at]) => at >= line.t - 1e-3)) {
    if (across(place) >= wanted) {
      const share = (wanted - across(last)) / (across(place) - across(last) || 1);
      return [0, 1].map((axis) => last[axis] + share * (place[axis] - last[axis]));
    }
    last = place;
  }
}

const trails = (school, flick) => Object.entries(flick.paths).map(([colour, path]) => school.trail(colour, path));

function wholePlan(line, flick, table) {
  const school = plan(table);
  school.doors[line.door]?.classList.add("lit");
  const standing = Object.entries(flick.before).map(([colour, place]) => school.pawn(colour, place));
  school.show(trails(school, flick), standing, line.at_mm && school.circle(line.at_mm, 45, { class: "here" }));
  school.svg.classList.add("whole");
  return school.svg;
}

function closeUp(line, flick, table) {
  const school = plan(table);
  const clear = beyond(line, flick, table);
  const places = [line.at_mm, line.other_mm, clear, ...(table.doors[line.door]?.jambs_mm ?? [])].filter(Boolean);
  const [low, high] = [Math.min, Math.max].map((most) => [0, 1].map((axis) => most(...places.map((place) => place[axis]))));
  const span = Math.max(LEAST_SPAN_MM, high[0] - low[0] + 4 * RADIUS_MM, high[1] - low[1] + 4 * RADIUS_MM);
  const middle = [0, 1].map((axis) => (low[axis] + high[axis]) / 2);
  school.zoom(middle, span);
  const [left, foot] = [middle[0] - 0.44 * span, middle[1] + 0.44 * span];
  const ruler = [s("path", { class: "ruler", d: `M${left} ${foot - 2}v2h10v-2` }), school.label([left + 13, foot - 1], "10 mm")];
  const inTheDoor = clear && school.circle(line.at_mm, RADIUS_MM, { class: "earlier" });
  school.show(trails(school, flick), outlines(school, { ...line, at_mm: clear ?? line.at_mm }), inTheDoor, ruler);
  school.svg.classList.add("close");
  school.svg.style.setProperty("--mm", `${span / 240}px`);
  return school.svg;
}

export function evidence(line, flick, table, { act, addCall, replay }) {
  const margin = line.margin_mm !== null && [h("b", { class: "margin number" }, `${Math.abs(line.margin_mm).toFixed(1)} mm`), h("span", { class: "dim grow" }, t("margin"))];
  const speed = claim(line) === "flick" && flick.speed_mm_s && h("b", { class: "margin number" }, `${(flick.speed_mm_s / 1000).toFixed(2)} m/s`);
  const confirm = h("button", { class: "confirm", onclick: () => act(answer(line, line.happened)) }, t("itStands"));
  return [
    h("p", { class: inDoubt(line) ? "warn" : "" }, h("span", { class: "dim number" }, clock(line.t)), " ", h("b", {}, line.text)),
    table && h("div", { class: "plans" }, wholePlan(line, flick, table), line.at_mm && closeUp(line, flick, table)),
    (margin || speed) && h("p", { class: "row" }, margin || speed),
    h(
      "div",
      { class: "row" },
      overrule(line, act, "primary"),
      inDoubt(line) && confirm,
      h("button", { onclick: replay }, `▶ ${t("slowly")}`),
      h("button", { "aria-label": t("addCall"), title: t("addCall"), onclick: () => addCall(flick) }, "+"),
    ),
  ].map((part) => part || null);
}
