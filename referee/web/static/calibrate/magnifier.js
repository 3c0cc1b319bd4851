// A round, enlarged view of the picture that floats clear of the finger or pointer.

import { h } from "../shared/dom.js";

const SIZE = 150; // on the screen
const LIFT = 45;
const SPAN = 36; // of the screen's pixels that it shows

export class Magnifier {
  #canvas = h("canvas", { class: "magnifier", width: 2 * SIZE, height: 2 * SIZE, hidden: true });

  constructor() {
    document.body.append(this.#canvas);
  }

  /** `px` is a place in `image`; `toScreen` is the matrix that takes it to the screen. */
  show(image, px, toScreen) {
    const { x, y } = new DOMPoint(...px).matrixTransform(toScreen);
    const pen = this.#canvas.getContext("2d");
    const zoom = (2 * SIZE * toScreen.a) / SPAN;
    pen.reset();
    pen.translate(SIZE, SIZE);
    if (image.naturalWidth) {
      pen.drawImage(
        image,
        -(px[0] + 0.5) * zoom,
        -(px[1] + 0.5) * zoom,
        image.naturalWidth * zoom,
        image.naturalHeight * zoom,
      );
    }
    const cross = new Path2D("M-70 0h58M70 0h-58M0-70v58M0 70v-58");
    for (const [colour, width] of [
      ["#0a1626", 7],
      ["#ffc857", 3],
    ]) {
      Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke(cross);
    }
    this.#canvas.style.left = `${Math.max(4, Math.min(innerWidth - SIZE - 4, x - SIZE / 2))}px`;
    this.#canvas.style.top = `${y > SIZE + LIFT ? y - SIZE - LIFT : y + LIFT}px`;
    this.#canvas.hidden = false;
  }

  hide() {
    this.#canvas.hidden = true;
  }
}
