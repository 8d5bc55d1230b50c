// The page of a finished match: connects its controls to the replay.

import { offerVerification } from "../fairness/report.js";
import { explain, get } from "../page/api.js";
import { byId, setText } from "../page/dom.js";
import { listenToKeys } from "../page/keys.js";
import { Screen } from "../page/screen.js";
import { awaitAnalysis, showSummary } from "./analysis.js";
import { listErrors } from "./errors.js";
import { Library } from "./library.js";
import { Replay } from "./replay.js";

/** The address names the moment on show, so that a reload or a link comes back to it. */
const ADDRESS_SETTLE_MS = 400;

function wire(replay) {
  const controls = {
    first: () => replay.goToSeq(0),
    back: () => replay.cursor.step(-1),
    forward: () => replay.forward(),
    last: () => replay.goToSeq(Infinity),
    "next-error": () => replay.cursor.nextError(),
    "show-best": () => replay.toggleBest(),
  };
  for (const [id, handle] of Object.entries(controls)) byId(id).addEventListener("click", handle);
  listenToKeys();
}

function keepAddress(root) {
  let timer;
  const write = () => history.replaceState(null, "", `#${root.dataset.seq}`);
  new MutationObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(write, ADDRESS_SETTLE_MS);
  }).observe(root, { attributeFilter: ["data-seq"] });
}

async function start() {
  const screen = new Screen();
  const { rules } = await get(`matches/${screen.matchId}/`);
  const library = new Library(screen.matchId, JSON.parse(byId("starts").textContent));
  const replay = new Replay(screen, rules, library);
  const goToAddress = () => replay.goToSeq(Number(location.hash.slice(1)) || Infinity);
  await goToAddress();
  addEventListener("hashchange", () => /^#\d+$/.test(location.hash) && goToAddress());
  keepAddress(screen.root);
  wire(replay);
  offerVerification(screen.matchId);
  const analysis = await awaitAnalysis(screen.matchId);
  if (!analysis) return;
  showSummary(analysis);
  replay.annotate(analysis);
  listErrors(analysis.decisions, (seq) => {
    replay.goToSeq(seq);
    screen.board.element.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  });
}

start().catch((error) => {
  setText(byId("status"), explain(error));
  throw error;
});
