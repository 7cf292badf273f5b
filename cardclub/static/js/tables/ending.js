// A match that is over: who won, the places, and what to do next.

import { format, gettext, ngettext, pgettext } from "../i18n.js";
import { isOffered } from "./actions.js";
import { byId, el, setText } from "./elements.js";
import "./entropy.js";
import { announce, say } from "./notes.js";
import { playerName } from "./options.js";
import { isShown, openPanel } from "./panel.js";
import { helpOf } from "./seat-help.js";
import { seatPicture } from "./seats.js";
import { sound } from "./sounds.js";
import { forfeitWords } from "./standing.js";
import { cancelledBecause, cutShortBecause, listed } from "./words.js";

// Time to see the last cards before the result covers them.
const LAST_LOOK_MS = 4000;

const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
const seal = (part) => part.querySelector("[name=commitment]")?.value;

function headline(table, match) {
	if (match.status === "cancelled") return gettext("The match is cancelled.");
	const winners = [...match.seats.keys()].filter(
		(seat) => match.seats[seat].place === 1,
	);
	if (winners.length === 1 && winners[0] === match.you)
		return gettext("You win!");
	const words = ngettext(
		"%(names)s wins.",
		"%(names)s share the win.",
		winners.length,
	);
	return format(words, { names: listed(winners.map(table.name)) });
}

function detail(match, events) {
	if (match.status === "cancelled")
		return cancelledBecause(
			events.findLast((e) => e.code === "cancelled")?.reason,
		);
	const why = cutShortBecause(events);
	if (match.you === null) return why;
	const place = format(gettext("Your place: %(place)s of %(count)s"), {
		place: match.seats[match.you].place,
		count: match.seats.length,
	});
	return [forfeitWords(match), why, place].filter(Boolean).join(" ");
}

function placeRow(table, game, match, seat) {
	const { place, left, rating, rating_change: change } = match.seats[seat];
	const how = {
		resigned: pgettext("in a result", "Resigned"),
		forfeited: pgettext("in a result", "Forfeited"),
		suspended: pgettext("in a result", "Taken out by the staff"),
		removed: pgettext("in a result", "Taken out by the organiser"),
	};
	const help = helpOf(seat);
	const helped = help && format(gettext("Help: %(words)s"), help);
	const stoodIn =
		match.seats[seat].stood_in && gettext("Mostly the stand-in, so no points");
	const score = [how[left], game.score?.(match, seat), helped, stoodIn]
		.filter(Boolean)
		.join(" · ");
	const rated = rating !== null && change !== null;
	return el(
		"li",
		seat === match.you ? "yours" : "",
		el("span", `place place-${place}`, place),
		seatPicture(match.seats[seat]),
		el(
			"div",
			"grow",
			playerName(table, seat),
			score && el("span", "help", score),
		),
		rated && el("span", "visually-hidden", gettext("Rating")),
		rated && el("span", "", rating),
		rated && el("span", `badge ${change < 0 ? "bad" : "good"}`, signed(change)),
	);
}

/** What to play next, with its seal, is only in the page of a match that is over. */
async function fetchAftermath(ids) {
	try {
		const text = await (await fetch(location.pathname)).text();
		const page = new DOMParser().parseFromString(text, "text/html");
		for (const id of ids) {
			const [shown, fresh] = [byId(id), page.getElementById(id)];
			// Replacing what reads the same would only take the focus away.
			const isSame = (a, b) =>
				a.textContent === b.textContent && seal(a) === seal(b);
			if (shown && fresh && !isSame(shown, fresh)) shown.replaceWith(fresh);
		}
	} catch {
		// The result stands without it, and a reload brings it.
	}
}

/** `justNow` is whether the match ended while the page was open. */
export function mountEnding(table, game, first, justNow) {
	const finished = first.status === "finished";
	let following = false;
	let fetching = Promise.resolve();
	let offered = first.rematch;
	let drawn = "";

	function reveal() {
		if (table.match.replay || (justNow && isShown("chat"))) return;
		openPanel("result");
		if (justNow) byId("verdict").focus();
	}

	async function refresh(ids = ["next-table"]) {
		const told = byId("next-words")?.firstChild.textContent;
		// In turn, so that an older answer never replaces a newer one.
		fetching = fetching.then(() => fetchAftermath(ids));
		await fetching;
		const news = byId("next-words")?.firstChild.textContent;
		if (news && news !== told) {
			say(news);
			const isTyping = isShown("chat") && byId("chat-form").elements.text.value;
			if (byId("coming-along") && !table.match.replay && !isTyping)
				openPanel("result");
		}
		keepUp();
	}

	async function keepUp() {
		if (following || !byId("next-table")?.hasAttribute("data-lively")) return;
		following = true;
		const { followNight } = await import("./night.js");
		const { dataset } = byId("table");
		const isLooking = () =>
			isShown("result") &&
			!table.match.replay &&
			dataset.connection === "current";
		followNight(isLooking, refresh);
	}

	for (const part of document.querySelectorAll("[data-finished]"))
		part.hidden = !finished;
	if (first.seats[first.you]?.left) byId("duel-friend")?.remove();
	document.querySelector('[data-tab="result"]').hidden = false;
	setText(byId("verdict-detail"), detail(first, table.recent()));
	// A tournament's table offers nothing next, and a whole field's pages would ask at once.
	if (justNow && !byId("tournament-clock"))
		refresh(["beaten", "climb", "night-score", "next-table"]);
	else keepUp();
	if (justNow && finished) {
		announce(headline(table, first));
		sound(first.seats[first.you]?.place === 1 ? "good" : "alert");

		setTimeout(reveal, LAST_LOOK_MS);
	} else reveal();

	return (match) => {
		for (const id of ["ended-words", "verdict"])
			setText(byId(id), headline(table, match));
		const next = byId("next-table");
		if (next) next.hidden = !isOffered(match, "rematch");
		if (offered !== match.rematch) refresh();
		offered = match.rematch;
		if (!finished || drawn === JSON.stringify(match.seats)) return;
		drawn = JSON.stringify(match.seats);
		const order = [...match.seats.keys()].sort(
			(a, b) => match.seats[a].place - match.seats[b].place,
		);
		const rows = order.map((seat) => placeRow(table, game, match, seat));
		byId("places").replaceChildren(...rows);
	};
}
