// Keyboard shortcuts. A button names its own in aria-keyshortcuts.

function isForSomethingElse({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return true;
  if (target.closest("input, textarea, select")) return true;
  return (key === " " || key === "Enter") && Boolean(target.closest("button, a, summary"));
}

function buttonFor(key) {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  return [...document.querySelectorAll("button[aria-keyshortcuts]")].find(
    (button) =>
      button.getAttribute("aria-keyshortcuts").split(" ").includes(name) &&
      !button.disabled &&
      !button.closest("[hidden]"),
  );
}

/** `first(key)` gets each key before the buttons do, and returns whether it used it. */
export function listenToKeys(first = () => false) {
  addEventListener("keydown", (event) => {
    if (isForSomethingElse(event)) return;
    // A key that is held down would otherwise end the turn and then roll for the next.
    if (event.repeat && !event.key.startsWith("Arrow")) return;
    if (first(event.key)) return event.preventDefault();
    const button = buttonFor(event.key);
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}
