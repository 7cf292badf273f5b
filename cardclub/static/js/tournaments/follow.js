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
 * @property {string | null} coming Their match in a round that has been dealt ahead.
 * @property {number | null} next_round_at
 * @property {number | null} time_limit_at
 * @property {number} now
 */

let clubAhead = 0;

/**
 * @param {string} id
 * @param {(news: News) => void} onNews
 * @param {{ query?: string, onState?: (state: string) => void,
 *   onRegions?: (message: any) => void }} [page] For the tournament's own page.
 */
export function follow(id, onNews, { query, onState, onRegions } = {}) {
	openSocket({
		path: `/ws/tournaments/${id}/${query ? `?${query}` : ""}`,
		onState: /** @type {any} */ (onState),
		onMessage(/** @type {News} */ message) {
			if (message.now) clubAhead = message.now - Date.now();
			if (message.type === "tournament") onNews(message);
			if (message.type === "regions") onRegions?.(message);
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

// A page that is still here after this long was kept from leaving.
const LONGEST_LOAD_MS = 20000;
// Of what is left of the break. The rest is for the last pages to load.
const SHARE_TO_SET_OFF_IN = 0.7;
let leaving = { match: "", until: 0 };

/** Only arriving counts, so that the next page tries again if another navigation came between.
 * @param {string} match
 */
export const noteArrival = (match) => note("carried-to", match);

/** @param {string} match */
export const hasArrived = (match) => note("carried-to") === match;

/** For a table that was dealt ahead. Whoever leaves it is led there again when it begins.
 * @param {string} match
 */
export const noteEarlyArrival = (match) => note("waited-at", match);

let boarding = "";

/** Leads to the member's table. A field that is dealt ahead goes a few at a time.
 * @param {News} news
 * @returns {boolean} Whether the page is leaving.
 */
export function leadOn({ match, coming, next_round_at, now }) {
	if (!coming || note("waited-at") === coming) return carryTo(match);
	const spare = ((next_round_at ?? now) - now) * SHARE_TO_SET_OFF_IN;
	if (boarding !== coming)
		setTimeout(() => carryTo(coming, "?ahead"), Math.random() * spare);
	boarding = coming;
	return true;
}

/** Not to a table that the player has been at, so that they can come back to the standings.
 * @param {string | null | undefined} match
 * @param {string} [query] "?ahead" tells the club that others' pages may go first.
 * @returns {boolean} Whether the page is leaving.
 */
export function carryTo(match, query = "") {
	if (!match || hasArrived(match)) return false;
	// Asking again would start a slow load from the beginning.
	if (leaving.match !== match || leaving.until < Date.now()) {
		leaving = { match, until: Date.now() + LONGEST_LOAD_MS };
		location.assign(`/matches/${match}/${query}`);
	}
	return true;
}
