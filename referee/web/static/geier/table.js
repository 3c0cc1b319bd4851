// The table screen of Hol's der Geier.

import { redraw } from "../live/link.js";
import { livePicture } from "../live/picture.js";
import { say } from "../live/voice.js";
import { $, fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { cardDialog, keypad, owner, owners } from "./cards.js";
import { playersDialog, roundsDialog } from "./dialogs.js";
import { lastRound, prompt, question, spread, standings } from "./parts.js";
import { reviewOf } from "./review.js";

export function mount(main, link) {
  const { act } = link;
  const sign = h("div", { class: "sign" });
  const picture = h("div", { class: "stage overhead" }, livePicture(link).canvas, sign);
  const [inHand, pad] = [h("section", { id: "in-hand", class: "card stack" }), h("section", { id: "pad", class: "card stack" })];
  const [sheet, told, asked, last, players] = Array.from({ length: 5 }, () => h("div"));
  const buttons = h("div", { class: "row buttons" });
  told.ariaLive = last.ariaLive = "polite";
  main.classList.add("geier");
  fill(main, h("div", { class: "stack" }, inHand, picture, pad, sheet), h("div", { class: "stack side" }, told, asked, last, players, buttons));

  const button = (label, onclick, more) => h("button", { onclick, ...more }, t(label));
  const seat = () => playersDialog(link.state.view, act);
  const correct = (round) => (whose) => cardDialog(link.state.view, round, whose, act);

  function drawRoundInHand(view, showing, blind) {
    const { round, carried } = view;
    const cards = { ...showing, ...view.in_hand };
    const playing = view.phase === "play" && view.played < view.rounds;
    const next = blind && playing && owners(view).find((whose) => cards[whose] == null);
    inHand.hidden = !playing;
    pad.hidden = !next;
    picture.hidden = blind || view.phase === "over";
    redraw(inHand, [round, carried, cards, next, view.players], () => [
      h("h3", {}, t("geier.round", view)),
      spread(view, cards, { carried, choose: correct(round), mark: (whose) => (whose === next ? "next" : "") }),
    ]);
    const enter = (value) => act({ type: "enter", round, whose: next, value });
    redraw(pad, [round, next, view.players], () => next && [h("h2", {}, owner(view, next)), keypad(next, enter)]);
  }

  function drawButtons(view) {
    const { phase, round, played, undo } = view;
    redraw($("#game-tools"), [phase, round], () => [
      phase === "play" && h("span", { class: "chip round" }, t("geier.roundOf", view)),
      h("span", { class: "grow" }),
      button("players", seat, { class: "quiet" }),
    ]);
    redraw(buttons, [phase, played, undo], () => [
      phase !== "play" && button(phase === "over" ? "newGame" : "choosePlayers", seat, { class: "primary" }),
      h("span", { class: "grow" }),
      button("geier.correct", () => roundsDialog(link.state.view, act), { disabled: !played }),
      button("geier.undo", () => act({ type: "undo", entry: undo.entry }), { disabled: !undo, title: undo?.text }),
    ]);
  }

  let spoken;
  link.on("state", ({ view, camera, scene }) => {
    const blind = ["off", "trouble", "ended"].includes(camera.state);
    const open = view.questions.at(-1);
    fill(sign, camera.state === "starting" && h("p", {}, t("sight.starting")));
    drawRoundInHand(view, blind ? {} : scene.showing, blind);
    redraw(sheet, [view.history, view.players], () => view.phase === "over" && reviewOf(view, view.history, act));
    redraw(told, [view.prompt, view.phase], () => prompt(view));
    redraw(asked, [open, view.players], () => open && question(view, open, act));
    redraw(last, [view.last, view.players], () => view.last && lastRound(view, correct(view.last.round)));
    redraw(players, [view.players, view.winners], () => standings(view));
    drawButtons(view);
    if (open?.guess != null && open.text !== spoken) say(open.text);
    spoken = open?.text;
  });
}
