// Shows a push as a notification, and opens its page when it is tapped. It keeps no copy of any page.

// Scripts are checked against a page's types, which lack a worker's.
const worker = /** @type {any} */ (self);

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { id, text } = event.data.json();
  const options = { body: text, tag: `notice-${id}`, data: id, icon: "/static/notifications/icon-192.png" };
  event.waitUntil(worker.registration.showNotification("Crawford", options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(`/me/notices/${event.notification.data}/`));
});
