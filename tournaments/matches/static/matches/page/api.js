// Calls the public API with the browser's session.

import { gettext, language } from "../../site/texts.js";
import { abortAfter } from "./patience.js";

const PATIENCE_MS = 10_000;

/** The server answered, and said no. Any other failure means that it could not be reached. */
export class Refusal extends Error {
  constructor(status, { code, detail, fields }) {
    super(
      Object.values(fields ?? {})
        .flat()
        .join(" ") || detail,
    );
    this.status = status;
    this.code = code;
  }
}

/** Signing in changes the token, so the page's own copy is only a fallback for the cookie. */
function csrfToken() {
  const cookie = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/);
  return cookie?.[1] ?? document.querySelector("[name=csrfmiddlewaretoken]")?.value ?? "";
}

async function call(path, options) {
  const response = await fetch(`/api/v1/${path}`, {
    cache: "no-store",
    signal: abortAfter(PATIENCE_MS),
    ...options,
    headers: { "Accept-Language": language, ...options.headers },
  });
  if (response.status >= 500) throw new Error(`The server answered ${response.status}.`);
  const body = await response.json();
  if (!response.ok) throw new Refusal(response.status, body);
  return body;
}

export const get = (path) => call(path, { headers: { Accept: "application/json" } });

export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  return call(path, { method: "POST", headers, body: JSON.stringify(body) });
}

export const remove = (path) => call(path, { method: "DELETE", headers: { "X-CSRFToken": csrfToken() } });

/** Every page of a list. */
export async function getAll(path) {
  const { results, next } = await get(path);
  return next ? [...results, ...(await getAll(next.split("/api/v1/")[1]))] : results;
}

export function explain(error) {
  return error instanceof Refusal ? error.message : gettext("The server cannot be reached. Try again.");
}
