// The calibration page: what was found, the ways to put it right, and the button that accepts it.

import { $, dialog, fill, h, toast } from "../shared/dom.js";
import { languageSwitch, onLanguage, said, t } from "../shared/lang.js";
import { ask } from "../shared/net.js";
import { badge } from "../shared/pawn.js";
import { overlay } from "../shared/school.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { watchLap } from "./lap.js";
import { advicePanel, savedPanel, topView } from "./panels.js";
import "./words.js";

const [CLASSROOM, KITCHEN] = [1, 2];
const COLOURS = ["red", "yellow", "green", "blue", "purple", "orange", "pink", "black", "white", "grey", "brown"];
const POLL_MS = 1200;

const draft = new Draft();
const editor = new Editor({ choose: drawPrompt, move: beginMove, moved: () => fit() });
let state; // as the server last gave it
let edits = 0; // made here
let fitted = 0; // how many of them the server has answered
let complaint = null; // why the draft makes no table
let wanted = null; // the click that is being waited for: {key, k, count}
let lap = null;
let saved = null;
let shown = 0; // makes each new picture's address new
let queue = Promise.resolve();

/** One request at a time, so that the server's table is always that of the latest marks. */
function post(route, body = {}) {
  const answer = queue.then(() => ask(`/calibration/${route}`, body));
  queue = answer.catch(() => {});
  return answer;
}

const textOf = (error) => (error.cause ? said(error.cause) : error.message);
const report = (error) => saved || toast(textOf(error), "bad"); // once it has saved, the command is gone
const guarded = (action) => () =>
  Promise.resolve()
    .then(action)
    .catch(report);
const button = (key, action, more) => h("button", { id: key, onclick: guarded(action), ...more }, t(key));

/** Takes a table that the server found, in place of the draft. */
async function adopt(next) {
  await editor.showPicture(`/calibration/picture?${++shown}`, next.size);
  [state, complaint, fitted] = [next, null, ++edits];
  draft.reset(next.marks);
  editor.chosen = null;
  frame();
  draw();
}

function frame(whole = false) {
  editor.frame(state.size, whole ? undefined : draft.marks?.rooms.flatMap((room) => room.rim));
}

function beginMove() {
  draft.remember();
  edits++;
  drawVerdict();
}

/** Asks what table the draft makes. With `snap`, the draft then settles on the picture's lines too. */
async function fit(snap = false) {
  const edit = ++edits;
  draw();
  const answer = await post("marks", { marks: structuredClone(draft.marks), snap }).catch((error) => error);
  if (edit !== edits) return;
  [fitted, complaint] = [edit, answer instanceof Error ? answer : null];
  if (!complaint) [state, shown] = [answer, shown + 1];
  if (!complaint && snap) draft.marks = answer.marks;
  draw();
}

function change(action, chosen = null) {
  draft.remember();
  action();
  editor.chosen = chosen;
  return fit();
}

/** Asks for clicks: each step is the key of its words and how many it takes. Null if the user calls it off. */
async function clicks(steps, whole = false) {
  const points = [];
  editor.choose(null);
  frame(whole);
  for (const [key, count = 1] of steps) {
    for (let k = 1; k <= count && !points.includes(null); k++) {
      wanted = { key, k, count };
      draw();
      points.push(await editor.pick(points));
    }
  }
  wanted = null;
  frame();
  draw();
  return points.includes(null) ? null : points;
}

async function markStandard() {
  const rim = await clicks(
    ["classroom", "canteen", "kitchen", "gym"].map((room) => [`click.${room}`]),
    true,
  );
  if (rim) await adopt(await post("corners", { rim }));
}

async function markOther() {
  const room = (name) => [
    [`click.${name}Rim`, 4],
    [`click.${name}Line`, 4],
  ];
  const px = await clicks([...room("classroom"), ["click.start"], ...room("next"), ["click.jambs", 2]], true);
  if (!px) return;
  const marked = (number, from) => ({ number, rim: px.slice(from, from + 4), red_line: px.slice(from + 4, from + 8) });
  const marks = {
    rooms: [marked(CLASSROOM, 0), marked(KITCHEN, 9)],
    doors: [{ rim: px.slice(17), fish: false }],
    start: px[8],
  };
  draft.remember();
  draft.marks = marks;
  await fit(true);
}

async function addRoom() {
  const rim = await clicks([["click.rim", 4]], true);
  if (!rim) return;
  const room = await post("room", { rim, number: draft.freeNumber });
  await change(() => draft.marks.rooms.push(room), { kind: "rooms", index: draft.marks.rooms.length });
  frame();
}

async function addDoor() {
  const [px] = (await clicks([["click.door"]])) ?? [];
  const unit = overlay(state.table).unit;
  if (px) await change(() => draft.addDoor(px, unit), { kind: "doors", index: draft.marks.doors.length });
}

async function teach() {
  const [px] = (await clicks([["click.pawn"]])) ?? [];
  if (!px) return;
  const choice = (name) => {
    const learn = async () => {
      box.close();
      state = await post("teach", { name, px });
      draw();
      toast(t("taught", { name: t(name) }), "good");
    };
    return h("button", { onclick: guarded(learn) }, badge(name));
  };
  const box = dialog(t("whichColour"), h("div", { class: "row" }, COLOURS.map(choice)));
}

function startOver() {
  const choice = (key, action) => button(key, () => (box.close(), action()));
  const again = choice(state.source.live ? "newPicture" : "findAgain", async () => adopt(await post("look")));
  const box = dialog(
    t("startOver"),
    h("p", { class: "dim" }, t("startOverNote")),
    again,
    choice("markStandard", markStandard),
    choice("markOther", markOther),
  );
}

async function practise() {
  await post("practise", { on: true });
  editor.chosen = null;
  lap = { lit: 0, doors: state.table.doors.length, sight: "searching" };
  draw();
  try {
    await watchLap(editor, state.size, (progress) => ((lap = progress), drawPrompt()));
  } finally {
    lap = null;
    await editor.showPicture(`/calibration/picture?${shown}`, state.size);
    draw();
  }
}

async function accept() {
  saved = await post("accept");
  draw();
}

function chosenTools({ kind, index }) {
  const thing = draft.marks[kind][index];
  const toggle = (key, on, action) => button(key, () => change(action, { kind, index }), { "aria-pressed": on });
  if (kind === "doors") {
    return [
      h("p", {}, t("doorHelp")),
      toggle("fishDoor", thing.fish, () => (thing.fish = !thing.fish)),
      button("remove", () => change(() => draft.removeDoor(index)), { disabled: draft.marks.doors.length < 2 }),
    ];
  }
  return [
    h("p", {}, t("roomHelp")),
    toggle("isClassroom", thing.number === CLASSROOM, () => draft.renumber(index, CLASSROOM)),
    toggle("isKitchen", thing.number === KITCHEN, () => draft.renumber(index, KITCHEN)),
    button("remove", () => change(() => draft.removeRoom(index)), {
      disabled: thing.number === CLASSROOM || draft.marks.rooms.length < 3,
    }),
  ];
}

function lapWords({ lit, doors, ended, sight }) {
  if (lit === doors) return t("lap.all");
  return t(ended ? "lap.ended" : sight === "watching" ? "lap.going" : "lap.looking", { lit, doors });
}

function drawPrompt() {
  const focused = document.activeElement?.id;
  let parts = h("p", {}, t("checkThis"));
  if (wanted) {
    const count = wanted.count > 1 && h("span", { class: "chip" }, `${wanted.k} / ${wanted.count}`);
    parts = [h("p", {}, t(wanted.key)), count, button("cancel", () => editor.stopPicking())];
  } else if (lap) {
    parts = [h("p", {}, lapWords(lap)), button("endLap", () => post("practise", { on: false }))];
  } else if (!draft.marks) {
    const help = t(state.source.live ? "stillLooking" : "notFound");
    parts = [
      h("p", {}, help),
      button("markStandard", markStandard, { class: "primary" }),
      button("markOther", markOther),
    ];
  } else if (editor.chosen) {
    parts = chosenTools(editor.chosen);
  }
  fill($("#prompt"), parts);
  if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus();
}

function drawVerdict() {
  const { table, pawns, source } = state;
  const unsettled = !table || complaint !== null || fitted !== edits || wanted !== null;
  const fish = table?.doors.filter((door) => door.fish).length;
  const counts = table && { rooms: table.rooms.length, doors: table.doors.length, fish };
  const inSight = Object.keys(pawns)
    .sort()
    .map((colour) => badge(colour));
  fill(
    $("#verdict"),
    h("h2", {}, table ? t("found", counts) : t("noTable")),
    table &&
      h(
        "p",
        { class: "row" },
        h("span", { class: "chip" }, t("sure", { n: Math.round(100 * table.confidence) })),
        inSight,
      ),
    complaint && h("p", { id: "complaint", class: "notice bad", role: "alert" }, textOf(complaint)),
    fish === 0 && h("p", { class: "notice warn" }, t("noFish")),
    table && !table.rooms.some((room) => room.number === KITCHEN) && h("p", { class: "notice warn" }, t("noKitchen")),
    button("accept", accept, { class: "primary big", disabled: unsettled }),
    source.can_lap && button("practise", practise, { disabled: unsettled || lap !== null }),
  );
}

function draw() {
  if (saved) return fill($("main"), savedPanel(state.source, saved)).classList.remove("split");
  const { table, pawns } = state;
  const focused = document.activeElement?.id;
  const school = table && overlay(table);
  school?.show(Object.entries(pawns).map(([colour, place]) => school.ring(colour, place)));
  editor.showSchool(school);
  editor.showMarks(lap ? null : draft.marks, !complaint);
  editor.svg.classList.toggle("lap", lap !== null);
  const disabled = wanted !== null || lap !== null;
  fill(
    $("#tools"),
    [
      ["addDoor", addDoor],
      ["addRoom", addRoom],
      ["teach", teach],
    ].map(([key, action]) => button(key, action, { disabled: disabled || !table })),
    button("snap", () => (draft.remember(), fit(true)), { disabled: disabled || !table }),
    button("undo", undo, { disabled: disabled || !draft.canUndo }),
    button("startOver", startOver, { disabled, class: "quiet" }),
  );
  fill($("#advice"), advicePanel(state.status));
  fill($("#top"), table && topView(state, `/calibration/top?${shown}`));
  drawVerdict();
  drawPrompt();
  if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus();
}

function undo() {
  draft.undo();
  editor.chosen = null;
  frame();
  return fit();
}

/** A camera is looked through again and again until it shows a board; after that only the advice follows it. */
async function followCamera() {
  const searching = () => !draft.marks && !wanted && !$("dialog");
  while (!saved) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      if (searching()) {
        await adopt(await post("look"));
      } else if (!saved) {
        state.status = await ask("/calibration/status");
        if (!saved) fill($("#advice"), advicePanel(state.status));
      }
    } catch (error) {
      report(error);
    }
  }
}

addEventListener("keydown", (event) => {
  if (saved || lap || $("dialog")) return;
  if (event.key === "Escape") wanted ? editor.stopPicking() : editor.choose(null);
  if (event.key === "Delete") $("#remove")?.click();
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !editor.busy) $("#undo").click();
});

$("#picture").append(editor.svg);
$("header").append(languageSwitch());
await post("practise", { on: false }); // a page that was reloaded may have left a lap running
await adopt(await ask("/calibration/state"));
$("#source").textContent = state.source.name;
onLanguage(draw);
if (state.source.live) followCamera();
