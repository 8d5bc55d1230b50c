// Calls the API with the page's own session.

import { language } from "../site/texts.js";

/**
 * @param {string} method
 * @param {string} path Below /api/v1/.
 * @param {object} body
 * @returns {Promise<string>} Why the server refused, or "" if it did not. Throws if it cannot be reached.
 */
export async function send(method, path, body) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value") ?? "";
  const headers = { "Accept-Language": language, "Content-Type": "application/json", "X-CSRFToken": token };
  const response = await fetch(`/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  return response.ok ? "" : (await response.json()).detail;
}

/** @param {string} id Of an element that the page always has. */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
