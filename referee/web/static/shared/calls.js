// ICECOOL's calls as players see and correct them. `act(entry)` sends an entry to the match.

import { clock, h } from "./dom.js";
import { addWords, t } from "./lang.js";
import { badge, icon } from "./pawn.js";

/** What a call is about: a near miss is about what nearly happened. */
export const claim = (line) => line.of ?? line.kind;

export const answer = (line, happened) => ({ type: "answer", call: line.call, happened });

/** The button that reverses a call. */
export const overrule = (line, act, kind = "") =>
  h(
    "button",
    { class: `overrule ${kind}`, onclick: () => act(answer(line, !line.happened)) },
    t(line.happened ? "didNot" : "didHappen"),
  );

/** A line of the play-by-play. With `act` it has its overrule button; with `choose` the line itself is a button. */
export function callRow(line, { act, choose } = {}) {
  const marks = [
    line.kind === "flick" && "flick",
    !line.happened && "missed",
    line.rulings.length && "ruled",
    (!line.sure || line.flag) && "doubt",
  ];
  const chosen = choose && line.call !== null;
  return h(
    "li",
    { class: ["call", ...marks.filter(Boolean)].join(" "), "data-kind": claim(line) },
    h(
      chosen ? "button" : "div",
      { class: "told", ...(chosen && { onclick: () => choose(line) }) },
      h("span", { class: "when number dim" }, clock(line.t)),
      h("span", { class: "who" }, line.pawns.map(icon)),
      h("span", { class: "grow" }, line.text),
    ),
    act && line.call !== null && overrule(line, act),
  );
}

/** A button for each thing that may have happened to each pawn in a flick. */
function outcomes(view, flick, act) {
  const fishDoors = view.doors.filter((door) => door.fish);
  const players = flick.counts ? view.players : view.colours.map((colour) => ({ colour }));
  const other = flick.catcher ?? flick.pawn;
  const told = (kind, pawns, door) =>
    flick.lines.some(
      (line) =>
        line.happened &&
        claim(line) === kind &&
        pawns.every((pawn) => line.pawns.includes(pawn)) &&
        (door === undefined || line.door === door),
    );
  const add = (label, kind, pawns, door) => {
    const done = told(kind, pawns, door);
    const onclick = () => act({ type: "add", kind, pawns, door, flick: flick.id });
    return h(
      "button",
      { onclick, disabled: done, "data-add": [kind, pawns[0], door].join(" ").trim() },
      done ? "✓" : label,
    );
  };
  const stuck = (colour) =>
    h(
      "select",
      {
        "aria-label": t("stuck"),
        onchange: ({ target }) =>
          act({ type: "add", kind: "stuck", pawns: [colour], door: Number(target.value), flick: flick.id }),
      },
      h("option", { hidden: true }, t("stuck")),
      view.doors.map(({ door, name }) => h("option", { value: door }, name)),
    );
  const row = ({ colour, name }) => [
    h("th", {}, badge(colour, name)),
    fishDoors.map(({ door }) => h("td", {}, colour !== flick.catcher && add(t("passed"), "pass", [colour], door))),
    h("td", {}, colour !== other && add(t(flick.catcher ? "caught" : "touched"), "collision", [colour, other])),
    h("td", {}, add(t("out"), "out", [colour])),
    h("td", {}, stuck(colour)),
  ];
  return h(
    "div",
    { class: "outcomes" },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("td"),
          fishDoors.map(({ name }) => h("th", {}, name)),
          h("td", { colspan: 3 }),
        ),
      ),
      h(
        "tbody",
        {},
        players.map((player) => h("tr", {}, row(player))),
      ),
    ),
  );
}

/** Buttons for a flick that the camera did not see: after the flick `after`, or after them all. */
function flickButtons(view, act, after) {
  const players = view.players.length && !view.practice ? view.players : view.colours.map((colour) => ({ colour }));
  const button = ({ colour, name }) => {
    const onclick = () => act({ type: "add", kind: "flick", pawns: [colour], flick: after?.id });
    return h(
      "button",
      { class: !after && colour === view.turn ? "primary" : "", "data-flick": colour, onclick },
      badge(colour, name),
    );
  };
  return h("div", { class: "row" }, players.map(button));
}

/** Everything that can be added at a flick (which may be undefined); `last` says that no flick follows it. */
export function callPad(view, flick, act, last = true) {
  const name = view.players.find((player) => player.colour === flick?.pawn)?.name ?? t(flick?.pawn ?? "");
  return [
    h("h3", {}, t(last ? "whoFlicked" : "whoFlickedNext")),
    flickButtons(view, act, last ? undefined : flick),
    flick && [h("h3", {}, t("inFlick", { name, at: clock(flick.t) })), outcomes(view, flick, act)],
  ];
}

addWords({
  didNot: ["It did not happen", "없던 일로"],
  didHappen: ["It did happen", "있던 일로"],
  addCall: ["Add a call", "판정 추가"],
  whoFlicked: ["A new flick, by", "새로 튕긴 사람"],
  whoFlickedNext: ["A flick after this one, by", "이 다음에 튕긴 사람"],
  inFlick: ["In {name}'s flick at {at}", "{name}의 튕기기({at})에서"],
  passed: ["Passed", "통과"],
  touched: ["Touched", "닿음"],
  out: ["Out", "장외"],
  stuck: ["Stuck", "끼임"],
});
