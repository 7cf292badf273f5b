// Follows a tournament over its socket: the club's clock, countdowns, and the way to one's table.

import { openSocket } from "../socket.js";

/**
 * @typedef {object} News
 * @property {string} type
 * @property {string} version Changes whenever the tournament's page does.
 * @property {string} status
 * @property {number} round
 * @property {string} game The name of the latest round's game.
 * @property {string | null} match The match that this member is playing in an evening.
 * @property {number | null} next_round_at
 * @property {number | null} time_limit_at
 * @property {number} now
 */

let clubAhead = 0;

/**
 * @param {string} id
 * @param {(news: News) => void} onNews
 * @param {(state: string) => void} [onState]
 */
export function follow(id, onNews, onState = () => {}) {
	openSocket({
		path: `/ws/tournaments/${id}/`,
		onState: /** @type {any} */ (onState),
		onMessage(/** @type {News} */ message) {
			if (message.now) clubAhead = message.now - Date.now();
			if (message.type === "tournament") onNews(message);
		},
	});
}

/** @param {number} moment */
export const secondsUntil = (moment) =>
	Math.max(0, Math.ceil((moment - clubAhead - Date.now()) / 1000));

/** @param {number} seconds */
export const asClock = (seconds) =>
	`${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** This tab's note of something, where storage is allowed.
 * @param {string} key
 * @param {string} [value] Replaces the note. The earlier one is returned.
 */
export function note(key, value) {
	try {
		const earlier = sessionStorage.getItem(key);
		if (value !== undefined) sessionStorage.setItem(key, value);
		return earlier;
	} catch {
		return null;
	}
}

/** Once for each match, so that a player can come back to look at the standings.
 * @param {string | null} match
 * @returns {boolean} Whether the page is leaving.
 */
export function carryTo(match) {
	if (!match || note("carried-to", match) === match) return false;
	location.assign(`/matches/${match}/`);
	return true;
}
