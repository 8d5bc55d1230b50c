// The theme follows the system until the switch is used. This is a blocking script, not a module,
// so that a chosen theme is in place before the first paint.
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const current = () => root.dataset.theme || systemTheme();
  const showState = () =>
    document.querySelector("[data-theme-switch]")?.setAttribute("aria-pressed", current() === "dark");

  function choose(theme) {
    // Switching back to the system's theme means following the system again.
    const follows = theme === systemTheme();
    if (follows) delete root.dataset.theme;
    else root.dataset.theme = theme;
    showState();
    try {
      if (follows) localStorage.removeItem("theme");
      else localStorage.setItem("theme", theme);
    } catch {
      // Storage is blocked: the choice lasts for this page.
    }
  }

  root.classList.add("js");
  try {
    const saved = localStorage.getItem("theme");
    if (saved) root.dataset.theme = saved;
  } catch {
    // Storage is blocked: follow the system.
  }
  system.addEventListener("change", showState);
  document.addEventListener("DOMContentLoaded", showState);
  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-theme-switch]")) choose(current() === "dark" ? "light" : "dark");
  });
})();
