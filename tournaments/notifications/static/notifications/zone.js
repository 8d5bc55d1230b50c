// Gives an account the browser's time zone, if it has none, so that times read as its owner expects.

import { send } from "./calling.js";

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const choice = document.querySelector("select[data-unset]");

if (choice instanceof HTMLSelectElement && [...choice.options].some(({ value }) => value === zone)) choice.value = zone;
if (document.getElementById("zone-wanted")) {
  const live = import("../site/live.js");
  // If this fails, the next page asks again.
  send("PATCH", "me/preferences/", { time_zone: zone }).then(async () => (await live).refresh(), () => {});
}
