// Who sits where: a plate for each seat, and the ring that they form.

import { format, gettext, pgettext } from "../i18n.js";
import { clockElement, moment } from "./clocks.js";
import { el, face, icon, setText } from "./elements.js";
import { nameElement } from "./names.js";
import { helpBadge } from "./seat-help.js";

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

/** A member's face, or a bot's animal. */
export const seatPicture = (seat) =>
	el(
		"span",
		"seat-face",
		seat.face ? face(seat.face) : icon(seat.bot ?? "member"),
	);

/** A bot's name is never cut: a narrow seat gets a shorter one, and the picture says the rest. */
function fitBotName(table, seat, title) {
	const { bot } = table.match.seats[seat];
	if (!bot) return;
	const [, number = ""] = wordsAndNumber(table.name(seat));
	const animal = {
		chick: pgettext("bot", "Chick"),
		rabbit: pgettext("bot", "Rabbit"),
		badger: pgettext("bot", "Badger"),
		fox: pgettext("bot", "Fox"),
		owl: pgettext("bot", "Owl"),
	}[bot];
	const name = title.querySelector(".seat-name");
	const text = document.createRange();
	const longer = [table.name(seat), ...(animal ? [animal + number] : [])];
	for (const words of longer) {
		setText(name, words);
		text.selectNodeContents(name);
		const spare =
			name.getBoundingClientRect().width - text.getBoundingClientRect().width;
		if (spare > -0.01) return;
	}
	setText(name, shortName(table, seat));
}

/** With large text, the seats are a list that may scroll. */
function bringIntoView(seat) {
	const list = seat.closest(".large-text .seat-list");
	list?.scrollTo({
		top: seat.offsetTop - (list.clientHeight - seat.offsetHeight) / 2,
	});
}

export function seatPlate(table, seat) {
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
	const title = el("div", "seat-title");
	const element = el(
		"div",
		"seat",
		el("div", "seat-plate", title, turn, detail, clockElement(seat), marker),
		cards,
		remark,
	);
	element.firstChild.append(helpBadge(seat) ?? "");
	element.dataset.seat = seat;
	element.setAttribute("role", "group");

	let drawn = null;
	new ResizeObserver(() => fitBotName(table, seat, title)).observe(title);

	function drawName(match) {
		const { bot, guest } = match.seats[seat];
		const picture = seatPicture(match.seats[seat]);
		const mark = `${table.name(seat)} ${match.seats[seat].face}`;
		if (mark === drawn) return;
		drawn = mark;
		const [words, number = ""] = wordsAndNumber(table.name(seat));
		const name = bot
			? [el("span", "seat-name", table.name(seat))]
			: [nameElement(words, memberNames(table)), number];
		title.replaceChildren(picture, ...name);
		title.title = element.ariaLabel = table.name(seat);
		if (guest) {
			title.append(el("span", "seat-guest", gettext("Guest")));
			element.ariaLabel += `, ${gettext("Guest")}`;
		}
	}

	function update(match, { active, out, dealer, note } = {}) {
		drawName(match);
		const until = match.replay ? null : match.seats[seat].away_until;
		const away = until > table.now() && !out && match.wait;

		if (active && !element.matches(".active"))
			requestAnimationFrame(() => bringIntoView(element));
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
		const standIn =
			!match.replay && match.seats[seat].stand_in && gettext("Stand-in");
		// The member's own seat has room for one remark, and a notice says who is playing.
		const both = standIn && seat !== match.you;
		const remarks = both ? [standIn, note] : [note || standIn || absence];
		setText(remark, remarks.filter(Boolean).join(" · "));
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
	const element = el(
		"div",
		"ring",
		el("div", "seat-list", left, top, right),
		centre,
	);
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
