// A player's phone: takes a seat, then shows the game's own page for that seat.

import { $, fill, h } from "../shared/dom.js";
import { languageSwitch, t } from "../shared/lang.js";
import { badge } from "../shared/pawn.js";
import { Link, mountGame, redraw } from "./link.js";
import "./words.js";

/** The secret by which the referee knows this phone again. */
function identity() {
  const fresh = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
  localStorage.setItem("phone", localStorage.getItem("phone") ?? fresh);
  return localStorage.getItem("phone");
}

const link = new Link(identity());
const who = h("span", { class: "grow" });

function seats({ view, seated }) {
  const seat = ({ colour, name }) =>
    h(
      "button",
      { class: "big", disabled: seated.includes(colour), onclick: () => link.act({ type: "sit", player: colour }) },
      badge(colour, name),
    );
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, t(view.players.length ? "whoAreYou" : "waitForPlayers")),
    view.players.map(seat),
  );
}

fill($(".bar"), h("span", { class: "brand" }, "tableref"), who, languageSwitch());
link.on("state", (state) => {
  const { view, seat, seated } = state;
  const me = view.players.find(({ colour }) => colour === seat);
  $("main").hidden = !me;
  redraw(who, me?.name, () => me && badge(me.colour, me.name));
  redraw($("#notices"), [link.connected, seat, seated, view.players], () => [
    !link.connected && h("p", { class: "notice bad", role: "status" }, t("reconnecting")),
    !me && seats(state),
  ]);
});
mountGame(link, "phone");
