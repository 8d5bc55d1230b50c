// Makes each button with data-copy="ID" copy that field.

import { gettext } from "../../site/texts.js";
import { byId } from "./dom.js";

/** A page served over plain HTTP has no clipboard API, but may still copy what is selected. */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

export function enableCopying() {
  for (const button of document.querySelectorAll("[data-copy]")) {
    const label = button.textContent;
    button.addEventListener("click", async () => {
      button.textContent = (await copy(byId(button.dataset.copy))) ? gettext("Copied") : gettext("Selected");
      setTimeout(() => (button.textContent = label), 1500);
    });
  }
}
