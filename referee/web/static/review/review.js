// The review page: joins the screen, the calls, the evidence and the statistics to one game.

import { setupDialog } from "../icecool/setup.js";
import { callPad } from "../shared/calls.js";
import { $, dialog, fill, h, toast } from "../shared/dom.js";
import { language, languageSwitch, onLanguage, t } from "../shared/lang.js";
import { ask } from "../shared/net.js";
import { scoreboard, valuesDialog } from "../shared/players.js";
import { evidence } from "./evidence.js";
import { callList, markChosen } from "./list.js";
import { Screen } from "./screen.js";
import "./words.js";

const number = Number(new URLSearchParams(location.search).get("game"));
const address = (rest = "") => `/games/${number}${rest}?language=${language}`;
const complain = (error) => toast(error.message, "bad");

let game; // what the server said of it, kept up to date
let screen;
let chosen; // the id of the call whose evidence is on show

const chosenLine = () => game.flicks.flatMap((flick) => flick.lines).find((line) => line.call === chosen);

/** Resolves to true, or to undefined if the referee refused. */
async function act(entry) {
  try {
    show(await ask(address(), entry));
    return true;
  } catch (error) {
    complain(error);
  }
}

function choose(line) {
  chosen = line.call;
  screen.examine(chosenLine());
  screen.player.seek(line.t);
  markChosen(chosen);
  drawEvidence();
  if (matchMedia("(max-width: 800px)").matches) $("#screen").scrollIntoView();
}

function addCall(flick) {
  const pad = callPad(game.view, flick, (entry) => (box.close(), act(entry)), !flick);
  const box = dialog(t("addCall"), pad);
}

function drawEvidence() {
  const line = chosenLine();
  const flick = line && game.flicks.find(({ id }) => id === line.flick);
  const parts = line && evidence(line, flick, screen.tableAt(flick.t), { act, addCall, replay: () => screen.replay(line) });
  $("#evidence").hidden = !game.flicks.length;
  fill($("#evidence"), parts ?? h("p", { class: "dim" }, t("chooseCall")));
}

function drawTools() {
  const { view, titles } = game;
  const options = titles.map((title, value) => h("option", { value, selected: value === number }, title));
  const chooser = h("select", { "aria-label": t("game"), onchange: ({ target }) => (location.search = `game=${target.value}`) }, options);
  fill($("#title"), titles.length > 1 ? chooser : titles[0]);
  document.title = `${titles[number]} · tableref`;
  const stem = titles[number].replace(/\.\w+$/, "");
  // A game that is being reviewed is never begun afresh, so the dialog is told that it has not begun.
  const seat = () => setupDialog({ ...view, flicks: [], phase: "setup", practice: false }, act);
  fill(
    $("#tools"),
    view.undo && h("button", { id: "undo", title: view.undo.text, onclick: () => act({ type: "undo" }) }, t("undo")),
    view.game === "icecool" && h("button", { id: "players", class: "quiet", onclick: seat }, t("players")),
    view.game === "icecool" && h("a", { class: "button quiet", href: "#statistics" }, t("statistics")),
    h("a", { class: "button quiet", href: address("/report.html"), download: `${stem}.html` }, `↓ ${t("report")}`),
    h("a", { class: "button quiet", href: address("/events.csv"), download: `${stem}.csv` }, "↓ CSV"),
    languageSwitch(),
  );
}

async function drawResult() {
  const { view, summary } = game;
  if (view.game === "geier") return fill($("#result"), (await import("../geier/review.js")).reviewOf(view, game.rounds, act));
  if (!view.players.length) return fill($("#result"), summary.map((line) => h("p", {}, line)));
  const real = view.deck === "real" && !view.tournament;
  const note = ({ score }) => score !== null && view.phase !== "over" && h("span", { class: "chip worth" }, t("worth", { score }));
  fill(
    $("#result"),
    h("h2", {}, view.phase === "over" ? view.prompt : t("atTheEnd")),
    scoreboard(view, { note, choose: real && ((player) => valuesDialog(player, act)) }),
    real && h("p", { class: "dim" }, t("enterValues")),
  );
}

async function drawStatistics() {
  const shown = game;
  const pictures = await ask(address("/charts"));
  if (shown !== game) return;
  $("#statistics").innerHTML = pictures; // the report's own markup, in which the server has made every name text
  for (const figure of document.querySelectorAll("#statistics [data-flick]")) {
    const flick = game.flicks.find(({ id }) => id === Number(figure.dataset.flick));
    const watch = () => (scrollTo(0, 0), screen.watch(flick));
    figure.append(h("button", { onclick: watch }, `▶ ${t("watch")}`));
  }
}

function show(news) {
  game = { ...game, ...news };
  screen ??= new Screen($("#screen"), game, complain);
  screen.show(game);
  screen.examine(chosenLine());
  const sheetOnly = game.view.game === "geier" && !game.reels.length;
  $(".split").hidden = sheetOnly;
  const notices = [
    game.view.warning,
    ...game.damage,
    ...game.missing.map((path) => t("missing", { path })),
    !sheetOnly && !game.reels.length && !game.missing.length && t("notRecorded"),
  ];
  fill($("#notices"), notices.map((text) => text && h("p", { class: "notice warn" }, text)));
  fill($("#calls"), callList(game, { choose, addCall }));
  markChosen(chosen);
  drawTools();
  drawEvidence();
  drawResult();
  drawStatistics().catch(complain);
}

onLanguage(() => ask(address()).then(show).catch(complain));
