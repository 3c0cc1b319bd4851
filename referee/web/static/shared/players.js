// ICECOOL's players: their fish, IDs and cards.

import { dialog, fill, h, s } from "./dom.js";
import { addWords, t } from "./lang.js";
import { badge, icon, paint } from "./pawn.js";
import { FISH } from "./school.js";

const VALUES = [1, 2, 3];

const fish = (colour, taken) =>
  s(
    "svg",
    { class: "token", viewBox: "-11 -8 23 16" },
    s("path", { d: FISH, stroke: paint(colour), fill: taken ? paint(colour) : "none" }),
  );

function playerCard(view, player, { choose, note }) {
  const { colour, fish: taken, fish_left: left } = player;
  const over = view.phase === "over";
  const won = view.winners.includes(colour);
  const role = won ? "winner" : player.catcher ? "catcher" : "runner";
  const others = player.ids.filter((id) => id !== colour);
  const tokens = player.catcher
    ? h("span", { class: "tokens" }, h("span", { class: "dim" }, t("ids")), others.length ? others.map(icon) : "–")
    : h(
        "span",
        { class: "tokens", role: "img", "aria-label": t("fishTaken", { count: taken.length }) },
        taken.map(() => fish(colour, true)),
        left.map(() => fish(colour, false)),
      );
  return h(
    choose ? "button" : "div",
    {
      class: `player card ${role} ${colour === view.turn ? "turn" : ""}`,
      style: `--paint: ${paint(colour)}`,
      "data-player": colour,
      ...(choose && { onclick: () => choose(player) }),
    },
    badge(colour, player.name),
    h(
      "span",
      { class: "row" },
      (!over || won) && h("span", { class: "chip role" }, t(role)),
      !over && !player.ids.includes(colour) && h("span", { class: "chip bad" }, t("caught")),
      note?.(player),
    ),
    !over && tokens,
    h(
      "span",
      { class: "count" },
      h("b", { class: "cards number" }, player.cards),
      h("span", { class: "dim" }, t(player.cards === 1 ? "card" : "cards")),
    ),
    over &&
      h(
        "span",
        { class: "count" },
        h("b", { class: "score number" }, player.score ?? "?"),
        h("span", { class: "dim" }, t("points")),
      ),
  );
}

/** `choose(player)` makes each card a button; `note(player)` adds something to it. */
export const scoreboard = (view, options = {}) =>
  h(
    "div",
    { class: "scoreboard" },
    view.players.map((player) => playerCard(view, player, options)),
  );

/** Fish cards, face up. The first `shown` 1s have been used to skate. */
export const hand = (values, shown = 0) =>
  h(
    "div",
    { class: "row hand" },
    values
      .toSorted()
      .map((value, i) =>
        h(
          "span",
          { class: `fish-card ${i < shown ? "used" : ""}` },
          h("b", {}, value),
          value === 1 && h("small", {}, t(i < shown ? "used" : "skate")),
        ),
      ),
  );

/** Asks what a player's real cards are worth. `read()`, if given, resolves to the camera's {values, sure}. */
export function valuesDialog(player, act, read) {
  let values = [...(player.hand ?? [])];
  let sure = true;
  const body = h("div", { class: "stack" });
  const change = (to) => {
    values = to;
    draw();
  };
  const look = async () => {
    const seen = await read();
    if (!seen) return;
    sure = seen.sure;
    change(seen.values);
  };
  const save = async () => {
    await act({ type: "values", player: player.colour, values });
    box.close();
  };
  const draw = () =>
    fill(
      body,
      h(
        "p",
        { class: values.length > player.cards ? "bad" : "dim" },
        t("entered", { count: values.length, of: player.cards, sum: values.reduce((a, b) => a + b, 0) }),
      ),
      !sure && h("p", { class: "warn" }, t("checkCards")),
      hand(values),
      h(
        "div",
        { class: "row" },
        VALUES.map((value) =>
          h(
            "button",
            { class: "big grow", disabled: values.length >= player.cards, onclick: () => change([...values, value]) },
            value,
          ),
        ),
        h(
          "button",
          {
            class: "big",
            "aria-label": t("takeBack"),
            disabled: !values.length,
            onclick: () => change(values.slice(0, -1)),
          },
          "⌫",
        ),
      ),
      h(
        "div",
        { class: "row" },
        read && h("button", { onclick: look }, t("readCards")),
        h("button", { class: "primary grow", disabled: values.length !== player.cards, onclick: save }, t("save")),
      ),
    );
  draw();
  const box = dialog([badge(player.colour, player.name), " · ", t("cardValues")], body);
}

addWords({
  catcher: ["Catcher", "반장"],
  runner: ["Runner", "개구쟁이"],
  winner: ["★ Winner", "★ 우승"],
  ids: ["IDs", "학생증"],
  fishTaken: ["{count} fish taken", "물고기 {count}마리 획득"],
  card: ["card", "장"],
  cards: ["cards", "장"],
  points: ["points", "점"],
  skate: ["Skate", "스케이트"],
  used: ["used", "사용함"],
  cardValues: ["Card values", "카드 점수"],
  entered: ["{count} of {of} cards, worth {sum}", "{of}장 중 {count}장, {sum}점"],
  readCards: ["Read them under the camera", "카메라로 읽기"],
  checkCards: [
    "The camera was not sure of them all. Please check.",
    "카메라가 확신하지 못한 카드가 있습니다. 확인해 주세요.",
  ],
  takeBack: ["Take back", "지우기"],
  save: ["Save", "저장"],
});
