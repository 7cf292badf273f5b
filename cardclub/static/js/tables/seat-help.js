// A seat's head start and hints, in the words that the page was sent.

import { byId, el, icon } from "./elements.js";

/**
 * @param {number} seat
 * @returns {{ mark: string, hints: boolean, words: string } | null}
 */
export const helpOf = (seat) =>
	JSON.parse(byId("table-setting")?.textContent ?? "{}").help?.[seat];

/** @param {number} seat */
export function helpBadge(seat) {
	const help = helpOf(seat);
	if (!help) return null;
	const badge = el("span", "help-badge", help.mark, help.hints && icon("bulb"));
	badge.setAttribute("role", "img");
	badge.title = badge.ariaLabel = help.words;
	return badge;
}
