// A flick again in slow motion, close on the moment that decided it.

import { claim } from "../shared/calls.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { overlay } from "../shared/school.js";

const RATE = 0.125;
const BEFORE_S = 0.25;
const AFTER_S = 0.25;
const SPAN_MM = 230;
const LOOPS = 3;

/** The call most worth seeing again: one in doubt, else one that changed the game, else the closest. */
export function deciding(flick) {
  const weight = (line) =>
    (line.sure ? 0 : 8) +
    (line.rulings.length ? 4 : 0) +
    (claim(line) === "flick" ? 0 : 2 + 1 / (2 + Math.abs(line.margin_mm ?? 99)));
  return flick?.lines.filter((line) => line.call !== null && line.at_mm).toSorted((a, b) => weight(b) - weight(a))[0];
}

export const takeOf = (state, line) => state.takes.find((take) => take.from <= line?.t && line.t <= take.to);

/** The replay of a call, or undefined if it was not filmed. A question's goes on until it is answered. */
export function replay(state, line) {
  const take = takeOf(state, line);
  if (!take || !state.scene.table || !line.at_mm) return undefined;
  const school = overlay(state.scene.table);
  const flick = state.view.flicks.find(({ id }) => id === line.flick);
  const pawnsAt = [line.at_mm, line.other_mm];
  school.zoom(line.at_mm, SPAN_MM);
  school.doors[line.door]?.classList.add("called");
  school.show(
    line.pawns.map((colour) => flick?.paths[colour] && school.trail(colour, flick.paths[colour])),
    line.pawns.map((colour, i) => pawnsAt[i] && school.ring(colour, pawnsAt[i])),
  );

  const [left, top, span] = school.svg.getAttribute("viewBox").split(" ").map(Number);
  const [width, height] = state.scene.table.camera.size;
  const percent = (px) => `${(100 * px) / span}%`;
  const style = `left: ${percent(-left - 0.5)}; top: ${percent(-top - 0.5)}; width: ${percent(width)}; height: ${percent(height)}`;
  const video = Object.assign(h("video", { src: `/api/takes/${take.name}`, playsinline: true, style }), {
    muted: true,
  });
  const moment = line.t - take.from;
  let loops = 0;
  const again = () => {
    video.currentTime = Math.max(0, moment - BEFORE_S);
    video.playbackRate = RATE;
    video.play().catch(() => {});
  };
  const lap = () => {
    if (video.seeking || (video.paused && !video.ended) || (!video.ended && video.currentTime < moment + AFTER_S))
      return;
    if (!line.sure || ++loops < LOOPS) return again();
    video.pause();
    video.currentTime = moment;
  };
  video.addEventListener("loadedmetadata", again);
  video.addEventListener("timeupdate", lap);
  const onclick = () => {
    loops = 0;
    again();
  };
  return h(
    "figure",
    { class: "stage replay", onclick },
    h("div", {}, video, school.svg),
    h("figcaption", { class: "chip" }, t("slowMotion", { times: 1 / RATE })),
  );
}
