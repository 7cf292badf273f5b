// The screen, which nobody touches: it asks the club what to show, and never gives up asking.

import { now, setClubTime } from "../tables/clocks.js";
import { setText } from "../tables/elements.js";
import { stayAwake } from "../tournaments/board.js";
import { asClock } from "../tournaments/follow.js";
import { showMatch } from "./match.js";
import { turnPages } from "./pages.js";

const POLL_MS = 1500;
const PATIENCE_MS = 10000;
const TICK_MS = 250;

/**
 * @typedef {object} Showing
 * @property {string | null} html Null if the page has this version.
 * @property {string} version
 * @property {import("./match.js").Table | null} table
 * @property {string} edition
 * @property {boolean} four_colours
 * @property {string} tournament
 * @property {number} now
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

function tick() {
	for (const timer of document.querySelectorAll(".countdown")) {
		const left = Date.parse(timer.getAttribute("data-until") ?? "") - now();
		setText(timer, asClock(Math.max(0, Math.ceil(left / 1000))));
	}
	turnPages();
}

/** A browser plays no sound until somebody has pressed a key or tapped. */
function askForAKey() {
	for (const type of ["keydown", "pointerup"])
		addEventListener(type, () => part("for-sound")?.remove());
}

/** @param {HTMLElement} screen */
export async function start(screen) {
	/** @type {Showing} */
	const first = JSON.parse(part("first-scene").textContent ?? "");
	/** @type {Awaited<ReturnType<typeof showMatch>> | null} */
	let match = null;
	let drawn = "";
	let version = "";

	/** @param {Showing} showing */
	async function show(showing) {
		const { html, table, edition, four_colours, now: time } = showing;
		// A page that is loaded again may lose its sound, so scenes change within it.
		if (edition !== first.edition) return location.reload();
		setClubTime(time);
		document.body.classList.toggle("four-colours", four_colours);
		version = showing.version;
		if (html === null) return;
		if (match && table && !table.first) return match.rename(table.names);
		if (html === drawn && !table) return;
		match?.close();
		match = null;
		part("scene").innerHTML = drawn = html;
		tick();
		if (table?.first) match = await showMatch(table);
	}

	async function ask() {
		const query = new URLSearchParams({
			tournament: first.tournament,
			match: match?.current() ?? "",
			version,
		});
		const waiting = new AbortController();
		setTimeout(() => waiting.abort(), PATIENCE_MS);
		const { signal } = waiting;
		const answer = await fetch(`${screen.dataset.address}?${query}`, {
			signal,
		});
		return answer.json();
	}

	askForAKey();
	stayAwake();
	setInterval(tick, TICK_MS);
	for (let showing = first, failures = 0; ; ) {
		// A script that failed to arrive is not fetched again until the page is.
		if (!failures) await show(showing).catch(() => (first.edition = ""));
		await new Promise((resolve) => setTimeout(resolve, POLL_MS));
		try {
			showing = await ask();
			failures = showing.edition ? 0 : failures + 1;
		} catch {
			failures += 1;
		}
		part("offline").hidden = failures < 2;
	}
}
