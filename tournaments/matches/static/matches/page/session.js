// Nobody needs an account to play: a visitor becomes a guest when they first sit down.

import { post } from "./api.js";

let signedIn = document.querySelector("[data-signed-in]") !== null;

export async function ensureSession() {
  if (!signedIn) await post("guests/");
  signedIn = true;
}
