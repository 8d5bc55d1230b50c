// Shows one slide at a time. `?seconds=N` sets the pace; the arrow keys turn the slides by hand.

import { fill, gettext, language } from "../site/texts.js";

const seconds = Math.min(600, Math.max(2, Number(new URLSearchParams(location.search).get("seconds")) || 12));
const pause = document.getElementById("pause");
let current = 0;
let timer;

function show() {
  const slides = [...document.querySelectorAll(".slide")];
  current = (current + slides.length) % slides.length;
  slides.forEach((slide, index) => (slide.hidden = index !== current));
  const place = { number: current + 1, count: slides.length };
  document.getElementById("slide-count").textContent = fill(gettext("%(number)s of %(count)s"), place);
}

function turn(by) {
  current += by;
  show();
  clearTimeout(timer);
  if (pause.ariaPressed !== "true") timer = setTimeout(turn, seconds * 1000, 1);
}

function tellTime() {
  document.getElementById("clock").textContent = new Date().toLocaleTimeString(language, { timeStyle: "short" });
}

/** Browsers grant this only on HTTPS or localhost; elsewhere the screen sleeps as it is set to. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

pause.addEventListener("click", () => {
  pause.ariaPressed = String(pause.ariaPressed !== "true");
  turn(0);
});
document.getElementById("next").addEventListener("click", () => turn(1));
document.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowRight" || key === "ArrowLeft") turn(key === "ArrowRight" ? 1 : -1);
});
document.addEventListener("live:swapped", show);
document.addEventListener("visibilitychange", keepAwake);
setInterval(tellTime, 1000);
tellTime();
keepAwake();
turn(0);
