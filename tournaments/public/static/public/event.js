// Comforts on an event's pages, all of which read correctly without them.

const WHEN = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" };

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, WHEN);
  }
}

/** Light up every seat of the player under the pointer, so that their path through the draw shows. */
function trace({ target }) {
  const entry = target.closest?.("[data-entry]")?.dataset.entry;
  for (const seat of document.querySelectorAll(".traced")) seat.classList.remove("traced");
  for (const seat of document.querySelectorAll(`[data-entry="${entry}"]`)) seat.classList.add("traced");
}

/** The whole of a card opens its match. */
function click({ target }) {
  if (target.closest("[data-print]")) print();
  else if (!target.closest("a, .sheet") && !getSelection().toString()) target.closest(".match")?.querySelector("a")?.click();
}

/** Where a tree is wider than the screen, start at the sought player's latest match, or the visitor's own. */
function scrollToPlayer() {
  for (const tree of document.querySelectorAll(".tree-scroll")) {
    const seats = tree.querySelectorAll(document.querySelector(".marked") ? ".marked" : ".mine");
    const round = [...seats].at(-1)?.closest(".round");
    if (round) tree.scrollLeft = round.offsetLeft + round.offsetWidth - tree.clientWidth;
  }
}

document.addEventListener("pointerover", trace);
document.addEventListener("click", click);
document.addEventListener("live:swapped", showLocalTimes);
showLocalTimes();
scrollToPlayer();
