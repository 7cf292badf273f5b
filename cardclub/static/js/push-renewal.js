// A browser may end a push subscription without a word, as iOS does. Each visit renews it.

const RENEWED_AT = "push-renewed-at";
const VISIT_MS = 10 * 60 * 1000;

/** iPadOS calls itself a Mac, but only iPhones and iPads have `standalone` and a touch screen. */
export const needsInstalling = () =>
	/** @type {any} */ (navigator).standalone === false &&
	navigator.maxTouchPoints > 0;

/**
 * Subscribes again if the member has turned push on here, and the subscription is gone.
 * @param {DOMStringMap} addresses `on` and `worker`
 */
export async function renew(addresses) {
	if (!("PushManager" in globalThis)) return;
	if (Notification.permission !== "granted") return;
	const club = await (await fetch(addresses.on ?? "")).json();
	if (club.wanted_here) await subscribe(addresses, club);
}

/**
 * Resolves to whether the club has this browser's subscription.
 * @param {DOMStringMap} addresses `on` and `worker`
 * @param {{ key: string, csrf: string, wanted_here: boolean,
 *   endpoints: (string | undefined)[], shared_endpoints: (string | undefined)[] }} club
 */
export async function subscribe({ on = "", worker = "" }, club) {
	await navigator.serviceWorker.register(worker);
	const { pushManager } = await navigator.serviceWorker.ready;
	const old = await pushManager.getSubscription();
	const isListed = club.endpoints.includes(old?.endpoint);
	if (isListed && club.wanted_here) return true;
	// One that the club does not list has been ended by the push service.
	if (!isListed && !club.shared_endpoints.includes(old?.endpoint))
		await old?.unsubscribe();
	const subscription = await pushManager.subscribe({
		userVisibleOnly: true,
		applicationServerKey: club.key,
	});
	const response = await fetch(on, {
		method: "POST",
		headers: { "X-CSRFToken": club.csrf },
		body: new URLSearchParams({
			endpoint: subscription.endpoint,
			...subscription.toJSON().keys,
		}),
	});
	return response.ok;
}

/** @param {HTMLElement} element */
export function start(element) {
	const note = `${RENEWED_AT}:${document.body.dataset.member}`;
	const visit = async () => {
		const since = Date.now() - Number(sessionStorage.getItem(note));
		if (document.hidden || since < VISIT_MS) return;
		try {
			await renew(element.dataset);
			sessionStorage.setItem(note, String(Date.now()));
		} catch {
			// Safari may subscribe only after a tap.
			addEventListener("click", visit, { once: true });
		}
	};
	// An installed app is resumed for weeks without being loaded again.
	document.addEventListener("visibilitychange", visit);
	visit();
}
