// Who sits where: a plate for each seat, and the ring that they form.

import { format, gettext, pgettext } from "../i18n.js";
import { clockElement, moment } from "./clocks.js";
import { el, icon, setText } from "./elements.js";
import { nameElement } from "./names.js";

export const awayWords = (until) =>
	format(gettext("Away until %(date)s"), { date: moment(until) });

/** The number that tells two bots apart must outlast a name cut short. */
const wordsAndNumber = (name) => /^(.*?)( \d+)?$/s.exec(name).slice(1);

/** For where there is no room to say which kind of bot. */
export function shortName(table, seat) {
	if (!table.match.seats[seat].bot) return table.name(seat);
	const [, number = ""] = wordsAndNumber(table.name(seat));
	return gettext("Bot") + number;
}

export const memberNames = (table) =>
	table.match.seats.flatMap(({ bot }, seat) => (bot ? [] : table.name(seat)));

export function seatPlate(table, seat) {
	const [words, number] = wordsAndNumber(table.name(seat));
	const name = nameElement(words, memberNames(table));
	const marker = el("span", "seat-dealer");
	// Translators: one letter, on the dealer's marker.
	marker.append(pgettext("dealer's marker", "D"));
	marker.setAttribute("role", "img");
	marker.setAttribute("aria-label", gettext("Dealer"));
	marker.title = gettext("Dealer");
	const cards = el("div", "seat-cards");
	const detail = el("div", "seat-detail");
	const remark = el("span", "seat-note");
	const turn = el("span", "visually-hidden", gettext("To play"));
	const title = el("div", "seat-title", name, number);
	const element = el(
		"div",
		"seat",
		el("div", "seat-plate", title, turn, detail, clockElement(seat), marker),
		cards,
		remark,
	);
	title.title = element.ariaLabel = table.name(seat);
	element.dataset.seat = seat;
	element.setAttribute("role", "group");
	if (table.match.seats[seat].guest) {
		title.append(el("span", "seat-guest", gettext("Guest")));
		element.ariaLabel += `, ${gettext("Guest")}`;
	}
	if (table.match.seats[seat].bot) {
		title.prepend(icon(table.match.seats[seat].bot));
		// At a full table a phone has no room to say which kind.
		if (table.match.size > 5)
			name.before(el("span", "seat-short-name", gettext("Bot")));
	}

	function update(match, { active, out, dealer, note } = {}) {
		const until = match.replay ? null : match.seats[seat].away_until;
		const away = until > table.now() && !out && match.wait;

		element.classList.toggle("active", Boolean(active));
		element.classList.toggle("out", Boolean(out));
		turn.hidden = !active;
		marker.hidden = !dealer;
		// A phone's seats have no room for the date, which is under Options too.
		const isNarrow = matchMedia(
			"(max-width: 40rem), (max-height: 30rem)",
		).matches;
		const absence =
			away && (isNarrow ? pgettext("at a seat", "Away") : awayWords(until));
		setText(remark, note || absence || "");
	}

	update(table.match);
	return { element, cards, detail, update };
}

/** How many of the other seats sit on each side; the rest sit across. */
const onEachSide = (others) => (others < 3 ? 0 : Math.round(others / 3));

export function seatRing(plates, centre) {
	const [left, top, right] = ["left", "top", "right"].map((side) =>
		el("div", `ring-${side}`),
	);
	const element = el("div", "ring", left, top, right, centre);
	const side = onEachSide(plates.length - 1);
	centre.classList.add("ring-centre");
	element.classList.toggle("crowded", plates.length > 8);
	element.classList.toggle("sideless", side === 0);
	let arranged = null;

	function arrange(anchor) {
		if (anchor === arranged) return;
		arranged = anchor;
		const others = [...plates.slice(anchor + 1), ...plates.slice(0, anchor)];
		const seats = others.map((plate) => plate.element);
		left.replaceChildren(...seats.slice(0, side));
		top.replaceChildren(...seats.slice(side, seats.length - side));
		right.replaceChildren(...seats.slice(seats.length - side));
	}

	return { element, arrange };
}
