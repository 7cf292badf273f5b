// The member's own choices under Options, which take effect at once and are kept.

import { csrfHeader } from "./api.js";
import { recall, remember } from "./memory.js";

/** @param {HTMLInputElement} input */
const addressOf = (input) =>
	input.closest("[data-url]")?.getAttribute("data-url");

/** @param {HTMLInputElement} input */
function keep(input) {
	const { name, type, checked } = input;
	const address = addressOf(input);
	if (!address) return remember(name, checked);
	const state = checked ? "on" : "off";
	const value = type === "radio" ? input.value : state;
	if (name === "text_size") document.documentElement.dataset.textSize = value;
	// Should this fail, the choice still holds for this page.
	fetch(address, {
		method: "POST",
		headers: csrfHeader(),
		body: new URLSearchParams({ [name]: value }),
		keepalive: true,
	}).catch(() => {});
}

/** @param {HTMLElement} element */
export function mountPreferences(element) {
	for (const input of element.querySelectorAll("input")) {
		if (!addressOf(input)) input.checked = recall(input.name, input.checked);
		input.addEventListener("change", () => keep(input));
	}
}
