// The live picture, cut to the school, with the last flick's trails and the places where pawns must go.

import { fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { overlay } from "../shared/school.js";
import { redraw } from "../live/link.js";
import { livePicture } from "../live/picture.js";

const MARGIN_MM = 25;

/** The school's part of the picture, in even pixels as the server cuts it. */
function boxOf(school) {
  const { rooms, camera, wall_height_mm } = school.table;
  const corners = rooms.flatMap((room) => room.corners_mm.map((corner) => school.at(corner, wall_height_mm)));
  const even = (px, axis) => 2 * Math.floor(Math.max(0, Math.min(px, camera.size[axis])) / 2);
  const edge = (extreme, outwards) =>
    [0, 1].map((axis) =>
      even(extreme(...corners.map((corner) => corner[axis])) + outwards * MARGIN_MM * school.unit, axis),
    );
  const [low, high] = [edge(Math.min, -1), edge(Math.max, 1)];
  return [...low, high[0] - low[0], high[1] - low[1]];
}

export function board(link) {
  const picture = livePicture(link);
  const drawing = h("div", { class: "drawing" });
  const sign = h("div", { class: "sign" });
  let school;

  link.on("state", ({ scene, view, camera }) => {
    const table = scene.sight === "watching" ? scene.table : null;
    redraw(drawing, table, () => {
      school = table && overlay(table);
      picture.box = school ? boxOf(school) : [];
      school?.svg.setAttribute("viewBox", picture.box.map((px, i) => (i < 2 ? px - 0.5 : px)).join(" "));
      return school?.svg;
    });
    const status = camera.state === "on" ? (scene.sight ?? "searching") : camera.state;
    fill(sign, status !== "watching" && h("p", {}, t(`sight.${status}`)));
    if (!school) return;

    const flick = view.flicks.findLast(({ pawn }) => pawn);
    const shown = view.phase === "setup" ? undefined : flick;
    const due = view.placings.filter(({ done }) => !done);
    const passed =
      shown?.lines.filter((line) => line.happened && (line.of ?? line.kind) === "pass").map(({ door }) => door) ?? [];
    school.doors.forEach((door, index) => door.classList.toggle("lit", passed.includes(index)));
    redraw(school.marks, [shown?.paths, scene.pawns, due], () => [
      Object.entries(shown?.paths ?? {}).map(([colour, path]) => school.trail(colour, path)),
      Object.entries(scene.pawns).map(([colour, place]) => school.ring(colour, place)),
      due.map(({ pawn, to_mm }) => to_mm.map((place) => school.target(pawn, place))),
    ]);
  });
  return h("section", { class: "stage board" }, picture.canvas, drawing, sign);
}
