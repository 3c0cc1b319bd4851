// The socket to the referee. It reconnects by itself, and every connection begins with the whole state.

import { fill, toast } from "../shared/dom.js";
import { language, onLanguage, t } from "../shared/lang.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 20000;

/** `.state` is the latest; `on("state" | "line" | "event", listener)` hears the messages. */
export class Link {
  state = null;
  connected = false;
  #listeners = { state: [], line: [], event: [] };
  #replies = new Map();
  #requests = 0;
  #socket;
  #retry;

  constructor(phone = "") {
    this.phone = phone;
    onLanguage(() => this.#connect());
    // A phone that wakes may hold a dead socket that still looks open.
    if (phone) document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    addEventListener("online", () => this.#connect());
  }

  on(type, listener) {
    this.#listeners[type].push(listener);
    if (type === "state" && this.state) listener(this.state);
  }

  /** Resolves to the result, or to undefined after showing why the request was refused. */
  act = (request) =>
    new Promise((resolve) => {
      const id = ++this.#requests;
      const settle = ({ refused, result }) => {
        clearTimeout(timer);
        this.#replies.delete(id);
        if (refused) toast(refused, "warn");
        resolve(result);
      };
      const giveUp = () => {
        settle({ refused: t("unreachable") });
        this.#connect();
      };
      const timer = setTimeout(giveUp, this.connected ? PATIENCE_MS : 0);
      this.#replies.set(id, settle);
      if (this.connected) this.#socket.send(JSON.stringify({ ...request, id }));
    });

  #connect() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onclose: null, onmessage: null }).close();
    this.connected = false;
    this.#socket = new WebSocket(`ws://${location.host}/api/live?language=${language}&phone=${this.phone}`);
    this.#socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    this.#socket.onclose = () => {
      this.connected = false;
      this.#retry = setTimeout(() => this.#connect(), RETRY_MS);
      if (this.state) this.#tell("state", this.state);
    };
  }

  #hear(message) {
    this.connected = true;
    if (message.type === "reply") return this.#replies.get(message.id)?.(message);
    if (message.type !== "state") return this.#tell(message.type, message[message.type]);
    if (this.state && this.state.view.game !== message.view.game) return location.reload();
    this.state = message;
    this.#tell("state", message);
  }

  #tell(type, content) {
    this.#listeners[type].forEach((listener) => listener(content));
  }
}

const drawn = new WeakMap();

/** Fills an element only if what it shows has changed, so that no button is replaced under a finger. */
export function redraw(element, shown, draw) {
  const key = JSON.stringify([language, shown]);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  fill(element, draw());
}

/** Runs the game's own half of a page: `mount(main, link)` of GAME/PAGE.js. */
export function mountGame(link, page) {
  let mounted = false;
  link.on("state", async ({ view }) => {
    if (mounted) return;
    mounted = true;
    (await import(`../${view.game}/${page}.js`)).mount(document.querySelector("main"), link);
  });
}
