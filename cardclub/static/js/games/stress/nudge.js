// Where there are hints, points out a card that fits once the member has played none for a while.

import { isOffered } from "../../tables/actions.js";

const PATIENCE_MS = 6000;

/**
 * @typedef {import("../../tables/actions.js").Listing & {
 *   legal: string[], replay: boolean, wait: { kind: string } | null }} Match
 */

/**
 * @param {(card: string) => HTMLElement | undefined} slotOf
 * @returns {(match: Match, hasPlayed: boolean) => void}
 */
export function nudger(slotOf) {
	let timer = 0;
	let isLate = false;
	/** @type {string | undefined} */
	let card;
	/** @type {HTMLElement | undefined} */
	let pointed;

	function point() {
		pointed?.classList.remove("nudged");
		pointed = isLate && card ? slotOf(card) : undefined;
		pointed?.classList.add("nudged");
	}

	return (match, hasPlayed) => {
		const mayHelp =
			!match.replay && match.wait?.kind === "race" && isOffered(match, "hint");
		const play = match.legal.find((move) => move.startsWith("play "));
		card = mayHelp ? play?.split(" ")[1] : undefined;
		if (hasPlayed || !card) {
			clearTimeout(timer);
			timer = 0;
			isLate = false;
		}
		if (card)
			timer ||= setTimeout(() => {
				isLate = true;
				point();
			}, PATIENCE_MS);
		point();
	};
}
