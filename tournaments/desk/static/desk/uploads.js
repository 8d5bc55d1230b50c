// Sends any number of files, in requests as large as the server takes, and shows how far it has got.

import { language } from "../site/texts.js";

const MOST_FILES = 10;
const MOST_BYTES = 4_150_000;

const form = /** @type {HTMLFormElement} */ (document.getElementById("send-files"));
const input = /** @type {HTMLInputElement} */ (form.querySelector("[type=file]"));
const token = /** @type {HTMLInputElement} */ (form.querySelector("[name=csrfmiddlewaretoken]"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const bar = /** @type {HTMLProgressElement} */ (form.querySelector("progress"));
const problem = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));

/** @param {File[]} files */
const sizeOf = (files) => files.reduce((sum, file) => sum + file.size, 0);

/** @param {File[]} files */
function batches(files) {
  /** @type {File[][]} */
  const all = [];
  for (const file of files) {
    const last = all[all.length - 1];
    if (last && last.length < MOST_FILES && sizeOf([...last, file]) <= MOST_BYTES) last.push(file);
    else all.push([file]);
  }
  return all;
}

/**
 * @param {File[]} batch
 * @returns {Promise<string>} Why it was not taken, or nothing.
 */
async function send(batch) {
  const body = new FormData();
  for (const file of batch) body.append("file", file);
  try {
    const headers = { "Accept-Language": language, "X-CSRFToken": token.value };
    const response = await fetch(form.dataset.api ?? "", { method: "POST", headers, body });
    return response.ok ? "" : (await response.json()).detail;
  } catch {
    return form.dataset.unreachable ?? "";
  }
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const chosen = [...(input.files ?? [])];
  const files = chosen.filter((file) => file.size <= MOST_BYTES);
  const large = chosen.filter((file) => file.size > MOST_BYTES).map((file) => file.name);
  Object.assign(bar, { hidden: false, max: files.length || 1, value: 0 });
  button.disabled = true;
  let refusal = "";
  for (const batch of batches(files)) {
    refusal = await send(batch);
    if (refusal) break;
    bar.value += batch.length;
  }
  problem.textContent = refusal || (large.length ? `${form.dataset.tooLarge} ${large.join(", ")}` : "");
  problem.hidden = !problem.textContent;
  bar.hidden = true;
  button.disabled = false;
  if (problem.hidden) location.replace(location.pathname);
});
