// A match on the screen. The game's own script draws it, as it does for any onlooker.

import { format, gettext } from "../i18n.js";
import { setClocks } from "../tables/clocks.js";
import { connect } from "../tables/connection.js";
import { byId, setText } from "../tables/elements.js";
import { flash, withdrawNotes } from "../tables/notes.js";
import { makeTable } from "../tables/offer.js";
import { sound } from "../tables/sounds.js";
import { clearTheAir } from "../tables/travel.js";
import { narrator, spoken } from "../tables/words.js";

// More moves than this at once are a jump, which nobody could follow in motion.
const MOST_ANIMATED = 8;
const LONG_NAME = 11;
const KEPT_ENTRIES = 200;

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string[]} names
 * @property {string} script
 * @property {object[]} [help] Each seat's head start and hints. It comes with `first`.
 * @property {any} [first] The match, unless the page has said that it is showing it.
 */

/** @param {{ events: object[] }[]} entries */
const eventsOf = (entries) => entries.flatMap((entry) => entry.events);

/**
 * @param {any} match
 * @param {(seat: number) => string} name
 */
function whoseTurn({ wait, paused_until, waits_until }, name) {
	if (wait && paused_until) return gettext("The match is paused.");
	if (wait && waits_until)
		return gettext("The match waits until somebody is back.");
	if (wait?.kind !== "turn") return "";
	return format(gettext("%(name)s to play"), { name: name(wait.seats[0]) });
}

/** @param {Table} setting */
export async function showMatch({ id, names, script, first, help }) {
	const game = await import(script);
	setText(byId("table-setting"), JSON.stringify({ help }));
	const page = /** @type {HTMLElement} */ (byId("table"));
	let log = first.log;
	let live = first;
	let isCurrent = true;
	const noMove = async () => ({ ok: false });
	const table = makeTable(first, names, noMove, () => eventsOf(log));
	const narrate = narrator(game, table.name);
	const board = game.mount(byId("stage"), table);
	page.dataset.seats = first.seats.length;

	/** @param {object[]} events */
	function draw(events) {
		const wait = live.status === "playing" ? live.wait : null;
		table.match = { ...live, wait, anchor: 0, replay: false };
		page.dataset.wait = wait?.kind ?? "";
		setText(byId("turn"), whoseTurn(table.match, table.name));
		setClocks(live.clocks);
		board.draw(table.match, events);
		for (const seat of page.querySelectorAll("[data-seat]")) {
			const name = table.name(Number(seat.getAttribute("data-seat")));
			seat.classList.toggle("long-name", name.length > LONG_NAME);
		}
	}

	/** @param {any} match */
	function receive(match) {
		const jump = match.earlier_log || match.step - live.step > MOST_ANIMATED;
		if (match.status === "finished" && live.status === "playing") sound("good");
		live = match;
		log = [...(match.earlier_log ? [] : log), ...match.log].slice(
			-KEPT_ENTRIES,
		);
		const news = narrate(match.log).findLast(
			(/** @type {{ news?: boolean }} */ line) => line.news,
		);
		if (news) flash(spoken(news));
		draw(jump ? [] : eventsOf(match.log));
	}

	draw([]);
	const connection = connect(first, receive, {
		route: "screen",
		onRefused() {
			isCurrent = false;
		},
	});
	return {
		/** The match's id, for as long as its socket keeps it current. */
		current: () => (isCurrent ? id : ""),
		/** @param {string[]} latest */
		rename(latest) {
			if (String(latest) === String(names)) return;
			Object.assign(names, latest);
			draw([]);
		},
		close() {
			connection.close();
			setClocks([]);
			withdrawNotes();
			clearTheAir();
		},
	};
}
