// One-tap reactions. Each is a line of chat, so the chat's limits and blocks hold for it.

import { el } from "./elements.js";

const SHOWN_MS = 3000;

/**
 * @param {HTMLElement} row of buttons, each with its reaction as its text
 * @param {(text: string) => void} send
 * @returns {{ includes: (text: string) => boolean, show: (seat: number, text: string) => void }}
 */
export function mountReactions(row, send) {
	const buttons = [...row.querySelectorAll("button")];
	for (const button of buttons)
		button.addEventListener("click", () => send(button.textContent));

	return {
		includes: (text) => buttons.some((button) => button.textContent === text),
		show(seat, text) {
			const place = document.querySelector(`.seat[data-seat="${seat}"]`);
			const bubble = el("span", "seat-reaction", text);
			bubble.setAttribute("aria-hidden", "true");
			place?.querySelector(".seat-reaction")?.remove();
			place?.append(bubble);
			setTimeout(() => bubble.remove(), SHOWN_MS);
		},
	};
}
