// Where the member stands: one missed turn from a forfeit, or out with a place.

import { format, gettext } from "../i18n.js";
import { announce } from "./notes.js";

/** @typedef {{ size: number, status: string, mine: { last_chance: boolean, place: number | null } }} Match */

/**
 * @param {HTMLElement} warning
 * @returns {(match: Match) => void}
 */
export function mountStanding(warning) {
	return ({ size, status, mine: { last_chance: isLastChance, place } }) => {
		if (isLastChance && warning.hidden) announce(warning.textContent);
		warning.hidden = !isLastChance;
		const words = gettext("Your place: %(place)s of %(count)s");
		for (const element of document.querySelectorAll("[data-own-place]")) {
			element.toggleAttribute("hidden", !place || status !== "playing");
			element.textContent = place ? format(words, { place, count: size }) : "";
		}
	};
}
