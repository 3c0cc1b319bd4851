// Shows a game's footage on the game's clock. Stills and slow motion are the server's exact frames, whatever the
// codec; ordinary playing uses the original, with its sound, where the browser can play it.

import { h } from "../shared/dom.js";
import { ask } from "../shared/net.js";

const KEPT_STRETCHES = 10;
const GAP_STRETCHES = 8; // how far to look for a frame where the recording has none
const SAME_S = 1e-4;

export class Player {
  t = 0;
  rate = 1;
  playing = false;
  waiting = false; // the picture on show is not yet that of `t`
  #reels;
  #stretches = new Map();
  #job = 0; // each new order ends the one before

  /** `reels` are the footage files in order. `onchange` hears of each new moment and of playing and pausing. */
  constructor(reels, end_s, onchange, onerror) {
    this.#reels = reels;
    Object.assign(this, { end_s, onchange, onerror });
    this.canvas = h("canvas", { hidden: !reels.length });
    this.video = h("video", { hidden: true, playsinline: true, preload: "none" });
  }

  /** Pauses on the frame nearest to `t`. */
  seek(t) {
    return this.#order(false, (current) => this.#still(t, current));
  }

  /** Pauses one frame later (1) or earlier (-1). */
  step(way) {
    if (!this.#reels.length) return this.seek(this.t + way / 30);
    const beyond = (frame) => (frame.t - this.t) * way > SAME_S;
    return this.#order(false, async (current) => {
      const reel = this.#reelAt(this.t);
      for (let gap = 0; gap < GAP_STRETCHES; gap++) {
        const frames = await this.#stretch(reel, this.t + way * gap * reel.stretch_s);
        const frame = way > 0 ? frames.find(beyond) : frames.findLast(beyond);
        if (frame) return this.#draw(frame, current);
      }
    });
  }

  /** Plays from `from_s`, and pauses at `until_s`. */
  play(from_s = this.t, until_s = this.end_s, rate = this.rate) {
    this.t = Math.max(0, from_s);
    return this.#order(true, async (current) => {
      while (current() && this.t < until_s) {
        const reel = this.#reelAt(this.t);
        const stop_s = Math.min(until_s, this.#reels.find((next) => next.offset_s > this.t)?.offset_s ?? Infinity);
        if (reel?.original && rate * reel.slowed >= 1) await this.#playOriginal(reel, stop_s, rate, current);
        else await this.#playFrames(reel, stop_s, rate, current);
      }
      if (current()) this.seek(until_s);
    });
  }

  async #order(playing, work) {
    const job = ++this.#job;
    this.playing = playing;
    this.video.pause();
    try {
      await work(() => job === this.#job);
    } catch (error) {
      this.playing = false;
      this.onerror(error);
    }
    this.onchange();
  }

  async #still(t, current) {
    this.t = Math.max(0, Math.min(t, this.end_s));
    const reel = this.#reelAt(this.t);
    this.waiting = Boolean(reel);
    this.onchange();
    if (!reel) return;
    await new Promise((resolve) => setTimeout(resolve, 30)); // a drag along the timeline needs only its last place
    for (let gap = 0; gap < GAP_STRETCHES && current(); gap++) {
      const frame = nearest(await this.#stretch(reel, this.t - gap * reel.stretch_s), this.t);
      if (frame) return this.#draw(frame, current);
    }
  }

  async #playOriginal(reel, until_s, rate, current) {
    const { video } = this;
    if (video.getAttribute("src") !== reel.original) video.src = reel.original;
    video.currentTime = Math.max(0, this.t - reel.offset_s) * reel.slowed;
    video.playbackRate = Math.min(16, rate * reel.slowed);
    await video.play().catch(() => {});
    while (current() && this.t < until_s) {
      // With a codec that it lacks, a browser may play the sound alone.
      if (video.error || !video.videoWidth || (video.paused && !video.ended)) return void (reel.original = null);
      this.#show(video, video.ended ? until_s : reel.offset_s + video.currentTime / reel.slowed);
      await nextPaint();
    }
  }

  async #playFrames(reel, until_s, rate, current) {
    this.video.pause();
    let t = this.t;
    let then = performance.now();
    while (current() && t < until_s) {
      const frames = reel ? await this.#stretch(reel, t) : [];
      if (reel) this.#stretch(reel, t + reel.stretch_s).catch(() => {});
      const frame = frames.findLast((each) => each.t <= t);
      if (frame && frame.t !== this.t) await this.#draw(frame, current);
      else if (!frames.length && current()) this.#show(this.canvas, t);
      const now = await nextPaint();
      t += (Math.max(0, Math.min(now - then, 100)) / 1000) * rate; // waiting for frames holds the clock
      then = now;
    }
    if (current()) this.t = until_s;
  }

  #reelAt(t) {
    return this.#reels.findLast((reel) => reel.offset_s <= t) ?? this.#reels[0];
  }

  #stretch(reel, t) {
    const url = `${reel.frames}/${Math.max(0, Math.floor((t - reel.offset_s) / reel.stretch_s + 1e-9))}`;
    if (!this.#stretches.has(url)) {
      const frames = ask(url).then((list) => list.map(([at, picture]) => ({ t: at + reel.offset_s, picture })));
      frames.catch(() => this.#stretches.delete(url));
      this.#stretches.set(url, frames);
      if (this.#stretches.size > KEPT_STRETCHES) this.#stretches.delete(this.#stretches.keys().next().value);
    }
    return this.#stretches.get(url);
  }

  async #draw(frame, current) {
    const image = h("img", { src: frame.picture });
    await image.decode();
    if (!current()) return;
    Object.assign(this.canvas, { width: image.width, height: image.height });
    this.canvas.getContext("2d").drawImage(image, 0, 0);
    this.#show(this.canvas, frame.t);
  }

  #show(element, t) {
    this.video.hidden = element !== this.video;
    this.canvas.hidden = element !== this.canvas || !this.#reels.length;
    this.t = t;
    this.waiting = false;
    this.onchange();
  }
}

const nextPaint = () => new Promise(requestAnimationFrame);

const nearest = (frames, t) =>
  frames.reduce((best, frame) => (Math.abs(frame.t - t) < Math.abs(best.t - t) ? frame : best), frames[0]);
