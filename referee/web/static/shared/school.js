// The school as SVG, from a table's JSON: flat as a plan, or laid over the camera's picture.

import { fill, s } from "./dom.js";
import { t } from "./lang.js";
import { paint, shape } from "./pawn.js";

const PAWN_MM = 20;
export const FISH = "M-9 0Q-2-8 5-1.5L10-5V5L5 1.5Q-2 8-9 0Z";

const middle = (points) => [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);

/** (place in mm, height in mm) → pixel, as calibration's Camera.to_px does it. */
export function projection({ size, focal_px, distortion, rotation, position_mm }) {
  const angle = Math.hypot(...rotation);
  const k = rotation.map((part) => part / (angle || 1));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return ([x, y], height = 0) => {
    const v = [x - position_mm[0], y - position_mm[1], position_mm[2] - height];
    const along = (k[0] * v[0] + k[1] * v[1] + k[2] * v[2]) * (1 - cos);
    const across = [k[1] * v[2] - k[2] * v[1], k[2] * v[0] - k[0] * v[2], k[0] * v[1] - k[1] * v[0]];
    const seen = v.map((part, i) => part * cos + across[i] * sin + k[i] * along);
    const flat = [seen[0] / seen[2], seen[1] / seen[2]];
    const bend = 1 + distortion * (flat[0] ** 2 + flat[1] ** 2);
    return flat.map((part, i) => part * bend * focal_px + (size[i] - 1) / 2);
  };
}

/** `.svg` goes in the page; `.show(…)` replaces the marks on it with those made by the other methods. */
class School {
  constructor(table, kind, at, box) {
    Object.assign(this, { table, at, box });
    const [x, y] = table.start_mm;
    this.unit = Math.hypot(...at([x + 1, y]).map((part, i) => part - at([x, y])[i])); // the length of a millimetre
    this.doors = table.doors.map((door) => this.#door(door));
    this.marks = s("g");
    const rooms = table.rooms.map((room) => this.#room(room));
    const start = this.circle(table.start_mm, 5, { class: "start" });
    this.svg = s("svg", { class: `school ${kind}`, viewBox: box.join(" "), style: `--mm: ${this.unit}px` });
    fill(this.svg, s("g", { class: "ground" }, rooms, start, this.doors), this.marks);
  }

  show(...marks) {
    fill(this.marks, marks);
  }

  /** Looks at a square of `span_mm` round a place; with no place, at everything again. */
  zoom(place, span_mm = 180) {
    const span = span_mm * this.unit;
    const box = place ? [...this.at(place).map((part) => part - span / 2), span, span] : this.box;
    this.svg.setAttribute("viewBox", box.join(" "));
  }

  points(places, height = 0) {
    return places.map((place) => this.at(place, height).join(",")).join(" ");
  }

  circle(place, radius_mm, attributes, height = 0) {
    const [cx, cy] = this.at(place, height);
    return s("circle", { cx, cy, r: radius_mm * this.unit, ...attributes });
  }

  label(place, text, attributes) {
    const [x, y] = this.at(place);
    return s("text", { x, y, class: "label", ...attributes }, text);
  }

  pawn(colour, place) {
    return shape(colour, this.at(place, PAWN_MM / 2), PAWN_MM * this.unit);
  }

  /** A ring that leaves the real pawn in sight, with its shape beside it. */
  ring(colour, place, kind = "ring") {
    const [x, y] = this.at(place, PAWN_MM / 2);
    const ring = [{ class: "halo" }, { stroke: paint(colour) }].map((look) =>
      this.circle(place, 16, look, PAWN_MM / 2),
    );
    return s(
      "g",
      { class: kind, "data-colour": colour },
      ring,
      shape(colour, [x + 16 * this.unit, y - 16 * this.unit], 14 * this.unit),
    );
  }

  /** Where a pawn must be put. */
  target(colour, place) {
    return this.ring(colour, place, "target");
  }

  /** An event's path: steps of [t, x_mm, y_mm, height_mm]. */
  trail(colour, path) {
    const points = path.map(([, x, y, height]) => this.at([x, y], height + PAWN_MM / 2).join(",")).join(" ");
    return s("g", { class: "trail" }, s("polyline", { points }), s("polyline", { points, stroke: paint(colour) }));
  }

  #room(room) {
    return s(
      "g",
      { class: "room" },
      s("polygon", { class: "walls", points: this.points(room.corners_mm, this.table.wall_height_mm) }),
      s("polygon", { class: "red-line", points: this.points(room.red_line_mm) }),
      this.label(middle(room.corners_mm), t(room.name), { class: "name", dy: -22 * this.unit }),
    );
  }

  #door(door) {
    const [x, y] = this.at(middle(door.jambs_mm), this.table.wall_height_mm);
    const fish = s("path", { class: "fish", d: FISH, transform: `translate(${x} ${y}) scale(${1.3 * this.unit})` });
    const opening = s("polyline", { points: this.points(door.jambs_mm, this.table.wall_height_mm) });
    return s("g", { class: "door" }, opening, door.fish && fish);
  }
}

/** The school from straight above; its SVG is measured in millimetres. */
export function plan(table, margin_mm = 16) {
  const corners = table.rooms.flatMap((room) => room.corners_mm);
  const low = [0, 1].map((axis) => Math.min(...corners.map((corner) => corner[axis])) - margin_mm);
  const high = [0, 1].map((axis) => Math.max(...corners.map((corner) => corner[axis])) + margin_mm);
  return new School(table, "plan", (place) => place, [...low, high[0] - low[0], high[1] - low[1]]);
}

/** The school as the camera sees it; its SVG is measured in pixels, and goes after the picture in a `.stage`. */
export const overlay = (table) =>
  new School(table, "overlay", projection(table.camera), [-0.5, -0.5, ...table.camera.size]);
