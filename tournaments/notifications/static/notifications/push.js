// Subscribes this browser to pushes.

import { element, send } from "./calling.js";

const { key = "", refused = "", failed = "" } = element("push").dataset;
const start = /** @type {HTMLButtonElement} */ (element("push-start"));

async function subscribe() {
  if ((await Notification.requestPermission()) !== "granted") return refused;
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe(); // it may be another account's, or for an old key
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  return send("POST", "me/devices/", subscription.toJSON());
}

async function show() {
  const subscription = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  const known = [...document.querySelectorAll("[data-endpoint]")].map((each) => each.getAttribute("data-endpoint"));
  const isOn = known.includes(subscription?.endpoint ?? "");
  element("push-missing").hidden = true;
  element("push-on").hidden = !isOn;
  start.hidden = isOn;
}

start.addEventListener("click", async () => {
  start.disabled = true;
  const problem = await subscribe().catch(() => failed);
  element("push-problem").textContent = problem;
  start.disabled = false;
  if (!problem) location.reload();
});
if ("serviceWorker" in navigator && "PushManager" in window) show();
