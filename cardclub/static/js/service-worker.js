// Shows push notices. It handles no fetch and caches nothing, so it can never show an old table.

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) =>
	event.waitUntil(self.clients.claim()),
);

self.addEventListener("push", (event) => {
	const { title, body, url, tag, lang, icon } = event.data.json();
	// By its tag, the latest notice of a match replaces the one before.
	const options = { body, tag, lang, icon, renotify: true, data: { url } };
	event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
	event.notification.close();
	event.waitUntil(show(new URL(event.notification.data.url, location.origin)));
});

self.addEventListener("pushsubscriptionchange", (event) =>
	event.waitUntil(subscribeAgain()),
);

async function show(url) {
	const tabs = await self.clients.matchAll({ type: "window" });
	const tab = tabs.find((each) => new URL(each.url).pathname === url.pathname);
	return tab ? tab.focus() : self.clients.openWindow(url.href);
}

/** A push service may end a subscription by itself, and the member would never know. */
async function subscribeAgain() {
	const address = "/notices/push/";
	const club = await (await fetch(address)).json();
	if (!club.wanted_here) return;
	const subscription = await self.registration.pushManager.subscribe({
		userVisibleOnly: true,
		applicationServerKey: club.key,
	});
	const { endpoint, keys } = subscription.toJSON();
	await fetch(address, {
		method: "POST",
		headers: { "X-CSRFToken": club.csrf },
		body: new URLSearchParams({ endpoint, ...keys }),
	});
}
