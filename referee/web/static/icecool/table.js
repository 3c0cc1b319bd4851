// ICECOOL's table screen.

import { callPad, callRow } from "../shared/calls.js";
import { $, fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { badge } from "../shared/pawn.js";
import { scoreboard } from "../shared/players.js";
import { redraw } from "../live/link.js";
import { say } from "../live/voice.js";
import { board } from "./board.js";
import { addDialog, callDialog, countsOwnCards, historyDialog, playerDialog, undoDialog } from "./corrections.js";
import { prompt } from "./prompt.js";
import { question } from "./question.js";
import { deciding, replay, takeOf } from "./replay.js";
import { setupDialog } from "./setup.js";
import "./words.js";

const SETTLE_MS = 1200; // the turn is said once the flick's calls are in

const lastFlick = (view) => view.flicks.findLast(({ pawn }) => pawn);

export function mount(main, link) {
  const { act } = link;
  const picture = board(link);
  const pad = h("section", { class: "card stack pad" });
  const [told, players, again, asked] = [
    h("div", { "aria-live": "polite" }),
    h("div"),
    h("div", { class: "again" }),
    h("div"),
  ];
  const calls = h("ol", { class: "list card calls" });
  const buttons = h("div", { class: "row buttons" });
  const latest = h("div", { class: "latest" }, again, h("div", { class: "stack" }, asked, calls));
  fill(main, picture, pad, h("div", { class: "stack side" }, told, players, latest, buttons));

  const setUp = () => setupDialog(link.state.view, act);

  function drawTools({ round, rounds, practice, phase }) {
    redraw($("#game-tools"), [round, rounds, practice, phase], () => [
      ["setup", "play"].includes(phase) && h("span", { class: "chip round" }, t("roundOf", { round, rounds })),
      h("span", { class: "grow" }),
      h("button", { class: "quiet", onclick: setUp }, t("players")),
      h(
        "button",
        { class: "quiet", "aria-pressed": practice, onclick: () => act({ type: "practice", on: !practice }) },
        t("practice"),
      ),
    ]);
  }

  function drawButtons(view) {
    const skaters = view.players.filter((player) => player.can_skate);
    const uncounted =
      view.phase === "over" && countsOwnCards(view) ? view.players.filter(({ score }) => score === null) : [];
    const button = (label, onclick, more) => h("button", { onclick, ...more }, label);
    redraw(buttons, [view.phase, view.undo, view.flicks.length > 0, view.players.length, skaters, uncounted], () => [
      !view.players.length && button(t("choosePlayers"), setUp, { class: "primary" }),
      uncounted.map((player) =>
        button([badge(player.colour, player.name), " · ", t("cardValues")], () => playerDialog(link, player)),
      ),
      view.phase === "over" && button(t("newGame"), setUp, { class: uncounted.length ? "" : "primary" }),
      skaters.map(({ colour, name }) =>
        button([badge(colour, name), " · ", t("skate")], () => act({ type: "skate", player: colour })),
      ),
      h("span", { class: "grow" }),
      button(t("addCall"), () => addDialog(link, lastFlick(link.state.view))),
      button(t("allCalls"), () => historyDialog(link), { disabled: !view.flicks.length }),
      button(t("undo"), () => undoDialog(link), { disabled: !view.undo }),
    ]);
  }

  link.on("state", (state) => {
    const { view, camera, seated } = state;
    const flick = lastFlick(view);
    const [open] = view.questions;
    const blind = ["off", "trouble"].includes(camera.state);
    picture.hidden = blind;
    pad.hidden = !blind;
    if (blind)
      redraw(pad, view, () =>
        view.players.length || view.practice ? callPad(view, flick, act) : h("p", {}, t("byButtons")),
      );

    const placings = blind ? [] : view.placings;
    redraw(told, [view.prompt, view.phase, placings], () => prompt(view, placings));
    const options = {
      choose: (player) => playerDialog(link, player),
      note: ({ colour }) => seated.includes(colour) && h("span", { class: "chip" }, t("phone")),
    };
    redraw(players, [view.players, view.turn, view.phase, view.winners, seated], () => scoreboard(view, options));
    players.hidden = view.phase === "practice";

    // While the pawns still roll, the last flick that has been filmed stays up.
    const shown = open ?? view.flicks.map(deciding).findLast((line) => takeOf(state, line));
    redraw(again, [state.match, shown?.call, shown?.sure, takeOf(state, shown)], () => replay(state, shown));
    redraw(asked, open, () => open && question(open, act));
    const lines = view.flicks.flatMap((one) => one.lines).toReversed();
    redraw(calls, lines, () => {
      calls.scrollTop = 0; // the newest call is the one to see
      return lines.length
        ? lines.map((line) => callRow(line, { choose: () => callDialog(link, line) }))
        : h("li", { class: "dim" }, t("noCalls"));
    });
    drawTools(view);
    drawButtons(view);
  });
  sayWhatIsDue(link);
}

function sayWhatIsDue(link) {
  let said = [];
  let timer;
  link.on("state", () => {
    timer ??= setTimeout(function speak() {
      const { view, scene } = link.state;
      timer = scene.moving ? setTimeout(speak, SETTLE_MS) : null;
      if (scene.moving) return;
      // The other placings have been said, in a ruling or in the prompt.
      const placings = view.placings.filter(({ done, why }) => !done && ["too_close", "moved"].includes(why));
      const due = [view.prompt, ...placings.map(({ text }) => text)];
      due.filter((text) => !said.includes(text)).forEach(say);
      said = due;
    }, SETTLE_MS);
  });
}
