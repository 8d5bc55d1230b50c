// Comforts for the organiser's pages. Every one of them works without this file.

import { gettext } from "../site/texts.js";
import { refresh } from "../site/live.js";

const CLOCK_MS = 30_000; // "overdue" comes with the time, which no stream announces
const TYPING_MS = 300;
const PLACE = "desk-place";

/** A button reloads its page. Come back to the same place, and to the same box when adding names. */
function keepPlace() {
  const place = JSON.parse(sessionStorage.getItem(PLACE));
  sessionStorage.removeItem(PLACE);
  if (place?.url === location.href && !document.querySelector("[role=alert]")) {
    scrollTo({ top: place.top, behavior: "instant" });
    document.getElementById(place.focus)?.focus({ preventScroll: true });
  }
  document.addEventListener("submit", ({ submitter }) => {
    if (submitter?.value === "preview") return; // the answer is another page at the same address
    const focus = submitter?.value === "add" ? "name" : "";
    sessionStorage.setItem(PLACE, JSON.stringify({ url: location.href, top: scrollY, focus }));
  });
}

/** Ask for rounds and matches again whenever the form changes. */
function followForecast(form, forecast) {
  let timer, request;
  async function update() {
    request?.abort();
    request = new AbortController();
    const body = new URLSearchParams(new FormData(form));
    body.set("do", "forecast");
    try {
      const response = await fetch(location.href, { method: "POST", body, signal: request.signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      forecast.replaceChildren(...page.getElementById(forecast.id).childNodes);
    } catch (error) {
      if (error.name !== "AbortError") forecast.textContent = gettext("The forecast could not be fetched.");
    }
  }
  form.addEventListener("input", ({ target }) => {
    if (target.name !== "expected" && !target.name.startsWith("stage-")) return;
    clearTimeout(timer);
    timer = setTimeout(update, TYPING_MS);
  });
  update();
}

keepPlace();
document.querySelector("main > .notice.error")?.addEventListener("click", ({ target }) => target.remove());
const forecast = document.getElementById("forecast");
if (forecast) followForecast(forecast.closest("form"), forecast);
if (document.getElementById("desk")) setInterval(refresh, CLOCK_MS);
