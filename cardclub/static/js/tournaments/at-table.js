// At a table of an evening: the round's clock, and the way on to the standings or the next table.

import {
	asClock,
	follow,
	leadOn,
	noteArrival,
	noteEarlyArrival,
	secondsUntil,
} from "./follow.js";

// Time to see the last cards, and then the result.
const RESULT_MS = 9000;
// The round's limit is shown once it is this near.
const HURRY_SECONDS = 180;

/** @param {HTMLAnchorElement} link */
export function start(link) {
	const { id = "", match = "" } = link.dataset;
	const clock = /** @type {HTMLElement} */ (
		document.getElementById("tournament-clock")
	);
	let playing = "playing" in link.dataset;
	/** @type {import("./follow.js").News | undefined} */
	let latest;
	if (document.getElementById("opens-in")) noteEarlyArrival(match);
	else if (playing) noteArrival(match);

	function showStandings() {
		// This page lives on while the next table loads, and must not call that off.
		if (latest && leadOn(latest)) return;
		const busy = document.querySelector(".replaying, #table input:focus");
		if (!busy) location.assign(link.href);
	}

	follow(id, (news) => {
		latest = news;
		if (news.match === match) return noteArrival(match);
		if (news.coming === match) return;
		if (leadOn(news)) return;
		// If the organiser has ended the evening, this match may be going on.
		const over = () => !document.getElementById("ended")?.hidden;
		if (playing) setTimeout(() => over() && showStandings(), RESULT_MS);
		playing = false;
	});

	setInterval(() => {
		const due = latest?.next_round_at ?? latest?.time_limit_at;
		const seconds = due ? secondsUntil(due) : Infinity;
		const shown = latest?.next_round_at || seconds <= HURRY_SECONDS;
		clock.textContent = shown ? asClock(seconds) : "";
		const opensIn = document.getElementById("opens-in");
		if (opensIn && latest?.coming) opensIn.textContent = asClock(seconds);
	}, 500);
}
