// Play now opens with the choices of the last match that was started here.

import { load, save } from "../page/storage.js";

const inputs = (form) => [...form.querySelectorAll("select, input:not([type=hidden])")];

export function remember(form) {
  const chosen = inputs(form).filter((input) => input.type !== "radio" || input.checked);
  const entry = (input) => [input.name, input.type === "checkbox" ? input.checked : input.value];
  save("play", Object.fromEntries(chosen.map(entry)));
}

/** A choice that is no longer on the form, such as a deleted preset, is passed over. */
export function recall(form) {
  const choices = load("play") ?? {};
  for (const input of inputs(form).filter(({ name }) => name in choices)) {
    const choice = choices[input.name];
    if (input.type === "checkbox") input.checked = choice;
    else if (input.type === "radio") input.checked ||= input.value === choice;
    else if (!input.options || [...input.options].some(({ value }) => value === choice)) input.value = choice;
  }
}
