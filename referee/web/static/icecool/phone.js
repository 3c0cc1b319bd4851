// ICECOOL on a player's phone: their hidden cards, their skates, and the referee's questions.

import { fill, h } from "../shared/dom.js";
import { t } from "../shared/lang.js";
import { hand, scoreboard, valuesDialog } from "../shared/players.js";
import { redraw } from "../live/link.js";
import { countsOwnCards } from "./corrections.js";
import { prompt } from "./prompt.js";
import { question } from "./question.js";
import { replay, takeOf } from "./replay.js";
import "./words.js";

export function mount(main, link) {
  const [asked, told, own, players] = [
    h("div", { class: "stack" }),
    h("div"),
    h("section", { class: "card stack own" }),
    h("div"),
  ];
  fill(main, h("div", { class: "page stack" }, asked, told, own, players));

  const cards = (view, me) => [
    h("h3", {}, t("yourCards")),
    me.hand?.length
      ? [hand(me.hand, 2 * me.skates), h("p", { class: "dim" }, t("worth", me))]
      : h("p", { class: "dim" }, t(me.cards ? "realCards" : "noCards", me)),
    view.phase === "over"
      ? countsOwnCards(view) &&
        h("button", { class: "primary big", onclick: () => valuesDialog(me, link.act) }, t("cardValues"))
      : !view.tournament &&
        h(
          "button",
          {
            class: "primary big",
            disabled: !me.can_skate,
            onclick: () => link.act({ type: "skate", player: me.colour }),
          },
          t("skateNow"),
        ),
  ];

  link.on("state", (state) => {
    const { view, seat } = state;
    const me = view.players.find(({ colour }) => colour === seat);
    if (!me) return;
    const [open] = view.questions;
    asked.hidden = !open;
    redraw(asked, [open, takeOf(state, open)], () => open && [question(open, link.act), replay(state, open)]);
    redraw(told, [view.prompt, view.phase, view.placings], () => prompt(view));
    redraw(own, [me, view.phase, view.deck, view.tournament], () => cards(view, me));
    redraw(players, [view.players, view.turn, view.phase], () => scoreboard(view));
  });
}
