// The table's actions, as the server lists them. The page has no rules of its own for them.

import { now } from "./clocks.js";

/**
 * @typedef {{ action: string, seat: number | null, allowed_from: number | null }} Action
 * @typedef {{ actions: Action[] }} Listing
 */

/**
 * @param {Listing} match
 * @param {string} name
 * @param {number | null} [seat] the seat that it is done to
 * @returns {boolean}
 */
export function isOffered(match, name, seat = null) {
	return match.actions.some(
		(each) =>
			each.action === name &&
			each.seat === seat &&
			(each.allowed_from ?? 0) <= now(),
	);
}

/**
 * @param {Listing} match
 * @returns {number} milliseconds until one more action is allowed, or Infinity
 */
export function untilNextAction(match) {
	const waits = match.actions.map((each) => (each.allowed_from ?? 0) - now());
	return Math.min(...waits.filter((wait) => wait > 0));
}
