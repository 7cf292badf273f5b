// Shares a result by the device's own sheet, or else copies it.

import { gettext } from "./i18n.js";

/** @param {HTMLElement} element */
export function start(element) {
	const text = element.querySelector("textarea");
	const button = element.querySelector("button");
	const status = element.querySelector("[role=status]");
	if (!text || !button || !status) return;
	button.hidden = false;
	button.addEventListener("click", async () => {
		// It rejects when the member changes their mind.
		if (navigator.share)
			return navigator.share({ text: text.value }).catch(() => {});
		text.select();
		try {
			await navigator.clipboard.writeText(text.value);
		} catch {
			// A club on plain http has no navigator.clipboard.
			if (!document.execCommand("copy")) return;
		}
		status.textContent = gettext("Copied.");
	});
}
