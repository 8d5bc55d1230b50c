// A long file takes a while to send and to read. Its form shows that something is happening.

for (const form of document.querySelectorAll("form")) {
  const busy = form.querySelector("[data-busy]");
  if (!(busy instanceof HTMLElement)) continue;
  form.addEventListener("submit", () => { busy.hidden = false; });
  addEventListener("pageshow", () => { busy.hidden = true; });
}
