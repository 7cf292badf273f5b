// A match that is over: who won, the places, and what to do next.

import { entropyFor } from "../entropy.js";
import { format, gettext, ngettext, pgettext } from "../i18n.js";
import { isOffered } from "./actions.js";
import { randomHex } from "./api.js";
import { byId, el, setText } from "./elements.js";
import { announce, say } from "./notes.js";
import { playerName } from "./options.js";
import { isShown, openPanel } from "./panel.js";
import { sound } from "./sounds.js";
import { cancelledBecause, listed } from "./words.js";

// Time to see the last cards before the result covers them.
const LAST_LOOK_MS = 4000;

const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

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
	if (match.you === null) return "";
	return format(gettext("Your place: %(place)s of %(count)s"), {
		place: match.seats[match.you].place,
		count: match.seats.length,
	});
}

function placeRow(table, game, match, seat) {
	const { place, left, rating, rating_change: change } = match.seats[seat];
	const how = {
		resigned: pgettext("in a result", "Resigned"),
		forfeited: pgettext("in a result", "Forfeited"),
	};
	const score = [how[left], game.score?.(match, seat)]
		.filter(Boolean)
		.join(" · ");
	const rated = rating !== null && change !== null;
	return el(
		"li",
		seat === match.you ? "yours" : "",
		el("span", `place place-${place}`, place),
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

/** The shuffle's check and the rematch's hash are only in the page of a match that is over. */
async function fetchAftermath(ids) {
	try {
		const text = await (await fetch(location.pathname)).text();
		const page = new DOMParser().parseFromString(text, "text/html");
		for (const id of ids)
			byId(id)?.replaceWith(page.getElementById(id) ?? byId(id));
		for (const { src } of byId("proof").querySelectorAll("script[src]"))
			await import(src);
	} catch {
		// The result stands without them, and a reload brings them.
	}
}

async function rematch(table) {
	const { seatedAt } = byId("promise").dataset;
	if (seatedAt) return location.assign(seatedAt);
	const commitment = byId("promise").querySelector("[name=commitment]")?.value;
	const entropy = commitment ? entropyFor(commitment) : randomHex();
	const { ok, data } = await table.request("POST", "rematch", { entropy });
	if (ok) location.assign(`/matches/${data.id}/`);
}

/** `justNow` is whether the match ended while the page was open. */
export function mountEnding(table, game, first, justNow) {
	const finished = first.status === "finished";
	const words = headline(table, first);
	const again = byId("rematch");
	let offered = first.rematch;
	let drawn = "";

	function reveal() {
		if (table.match.replay || (justNow && isShown("chat"))) return;
		openPanel("result");
		if (justNow) byId("verdict").focus();
	}

	for (const part of document.querySelectorAll("[data-finished]"))
		part.hidden = !finished;
	document.querySelector('[data-tab="result"]').hidden = false;
	setText(byId("ended-words"), words);
	setText(byId("verdict"), words);
	setText(byId("verdict-detail"), detail(first, table.recent()));
	if (again) again.hidden = !isOffered(first, "rematch");
	again?.addEventListener("click", () => rematch(table));
	if (justNow) fetchAftermath(["proof", "promise"]);
	if (justNow && finished) {
		announce(words);
		sound(first.seats[first.you]?.place === 1 ? "good" : "alert");

		setTimeout(reveal, LAST_LOOK_MS);
	} else reveal();

	return (match) => {
		if (again && match.rematch) {
			setText(again, gettext("Go to the rematch"));
			if (offered !== match.rematch) {
				say(gettext("A rematch has been opened."));
				fetchAftermath(["promise"]);
			}
			offered = match.rematch;
		}
		if (!finished || drawn === JSON.stringify(match.seats)) return;
		drawn = JSON.stringify(match.seats);
		const order = [...match.seats.keys()].sort(
			(a, b) => match.seats[a].place - match.seats[b].place,
		);
		const rows = order.map((seat) => placeRow(table, game, match, seat));
		byId("places").replaceChildren(...rows);
	};
}
