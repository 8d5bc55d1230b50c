// The page of a finished match: connects its controls to the replay.

import { offerVerification } from "../fairness/report.js";
import { explain, get } from "../page/api.js";
import { byId, setText } from "../page/dom.js";
import { listenToKeys } from "../page/keys.js";
import { Screen } from "../page/screen.js";
import { awaitAnalysis, showSummary } from "./analysis.js";
import { Replay } from "./replay.js";

/** The address names the moment on show, so that a reload or a link comes back to it. */
const ADDRESS_SETTLE_MS = 400;

function wire(replay) {
  const controls = {
    first: () => replay.go(0),
    back: () => replay.go(replay.index - 1),
    forward: () => replay.go(replay.index + 1),
    last: () => replay.go(Infinity),
    "next-error": () => replay.nextError(),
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
  const path = `matches/${screen.matchId}/`;
  const [{ rules }, { frames }] = await Promise.all([get(path), get(`${path}replay/`)]);
  const replay = new Replay(screen, rules, frames);
  const goToAddress = () => replay.goToSeq(Number(location.hash.slice(1)) || Infinity);
  goToAddress();
  addEventListener("hashchange", () => /^#\d+$/.test(location.hash) && goToAddress());
  keepAddress(screen.root);
  wire(replay);
  offerVerification(
    screen.matchId,
    frames.map(({ event }) => event),
  );
  const analysis = await awaitAnalysis(screen.matchId);
  if (!analysis) return;
  showSummary(analysis);
  replay.annotate(analysis);
}

start().catch((error) => {
  setText(byId("status"), explain(error));
  throw error;
});
