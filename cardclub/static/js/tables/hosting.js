// Stepping away from a friendly match: the pause, the stand-in, and a match that waits.

import { format, gettext } from "../i18n.js";
import { isOffered, untilNextAction } from "./actions.js";
import { HOUR_AND_MINUTE, moment } from "./clocks.js";
import { setText } from "./elements.js";

/**
 * @typedef {import("./actions.js").Listing & { pace: string, practice: boolean,
 *   paused_until: number | null, waits_until: number | null, seats: unknown[] }} Match
 * @typedef {{ name: (seat: number) => string,
 *   request: (method: string, path: string) => Promise<{ ok: boolean }> }} Table
 */

// A live table's actions are never further off than this.
const LONGEST_TIMER_MS = 3600 * 1000;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Match} match */
function untilWords({ paused_until: pausedUntil, waits_until: waitsUntil }) {
	if (waitsUntil) {
		const day = { day: "numeric", month: "short", ...HOUR_AND_MINUTE };
		const words = gettext("It ends if nobody is back by %(time)s.");
		return format(words, { time: moment(waitsUntil, day) });
	}
	if (!pausedUntil) return "";
	const time = moment(pausedUntil, /** @type {any} */ (HOUR_AND_MINUTE));
	return format(gettext("Play goes on at %(time)s at the latest."), { time });
}

/**
 * Against bots alone there is nobody for the stand-in to keep company.
 * @param {Match} match
 */
const mayHandOver = (match) => isOffered(match, "stand_in") && !match.practice;

/** @param {Match} match */
function drawPause(match) {
	const isPaused = Boolean(match.paused_until);
	const mayPause = isOffered(match, "pause");
	// It keeps its place during a pause, so that the header's other buttons stay where they are.
	part("pause").hidden = !mayPause && !isOffered(match, "resume");
	part("pause").toggleAttribute("disabled", !mayPause);
	part("resume").hidden = !isOffered(match, "resume");
	part("play-on").hidden = !mayHandOver(match);
	part("paused").hidden = !isPaused;
	part("stage").inert = isPaused;
	setText(part("paused-words"), untilWords(match));
}

/** @param {Match} match */
function drawStandIn(match) {
	const isAway = isOffered(match, "take_seat_back");
	const waits = Boolean(match.waits_until) && !match.paused_until;
	part("hand-over").hidden = !mayHandOver(match);
	part("take-back").hidden = !isAway;
	part("stand-in").hidden = !isAway && !waits;
	const title = waits
		? gettext("Nobody is playing, so the match waits.")
		: gettext("The stand-in is playing for you.");
	setText(part("stand-in-title"), title);
	setText(part("stand-in-words"), waits ? untilWords(match) : "");
}

/**
 * @param {Table} table
 * @param {() => void} uncover closes whatever lies over the cloth
 * @returns {(match: Match) => void}
 */
export function mountHosting(table, uncover) {
	let late = -1;
	let timer = 0;
	let isPaused = false;

	/**
	 * @param {string} id the button
	 * @param {string} method
	 * @param {() => string} path
	 * @param {string} next what takes the focus, as the button goes
	 */
	function wire(id, method, path, next) {
		part(id).addEventListener("click", async () => {
			if (!(await table.request(method, path())).ok) return;
			uncover();
			part(next).focus();
		});
	}
	wire("pause", "PUT", () => "pause", "resume");
	wire("resume", "DELETE", () => "pause", "stage");
	wire("hand-over", "PUT", () => "stand-in", "take-back");
	part("play-on").addEventListener("click", async () => {
		if (!(await table.request("PUT", "stand-in")).ok) return;
		// Handing over the last seat ends the pause, and so does the first tap of two.
		const resumes = isPaused;
		isPaused = false;
		if (resumes) await table.request("DELETE", "pause");
		part("take-back").focus();
	});
	wire("take-back", "DELETE", () => "stand-in", "stage");
	wire("move-now", "POST", () => `seats/${late}/move`, "stage");

	/** @param {Match} match */
	function drawLate(match) {
		late = match.seats.findIndex((_, seat) =>
			isOffered(match, "move_now", seat),
		);
		part("absent").hidden = late < 0;
		const words = gettext("Everybody is waiting for %(name)s.");
		const name = late < 0 ? "" : table.name(late);
		setText(part("absent-words"), name && format(words, { name }));
		clearTimeout(timer);
		const wait = untilNextAction(match);
		if (wait < LONGEST_TIMER_MS) timer = setTimeout(drawLate, wait, match);
	}

	return (match) => {
		isPaused = Boolean(match.paused_until);
		drawPause(match);
		drawStandIn(match);
		drawLate(match);
	};
}
