// The table screen's frame, the same for every game: the camera, the phones, sound, and the offer to resume.

import { $, dialog, fill, h } from "../shared/dom.js";
import { language, languageSwitch, onLanguage, t } from "../shared/lang.js";
import { badge } from "../shared/pawn.js";
import { Link, mountGame, redraw } from "./link.js";
import { muted, say, toggleSound, voice } from "./voice.js";
import "./words.js";

const link = new Link();
const { act } = link;
const tools = h("div", { class: "row" });
const notice = (kind, ...children) => h("div", { class: `notice row ${kind}`, role: "status" }, children);

async function invite() {
  const invitations = await act({ type: "invite" });
  if (!invitations) return;
  const body = h("div", { class: "stack invitation" });
  const seats = h("div", { id: "seats", class: "row" });
  const show = (index) => {
    const { url, qr } = invitations[index];
    const another = h(
      "button",
      { class: "quiet", onclick: () => show((index + 1) % invitations.length) },
      t("anotherNetwork"),
    );
    fill(
      body,
      h("img", { src: qr, alt: "QR" }),
      h("p", {}, t("scan")),
      h("code", { class: "dim" }, url),
      invitations.length > 1 && another,
      seats,
    );
  };
  if (invitations.length) show(0);
  else fill(body, h("p", {}, t("noNetwork")));
  dialog(t("invite"), body);
  drawSeats(link.state);
}

function drawSeats({ view, seated }) {
  const seat = ({ colour, name }) =>
    h(
      "button",
      { disabled: !seated.includes(colour), onclick: () => act({ type: "free_seat", player: colour }) },
      badge(colour, name),
      " ",
      t(seated.includes(colour) ? "freeSeat" : "noPhone"),
    );
  if ($("#seats"))
    redraw($("#seats"), [view.players, seated], () =>
      view.players.length ? view.players.map(seat) : h("p", { class: "warn" }, t("playersFirst")),
    );
}

/** At the start it opens by itself if there are several cameras, and goes once the likeliest proves right. */
async function chooseCamera(unasked = false) {
  const cameras = await act({ type: "cameras" });
  const { camera, scene } = link.state;
  if (!cameras || (unasked && (!cameras.undecided || scene.sight === "watching"))) return;
  const choose = async (choice) => (await act({ type: "camera", ...choice })) === null && box.close();
  const option = (name, number) =>
    h(
      "button",
      { class: "stack", "aria-pressed": name === camera.name, onclick: () => choose({ name }) },
      h("img", { src: `/api/cameras/${number}`, alt: "", onerror: ({ target }) => target.remove() }),
      name,
    );
  const address = h("input", {
    class: "grow",
    placeholder: "rtsp://…   http://…/video",
    autocomplete: "off",
    required: true,
    "aria-label": t("phoneCamera"),
  });
  const onsubmit = (event) => {
    event.preventDefault();
    choose({ address: address.value });
  };
  const box = dialog(
    t("camera"),
    camera.size &&
      h("p", { class: "dim" }, t("arrives", { name: camera.name, size: camera.size.join(" × "), fps: camera.fps })),
    h("div", { class: "cameras" }, cameras.names.map(option)),
    h("h3", {}, t("phoneCamera")),
    h("form", { class: "row", onsubmit }, address, h("button", {}, t("connect"))),
    h("button", { class: "quiet", onclick: () => choose({}) }, t("noCamera")),
  );
  box.classList.toggle("unasked", unasked);
}

function offer({ started, view }) {
  const when = new Date(started).toLocaleString(language, { month: "long", day: "numeric", hour: "numeric", minute: "2-digit" });
  return notice(
    "offer",
    h(
      "span",
      { class: "grow row" },
      t("unfinished", { when }),
      view.players.map(({ colour, name }) => badge(colour, name)),
    ),
    h("button", { class: "primary", onclick: () => act({ type: "resume" }) }, t("resume")),
    h("button", { onclick: () => act({ type: "decline" }) }, t("startAfresh")),
  );
}

function drawNotices({ camera, view, earlier }) {
  const trouble = camera.message;
  const warnings = [view.warning, ...(camera.warnings ?? []).map((warning) => t(`warning.${warning}`))].filter(Boolean);
  redraw($("#notices"), [link.connected, trouble, warnings, earlier], () =>
    link.connected
      ? [
          earlier && offer(earlier),
          trouble && notice("bad", trouble, " ", t("paused")),
          warnings.map((warning) => notice("warn", warning)),
        ]
      : notice("bad", t("unreachable")),
  );
}

function drawTools() {
  // Browsers stay silent until the page has been clicked once.
  const asleep = navigator.userActivation?.hasBeenActive === false;
  const sound = muted() ? "soundOff" : !voice() ? "noVoice" : asleep ? "clickForSound" : "soundOn";
  const onclick = () => {
    if (sound !== "clickForSound") toggleSound();
    drawTools();
  };
  redraw(tools, sound, () => [
    h("button", { class: "quiet", onclick: invite }, t("invite")),
    h("button", { class: "quiet", onclick: () => chooseCamera() }, t("camera")),
    h("button", { class: sound === "clickForSound" ? "primary" : "quiet", onclick }, t(sound)),
  ]);
}

const keepAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});

fill(
  $(".bar"),
  h("span", { class: "brand" }, "tableref"),
  h("div", { id: "game-tools", class: "row grow" }),
  tools,
  languageSwitch(),
);
onLanguage(drawTools);
window.speechSynthesis?.addEventListener("voiceschanged", drawTools);
document.addEventListener("click", drawTools);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();

let first = true;
link.on("state", (state) => {
  drawNotices(state);
  drawSeats(state);
  if (state.scene.sight === "watching") $("dialog.unasked")?.close();
  if (first) chooseCamera(true);
  first = false;
});
link.on("line", (line) => say(line.speech));
mountGame(link, "table");
