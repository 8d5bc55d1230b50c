// "Verify the dice": runs the proof and says what it found.

import { fill, gettext } from "../../site/texts.js";
import { explain, get, getAll } from "../page/api.js";
import { byId, html, setText } from "../page/dom.js";
import { prove } from "./proof.js";
import { receiptFor } from "./receipts.js";

function verdict({ rolls, sealed, witnessed }) {
  const wrong = rolls.filter(({ same }) => !same).length;
  if (!sealed) return gettext("The secret does not match the fingerprint that was published before the match.");
  if (witnessed === false) return gettext("The fingerprint or the seed is not the one this browser saw at the start.");
  const count = rolls.length;
  if (wrong) return fill(gettext("%(wrong)s of the %(count)s rolls differ from what the secret gives."), { wrong, count });
  if (rolls.length === 0) return gettext("The secret matches its fingerprint. No dice were rolled.");
  return fill(gettext("All %(count)s rolls are exactly what the secret gives. No roll was changed."), { count });
}

function row({ played, computed, same }, number) {
  const cells = [number + 1, played.join("-"), computed.join("-"), same ? gettext("Yes") : gettext("No")];
  return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
}

function say(text, kind) {
  byId("dice-verdict").className = `notice ${kind}`;
  setText(byId("dice-verdict"), text);
}

async function verify(matchId) {
  let dice, events;
  try {
    dice = await get(`matches/${matchId}/dice/`);
    events = await getAll(`matches/${matchId}/events/`);
  } catch (error) {
    return say(explain(error), "warning");
  }
  const proof = prove(dice, events, receiptFor(matchId));
  say(verdict(proof), proof.sound ? "success" : "error");
  setText(byId("dice-commitment"), dice.commitment);
  setText(byId("dice-secret"), dice.secret);
  dice.seeds.forEach((seed, seat) => setText(byId(`dice-seed-${seat}`), seed || "none"));
  byId("dice-witnessed").hidden = !proof.witnessed;
  byId("dice-rolls").replaceChildren(...proof.rolls.map(row));
  byId("dice-proof").hidden = false;
}

export function offerVerification(matchId) {
  const button = byId("verify");
  if (!button) return;
  button.disabled = false;
  button.addEventListener("click", () => verify(matchId));
}
