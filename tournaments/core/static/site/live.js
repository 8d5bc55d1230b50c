// Keeps server-drawn pages current. An element with an id and data-live="STREAM URL" (several may be
// given, with spaces between) is replaced by its fresh copy when a stream says that something changed.
//
// A "score" message fetches nothing: it fills each [data-score-match=ID][data-score-seat=0|1].
// After a swap, "live:swapped" bubbles from the new element.

const SETTLE_MS = 250; // changes come in bursts
const REST_MS = 1500; // between fetches, so that a crowd of spectators stays cheap
const RETRY_MS = 5000;

const sources = new Map();
let stale = false;
let busy = false;

const regions = () => [...document.querySelectorAll("[data-live][id]")];
const markup = (region) => region.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
const drawn = new Map(regions().map((region) => [region.id, markup(region)]));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms * (0.75 + Math.random() / 2)));

/** Hold one stream for each address on the page, and none while hidden: a browser allows few connections. */
function connect() {
  const wanted = new Set(document.hidden ? [] : regions().flatMap((each) => each.dataset.live.split(" ")));
  wanted.delete("");
  for (const [url, source] of sources) {
    if (!wanted.has(url)) {
      source.close();
      sources.delete(url);
    }
  }
  for (const url of wanted) if (!sources.has(url)) sources.set(url, listen(url));
}

function listen(url) {
  const source = new EventSource(url);
  source.onopen = () => {
    document.documentElement.dataset.stream = "open";
    refresh(); // whatever happened before the stream opened was not heard
  };
  source.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "score") showScore(message);
    else refresh();
  };
  source.onerror = async () => {
    document.documentElement.dataset.stream = "lost";
    if (source.readyState !== EventSource.CLOSED) return; // the browser is already retrying
    sources.delete(url);
    await pause(RETRY_MS);
    connect();
  };
  return source;
}

function showScore({ match, score }) {
  stale ||= busy; // a copy that is on its way may hold the old score
  drawn.clear();
  for (const cell of document.querySelectorAll(`[data-score-match="${match}"]`)) {
    cell.textContent = score[cell.dataset.scoreSeat] ?? score.join("–");
  }
}

/** Fetch the page soon, and swap in what has changed. */
export async function refresh() {
  stale = true;
  if (busy) return;
  busy = true;
  await pause(SETTLE_MS);
  while (stale && !document.hidden) {
    stale = false;
    const done = await swapAll();
    stale ||= !done;
    await pause(done ? REST_MS : RETRY_MS);
  }
  busy = false;
}

/** False when it is worth trying again. */
async function swapAll() {
  let page;
  try {
    const response = await fetch(location.href, { cache: "no-cache" });
    if (!response.ok) return response.status < 500 && response.status !== 429;
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return false;
  }
  for (const old of regions()) {
    const fresh = page.getElementById(old.id);
    if (fresh && old.isConnected && !sameAsDrawn(old, fresh)) swap(old, fresh);
  }
  connect();
  return true;
}

/** Whether the server drew the same as last time, whatever scripts have done to the region since. */
function sameAsDrawn(old, fresh) {
  const before = drawn.get(old.id);
  drawn.set(old.id, markup(fresh));
  return before === drawn.get(old.id);
}

/** Replace a region, keeping what the reader did there: focus, typing, scrolling and open details. */
function swap(old, fresh) {
  const twin = (element) => {
    if (element === old) return fresh;
    if (element.id) return fresh.querySelector(`#${CSS.escape(element.id)}`);
    const index = [...old.getElementsByTagName(element.tagName)].indexOf(element);
    return fresh.getElementsByTagName(element.tagName)[index];
  };
  for (const details of old.querySelectorAll("details")) twin(details)?.toggleAttribute("open", details.open);
  for (const input of old.querySelectorAll("input[id]:not([type=hidden], [type=file]), textarea[id], select[id]")) {
    const copy = twin(input);
    if (copy) Object.assign(copy, { value: input.value, checked: input.checked });
  }
  const scrolled = [old, ...old.querySelectorAll("*")]
    .filter((element) => element.scrollLeft || element.scrollTop)
    .map((element) => [twin(element), element.scrollLeft, element.scrollTop]);
  const focused = old.contains(document.activeElement) ? twin(document.activeElement) : null;
  old.replaceWith(fresh);
  for (const [element, left, top] of scrolled) element?.scrollTo({ left, top, behavior: "instant" });
  focused?.focus({ preventScroll: true });
  fresh.dispatchEvent(new CustomEvent("live:swapped", { bubbles: true }));
}

document.addEventListener("visibilitychange", connect);
connect();
