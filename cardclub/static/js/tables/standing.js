// Where the member stands: one missed turn from a forfeit, forfeited, or out with a place.

import { format, gettext } from "../i18n.js";
import { setText } from "./elements.js";
import { announce } from "./notes.js";

/**
 * @typedef {{ size: number, status: string, remind_only: boolean, you: number,
 *   seats: { left: string | null, missed: number }[],
 *   mine: { last_chance: boolean, place: number | null } }} Match
 */

/**
 * @param {Match} match
 * @returns {string} why the member has forfeited, or nothing if they have not
 */
export function forfeitWords({ seats, you, remind_only: neverTimesOut }) {
	const { left, missed } = seats[you];
	if (left !== "forfeited") return "";
	if (neverTimesOut)
		return gettext(
			"You forfeited: another player removed you after 14 silent days.",
		);
	// Translators: the count is always 2 or more.
	const words = gettext("You forfeited: you missed %(count)s turns in a row.");
	return format(words, { count: missed });
}

/**
 * @param {HTMLElement} warning
 * @returns {(match: Match) => void}
 */
export function mountStanding(warning) {
	const line = /** @type {HTMLElement} */ (warning.firstElementChild);
	return (match) => {
		const { size, status, mine } = match;
		const warned = mine.last_chance
			? gettext("If you miss your next turn too, you forfeit the match.")
			: forfeitWords(match);
		if (warned && warned !== line.textContent) announce(warned);
		setText(line, warned);
		warning.hidden = !warned;
		const { place } = mine;
		const words = gettext("Your place: %(place)s of %(count)s");
		for (const element of document.querySelectorAll("[data-own-place]")) {
			element.toggleAttribute("hidden", !place || status !== "playing");
			element.textContent = place ? format(words, { place, count: size }) : "";
		}
	};
}
