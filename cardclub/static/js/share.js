// Copies or shares the link or text in a field, by the buttons `data-copy` and `data-share`.

import { gettext } from "./i18n.js";

/**
 * @param {HTMLInputElement} field
 * @returns {Promise<boolean>} whether it worked. If not, the text is left selected.
 */
export async function copy(field) {
	field.select();
	try {
		await navigator.clipboard.writeText(field.value);
		return true;
	} catch {
		// A household plays on plain http, where there is no navigator.clipboard.
		field.focus();
		field.setSelectionRange(0, field.value.length);
		return document.execCommand("copy");
	}
}

/** @param {HTMLElement} root */
export function start(root) {
	/** @param {string} selector */
	const part = (selector) =>
		/** @type {HTMLInputElement} */ (root.querySelector(selector));
	const field = part("input, textarea");
	field.addEventListener("focus", () => field.select());
	part("[data-copy]").addEventListener("click", async () => {
		part("[role=status]").textContent = (await copy(field))
			? gettext("Copied.")
			: gettext("The link is selected: copy it from there.");
	});
	part("[data-share]").hidden = !navigator.share;
	part("[data-share]").addEventListener("click", () => {
		const key = field.tagName === "INPUT" ? "url" : "text";
		// It rejects when the member changes their mind.
		navigator.share({ [key]: field.value }).catch(() => {});
	});
}
