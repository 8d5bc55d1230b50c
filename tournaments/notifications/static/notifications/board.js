// At the board of an event's match: calls the director, and shows a message or announcement as it comes.

import { element, send } from "./calling.js";

const SHOWN = ["message", "announcement"];
const LONGEST = 80;
const SHOWN_FOR_MS = 30_000;

const form = element("call-form");
const heard = element("heard");
/** @type {EventSource | undefined} */
let source;
let last = "";
let timer = 0;

/** @param {MessageEvent} message */
function hear({ data, lastEventId }) {
  const { kind, text, id } = JSON.parse(data);
  last = lastEventId || last;
  if (!SHOWN.includes(kind)) return;
  const link = /** @type {HTMLAnchorElement} */ (heard.firstElementChild);
  link.textContent = text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
  link.href = `/me/notices/${id}/`;
  heard.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (heard.hidden = true), SHOWN_FOR_MS);
}

/** A hidden tab lets go, since a browser allows few connections. */
function connect() {
  source?.close();
  if (document.hidden) return;
  source = new EventSource(`/api/v1/me/stream/${last && `?after=${last}`}`);
  source.onmessage = hear;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { pairing, done = "", failed = "" } = form.dataset;
  const { value: text } = /** @type {HTMLTextAreaElement} */ (element("call-text"));
  const problem = await send("POST", `pairings/${pairing}/call/`, { text }).catch(() => failed);
  element("call-said").textContent = problem || done;
});
document.addEventListener("visibilitychange", connect);
connect();
