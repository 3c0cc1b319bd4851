// The video with its overlay, the controls, the timeline and the score as it stood.

import { clock, fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { badge } from "../shared/pawn.js";
import { overlay, plan } from "../shared/school.js";
import { outlines } from "./evidence.js";
import { Player } from "./player.js";
import { Timeline } from "./timeline.js";

const SLOW = 0.125;
const RATES = [SLOW, 0.25, 0.5, 1, 2, 4];
const ROUND_A_CALL_S = 0.3;
const LINGER_S = 2.5;
const ZOOM_SPAN_MM = 200;
const HALF_FRAME_S = 0.02;

const endOf = (flick) => Math.max(flick.t, ...flick.lines.map((line) => line.t), ...Object.values(flick.paths).map((path) => path.at(-1)[0]));

export class Screen {
  #game;
  #school;
  #line;
  #scored;

  constructor(element, game, complain) {
    this.player = new Player(game.reels, game.end_s, () => this.#draw(), complain);
    this.timeline = new Timeline(game, (at) => this.player.seek(at));
    this.aspect = game.reels.length ? game.reels[0].size[0] / game.reels[0].size[1] : 1;
    this.picture = h("div", { class: "stage", style: `--aspect: ${this.aspect}` });
    this.controls = h("div", { id: "controls", class: "row" });
    this.standing = h("div", { id: "standing", class: "row" });
    this.shows = { overlay: true, zoom: false };
    fill(element, h("div", { class: "window" }, this.picture), this.controls, this.timeline.element, this.standing);
    addEventListener("keydown", (event) => this.#press(event));
    this.#game = game;
    this.#drawControls();
    this.player.seek(game.start_s);
  }

  show(game) {
    this.#game = game;
    this.#school = this.#scored = undefined;
    this.timeline.show(game);
    this.#drawControls();
    this.#draw();
  }

  tableAt(at) {
    const { tables } = this.#game;
    return (tables.findLast((one) => one.t <= at) ?? tables[0])?.table;
  }

  /** Draws that call's outlines on the picture, and zooms on it if asked. */
  examine(line) {
    this.#line = line;
    this.#draw();
  }

  replay(line) {
    this.player.play(line.t - ROUND_A_CALL_S, line.t + ROUND_A_CALL_S, SLOW);
  }

  watch(flick) {
    this.player.play(flick.t - 1, endOf(flick) + 1, 1);
  }

  #toggle() {
    const { player } = this;
    if (player.playing) player.seek(player.t);
    else player.play(player.t < player.end_s - 0.2 ? player.t : this.#game.start_s);
  }

  #jump(way) {
    const { flicks } = this.#game;
    const now = this.player.t;
    const flick = way > 0 ? flicks.find((one) => one.t > now + 0.1) : flicks.findLast((one) => one.t < now - 0.1);
    if (flick) this.player.seek(flick.t);
  }

  #press(event) {
    const { key, target } = event;
    const typing = target.closest("dialog, select") || (key === " " && target.closest("button, a"));
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (key === " ") this.#toggle();
    else if (!way) return;
    else if (event.shiftKey) this.#jump(way);
    else this.player.step(way);
    event.preventDefault();
  }

  #drawControls() {
    const { player, shows } = this;
    const flicked = this.#game.flicks.length > 0;
    const button = (id, sign, onclick) => h("button", { id, title: t(id), "aria-label": t(id), onclick }, sign);
    const switchFor = (what) => {
      const onclick = ({ currentTarget }) => {
        currentTarget.ariaPressed = shows[what] = !shows[what];
        this.#draw();
      };
      return h("button", { id: what, "aria-pressed": shows[what], onclick }, t(what));
    };
    const onchange = ({ target }) => {
      player.rate = Number(target.value);
      if (player.playing) player.play();
    };
    this.playButton = button("play", "▶", () => this.#toggle());
    this.now = h("span", { id: "now", class: "number grow" });
    fill(
      this.controls,
      flicked && button("flickBefore", "«", () => this.#jump(-1)),
      button("frameBefore", "‹", () => player.step(-1)),
      this.playButton,
      button("frameAfter", "›", () => player.step(1)),
      flicked && button("flickAfter", "»", () => this.#jump(1)),
      this.now,
      h("select", { "aria-label": t("speed"), onchange }, RATES.map((rate) => h("option", { value: rate, selected: rate === player.rate }, `${rate}×`))),
      flicked && [switchFor("zoom"), switchFor("overlay")],
    );
  }

  #draw() {
    const { t: now, playing } = this.player;
    const { flicks } = this.#game;
    const begun = flicks.findLastIndex((flick) => flick.t <= now + HALF_FRAME_S);
    this.playButton.textContent = playing ? "❚❚" : "▶";
    this.now.textContent = clock(now, 2);
    this.timeline.slider.value = now;
    this.picture.ariaBusy = this.player.waiting;
    this.#drawPicture(now, flicks[begun]);
    const told = flicks[begun]?.lines.every((line) => line.t <= now + HALF_FRAME_S || !line.rulings.length);
    this.#drawStanding(flicks[begun], flicks[told ? begun : begun - 1]);
  }

  #drawPicture(now, flick) {
    const { player, picture } = this;
    const filmed = this.#game.reels.length > 0;
    const table = this.tableAt(now + HALF_FRAME_S);
    if (!this.#school || this.#school.table !== table) {
      this.#school = table && (filmed ? overlay : plan)(table);
      picture.querySelector(".school")?.remove();
      if (!picture.firstChild) picture.append(player.canvas, player.video);
      if (table) picture.append(this.#school.svg);
    }
    picture.parentElement.hidden = !filmed && !table;
    const school = this.#school;
    if (!school) return;
    const line = this.#line?.flick === flick?.id ? this.#line : undefined;
    const sofar = Object.entries(flick && (!filmed || now < endOf(flick) + LINGER_S) ? flick.paths : {})
      .map(([colour, path]) => [colour, path.filter(([at]) => at <= now + 1e-3)])
      .filter(([, path]) => path.length);
    const places = { ...flick?.before, ...Object.fromEntries(sofar.map(([colour, path]) => [colour, path.at(-1).slice(1, 3)])) };
    school.svg.toggleAttribute("hidden", filmed && !this.shows.overlay);
    school.show(
      sofar.map(([colour, path]) => school.trail(colour, path)),
      !filmed && Object.entries(places).map(([colour, place]) => school.pawn(colour, place)),
      line && Math.abs(now - line.t) < ROUND_A_CALL_S + HALF_FRAME_S && outlines(school, line),
    );
    const centre = this.#line?.at_mm ?? places[flick?.pawn];
    picture.style.transform = this.shows.zoom && centre ? zoomOn(school, centre) : "";
  }

  /** `flick` is the one on show, and `scored` the last whose cards have been drawn by now. */
  #drawStanding(flick, scored) {
    const key = `${flick?.id} ${scored?.id}`;
    if (key === this.#scored) return;
    this.#scored = key;
    const { view, flicks } = this.#game;
    const round = flick ?? flicks[0];
    const cards = scored?.game === round?.game ? scored?.cards : null;
    const seat = (colour) =>
      h(
        "span",
        { class: "seat", "data-player": colour },
        badge(colour, view.players.find((player) => player.colour === colour)?.name),
        h("b", { class: "number" }, cards?.[colour] ?? 0),
        round.catcher === colour && h("span", { class: "chip" }, t("catcher")),
      );
    fill(this.standing, round?.cards && [h("h3", {}, t("cardsNow")), Object.keys(round.cards).map(seat)]);
  }
}

/** The CSS transform that brings a place to the middle, magnified. */
function zoomOn(school, place) {
  const [left, top, width, height] = school.box;
  const [x, y] = school.at(place);
  const scale = Math.min(width, height) / (ZOOM_SPAN_MM * school.unit);
  return `scale(${scale}) translate(${50 - (100 * (x - left)) / width}%, ${50 - (100 * (y - top)) / height}%)`;
}
