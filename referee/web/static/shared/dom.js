// Builds pages from elements and text. Nothing here parses HTML, so a player's name is always just a name.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** h("button", {class: "primary", onclick, disabled: false}, "text", child, [more]) */
export const h = (tag, attributes, ...children) => build(document.createElement(tag), attributes, children);

/** The same for SVG. */
export const s = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces an element's children. Null, undefined and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

export const $ = (selector) => document.querySelector(selector);

/** Opens a modal dialog, which is removed when it closes. */
export function dialog(title, ...children) {
  const close = h("button", { class: "quiet", "aria-label": "Close · 닫기", onclick: () => box.close() }, "×");
  const box = h("dialog", { onclose: () => box.remove() }, h("header", {}, h("h2", {}, title), close), children);
  document.body.append(box);
  box.showModal();
  return box;
}

/** Shows a passing message, above any dialog. */
export function toast(text, kind = "") {
  const note = h("div", { class: `toast ${kind}`, role: "status", popover: "manual" }, text);
  $(".toast")?.remove();
  document.body.append(note);
  note.showPopover?.();
  setTimeout(() => note.remove(), 6000);
}

/** 74.2 → "1:14.2" */
export function clock(seconds, digits = 1) {
  const rounded = Number(seconds.toFixed(digits));
  return `${Math.floor(rounded / 60)}:${(rounded % 60).toFixed(digits).padStart(digits + 3, "0")}`;
}
