// Offers push at a correspondence table, until the member has said yes or no on this device.

import { gettext } from "./i18n.js";
import { needsInstalling, subscribe } from "./push-renewal.js";

/** @param {HTMLElement} offer */
export async function start(offer) {
	const declined = `push-declined-${offer.dataset.member}`;
	const supported = "PushManager" in globalThis;
	if (localStorage.getItem(declined)) return;
	if (supported ? Notification.permission === "denied" : !needsInstalling())
		return;
	const [words, yes, no] = /** @type {HTMLElement[]} */ ([...offer.children]);
	no.addEventListener("click", () => {
		localStorage.setItem(declined, "yes");
		offer.hidden = true;
	});
	// Without push in this browser, the link leads to the steps for an iPhone.
	if (supported) {
		const club = await (await fetch(offer.dataset.on ?? "")).json();
		// With permission and a device in the session, each visit renews the subscription.
		if (club.wanted_here && Notification.permission === "granted") return;
		const accept = async (/** @type {Event} */ event) => {
			event.preventDefault();
			// Asked first: Safari only asks straight after a tap.
			if ((await Notification.requestPermission()) !== "granted")
				return no.click();
			if (await subscribe(offer.dataset, club).catch(() => false)) {
				words.textContent = gettext("Push is on for this device.");
				yes.hidden = true;
				offer.dataset.accepted = "";
				no.focus();
				return;
			}
			words.textContent = gettext(
				"That did not work. Check your connection, and that this browser allows push.",
			);
		};
		yes.addEventListener("click", accept);
	}
	offer.hidden = false;
}
