// The camera's picture. It asks for each frame when it has drawn the last, so a slow screen builds up no delay.

import { h } from "../shared/dom.js";

const FRAME_MS = 50;
const IDLE_MS = 400;

/** `.canvas` goes in a `.stage`; `.box` is the part to show, [left, top, width, height] in pixels, or empty for all. */
export function livePicture(link) {
  const picture = { canvas: h("canvas", { "aria-hidden": true }), box: [] };
  const { canvas } = picture;
  const draw = async () => {
    if (document.hidden || !link.connected || !canvas.offsetParent) return false;
    const response = await fetch(`/api/picture?box=${picture.box}`);
    if (response.status !== 200) return false;
    const bitmap = await createImageBitmap(await response.blob());
    Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
    canvas.getContext("bitmaprenderer").transferFromImageBitmap(bitmap);
    return link.state.camera.state === "on";
  };
  const next = async () => {
    const began = performance.now();
    const flowing = await draw().catch(() => false);
    setTimeout(next, flowing ? FRAME_MS - (performance.now() - began) : IDLE_MS);
  };
  next();
  return picture;
}
