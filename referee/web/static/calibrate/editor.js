// The picture with its marks, which a mouse, a finger or the arrow keys can choose, move and add to.

import { fill, s } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { middle, nearest } from "./draft.js";
import { Magnifier } from "./magnifier.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEYS_PAUSE_MS = 400; // presses closer together than this are one move
const SLOP = 3; // a press that wanders fewer screen pixels than this is a click

const shift = (points, by) => points.forEach((point) => point.forEach((_, axis) => (point[axis] += by[axis])));

/** `on.choose()` follows a change of `chosen`; `on.move()` comes before each move of a mark, `on.moved()` after. */
export class Editor {
  chosen = null; // {kind: "rooms" | "doors", index}
  #on;
  #marks = null;
  #handles = new Map(); // by id: the points that each stands for, others that move with them, and their owner
  #drag = null;
  #picking = null;
  #keysTimer = null;
  #size = [1, 1];
  #image = new Image();
  #magnifier = new Magnifier();
  #picture = s("image", { x: -0.5, y: -0.5 });
  #fitted = s("g");
  #layer = s("g", { class: "marks" });
  #clicks = s("g");

  constructor(on) {
    this.#on = on;
    const events = {
      onpointerdown: (event) => this.#press(event),
      onpointermove: (event) => this.#glide(event),
      onpointerup: (event) => this.#release(event),
      onpointercancel: () => this.#release(null),
      onpointerleave: () => this.#drag || this.#magnifier.hide(),
      onkeydown: (event) => this.#key(event),
    };
    this.svg = s(
      "svg",
      { class: "editor", tabindex: -1, ...events },
      this.#picture,
      this.#fitted,
      this.#layer,
      this.#clicks,
    );
    new ResizeObserver(() => this.#rescale()).observe(this.svg);
    addEventListener("focusin", (event) => this.svg.contains(event.target) || this.#magnifier.hide());
  }

  get busy() {
    return Boolean(this.#drag || this.#keysTimer);
  }

  /** Resolves when it has loaded, or failed to. */
  async showPicture(url, size) {
    const image = Object.assign(new Image(), { src: url });
    await image.decode().catch(() => {});
    [this.#image, this.#size] = [image, size];
    Object.entries({ href: url, width: size[0], height: size[1] }).forEach((pair) =>
      this.#picture.setAttribute(...pair),
    );
  }

  /** Looks at these points with some room round them, or else at the whole picture. */
  frame(size, points = [[0, 0], size]) {
    const [low, high] = [Math.min, Math.max].map((end) => [0, 1].map((axis) => end(...points.map((p) => p[axis]))));
    const margin = 0.035 * Math.max(high[0] - low[0], high[1] - low[1]);
    const box = [...low.map((part) => part - margin), ...high.map((part, axis) => part - low[axis] + 2 * margin)];
    this.svg.setAttribute("viewBox", box.join(" "));
    this.#rescale();
  }

  /** Draws a fitted table, from school.js, under the marks. */
  showSchool(school) {
    const [x, y, width, height] = school?.box ?? [];
    Object.entries({ x, y, width, height }).forEach((pair) => school?.svg.setAttribute(...pair));
    fill(this.#fitted, school?.svg);
  }

  /** The marks are changed in place. */
  showMarks(marks, fitted = true) {
    this.#marks = marks;
    this.#layer.classList.toggle("unfitted", !fitted);
    this.#draw();
  }

  choose(chosen) {
    this.chosen = chosen;
    this.#draw();
    this.#on.choose();
  }

  /** Waits for one click, showing those so far. Resolves to null if it is called off. */
  pick(earlier = []) {
    const cursor = [...(earlier.at(-1) ?? this.#size.map((side) => side / 2))];
    return new Promise((resolve) => {
      this.#picking = { earlier, cursor, resolve };
      this.#draw();
      this.svg.focus({ preventScroll: true });
    });
  }

  stopPicking(px = null) {
    this.#picking?.resolve(px);
    this.#picking = null;
    this.#magnifier.hide();
    this.#draw();
  }

  #rescale() {
    this.svg.style.setProperty("--px", 1 / (this.svg.getScreenCTM()?.a || 1));
  }

  #knob(px, attributes) {
    const rings = s("g", {}, s("circle", { class: "reach", r: 15 }), s("circle", { class: "knob", r: 7 }));
    return s("g", { transform: `translate(${px})`, ...attributes }, rings);
  }

  #handle(id, label, points, owner = null, followers = []) {
    this.#handles.set(id, { points, owner, followers });
    return this.#knob(middle(points), { id, class: "handle", tabindex: 0, role: "button", "aria-label": label });
  }

  #isChosen({ kind, index }) {
    return this.chosen?.kind === kind && this.chosen.index === index;
  }

  #room(room, index) {
    const [owner, id, n] = [{ kind: "rooms", index }, `room-${index}`, room.number];
    const corner = (part, k, followers) =>
      this.#handle(`${id}-${part}-${k}`, t(`handle.${part}`, { n, k: k + 1 }), [room[part][k]], owner, followers);
    // A red line keeps its distance from the wall, so its corner goes where the wall's does.
    const corners = () =>
      room.rim.map((px, k) => [corner("red_line", k), corner("rim", k, [nearest(room.red_line, px)])]);
    this.#handles.set(id, { points: [], owner });
    return s(
      "g",
      { class: this.#isChosen(owner) ? "chosen" : null },
      s("polygon", {
        id,
        class: "outline rim",
        points: room.rim.join(" "),
        tabindex: 0,
        role: "button",
        "aria-label": t("roomNumber", { n }),
      }),
      s("polygon", { class: "outline", points: room.red_line.join(" ") }),
      this.#isChosen(owner) && corners(),
    );
  }

  #door(door, index) {
    const [owner, id, n] = [{ kind: "doors", index }, `door-${index}`, index + 1];
    return s(
      "g",
      { class: this.#isChosen(owner) ? "chosen" : null },
      s("polyline", { class: "outline", points: door.rim.join(" ") }),
      this.#handle(id, t("doorNumber", { n }), door.rim, owner),
      this.#isChosen(owner) &&
        door.rim.map((px, k) => this.#handle(`${id}-${k}`, t("handle.jamb", { n, k: k + 1 }), [px], owner)),
    );
  }

  #draw() {
    const [marks, picking, focused] = [this.#marks, this.#picking, document.activeElement?.id];
    this.#handles.clear();
    const rooms = marks?.rooms.map((room, index) => this.#room(room, index)) ?? [];
    if (this.chosen?.kind === "rooms") rooms.push(...rooms.splice(this.chosen.index, 1)); // its corners lie on its neighbours
    const rest = marks && [
      marks.doors.map((door, index) => this.#door(door, index)),
      this.#handle("start", t("startDot"), [marks.start]),
    ];
    fill(this.#layer, rooms, rest);
    fill(
      this.#clicks,
      picking?.earlier.map((px) => this.#knob(px, { class: "handle click" })),
      picking && this.#knob(picking.cursor, { class: "handle cursor" }),
    );
    this.svg.classList.toggle("picking", Boolean(picking));
    if (this.#handles.has(focused)) document.getElementById(focused).focus({ preventScroll: true });
  }

  #px(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  #magnify(px) {
    this.#magnifier.show(this.#image, px, this.svg.getScreenCTM());
  }

  #press(event) {
    if (event.button || !event.isPrimary) return;
    this.svg.setPointerCapture(event.pointerId);
    if (this.#picking) return this.#magnify(this.#px(event));
    const element = event.target.closest("[id]");
    const handle = this.#handles.get(element.id);
    event.preventDefault(); // or the browser would focus an element that is about to be drawn anew
    (handle ? element : this.svg).focus({ preventScroll: true });
    this.choose(handle?.owner ?? null);
    if (!handle?.points.length) return;
    this.#drag = { ...handle, last: this.#px(event), moved: false };
    this.#magnify(middle(handle.points));
  }

  #glide(event) {
    const [drag, px] = [this.#drag, this.#px(event)];
    if (this.#picking) this.#magnify(px);
    if (!drag || !event.isPrimary) return;
    const by = px.map((part, axis) => part - drag.last[axis]);
    if (!drag.moved && Math.hypot(...by) * this.svg.getScreenCTM().a < SLOP) return;
    if (!drag.moved) this.#on.move();
    Object.assign(drag, { last: px, moved: true });
    shift([...drag.points, ...drag.followers], by);
    this.#draw();
    this.#magnify(middle(drag.points));
  }

  #release(event) {
    const moved = this.#drag?.moved;
    this.#drag = null;
    this.#magnifier.hide();
    if (moved) this.#on.moved();
    else if (this.#picking && event?.button === 0) this.stopPicking(this.#px(event));
  }

  #key(event) {
    const [picking, handle] = [this.#picking, this.#handles.get(event.target.id)];
    const points = picking ? [picking.cursor] : handle?.points;
    if (event.key === "Enter" || event.key === " ") {
      if (picking) this.stopPicking(picking.cursor);
      else if (handle) this.choose(handle.owner);
    } else if (ARROWS[event.key] && points?.length) {
      if (!picking) this.#keepMoving();
      shift(
        [...points, ...(handle?.followers ?? [])],
        ARROWS[event.key].map((part) => part * (event.shiftKey ? 10 : 1)),
      );
      this.#draw();
      this.#magnify(middle(points));
    } else {
      return this.#magnifier.hide();
    }
    event.preventDefault();
  }

  #keepMoving() {
    if (!this.#keysTimer) this.#on.move();
    clearTimeout(this.#keysTimer);
    this.#keysTimer = setTimeout(() => {
      this.#keysTimer = null;
      this.#on.moved();
    }, KEYS_PAUSE_MS);
  }
}
