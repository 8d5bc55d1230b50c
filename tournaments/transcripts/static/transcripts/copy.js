// Each Copy button copies the ID before it. On a club's plain HTTP there is no clipboard API,
// so the ID is selected and the older command is tried.

import { gettext } from "../site/texts.js";

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const id = button.previousElementSibling;
    getSelection().selectAllChildren(id);
    let copied = true;
    try {
      await navigator.clipboard.writeText(id.textContent);
    } catch {
      copied = document.execCommand("copy");
    }
    button.textContent = copied ? gettext("Copied") : gettext("Selected");
    setTimeout(() => (button.textContent = gettext("Copy")), 2000);
  });
}
