// A browser may end a push subscription without a word, as iOS does. Each visit renews it.

const RENEWED_AT = "push-renewed-at";
const VISIT_MS = 10 * 60 * 1000;

/**
 * Subscribes again if the member has turned push on here, and the subscription is gone.
 * @param {DOMStringMap} addresses `on` and `worker`
 */
export async function renew({ on = "", worker = "" }) {
	if (!("PushManager" in globalThis)) return;
	if (Notification.permission !== "granted") return;
	const club = await (await fetch(on)).json();
	if (!club.wanted_here) return;
	await navigator.serviceWorker.register(worker);
	const { pushManager } = await navigator.serviceWorker.ready;
	const old = await pushManager.getSubscription();
	if (club.endpoints.includes(old?.endpoint)) return;
	// One that the club does not list has been ended by the push service.
	await old?.unsubscribe();
	const subscription = await pushManager.subscribe({
		userVisibleOnly: true,
		applicationServerKey: club.key,
	});
	await fetch(on, {
		method: "POST",
		headers: { "X-CSRFToken": club.csrf },
		body: new URLSearchParams({
			endpoint: subscription.endpoint,
			...subscription.toJSON().keys,
		}),
	});
}

/** @param {HTMLElement} element */
export function start(element) {
	const visit = async () => {
		const since = Date.now() - Number(sessionStorage.getItem(RENEWED_AT));
		if (document.hidden || since < VISIT_MS) return;
		try {
			await renew(element.dataset);
			sessionStorage.setItem(RENEWED_AT, String(Date.now()));
		} catch {
			// Safari may subscribe only after a tap.
			addEventListener("click", visit, { once: true });
		}
	};
	// An installed app is resumed for weeks without being loaded again.
	document.addEventListener("visibilitychange", visit);
	visit();
}
