// Events in words: the game's own, and those that can happen at any table.

import { cardName, cardText } from "../cards.js";
import { format, gettext, ngettext } from "../i18n.js";
import { duration, moment } from "./clocks.js";
import { el } from "./elements.js";

// Sets a card's code apart in a sentence. No name can hold a control character.
const MARK = "\x1f";

export const listed = (names) =>
	new Intl.ListFormat(
		document.documentElement.lang.replace(/^en$/, "en-GB"),
	).format(names);

export const cancelledBecause = (reason) =>
	({
		agreed: gettext("The players agreed to cancel it."),
		not_ready: gettext("A player was not ready in time."),
		both_stalled: gettext("Both players stopped playing."),
		untouched: gettext("Nobody touched it for a week."),
		nobody_returned: gettext("Nobody came back to it."),
		unfilled: gettext("The table did not fill in time."),
		abandoned: gettext("Everybody left the table."),
		staff: gettext("The club's staff cancelled it."),
	})[reason] ?? "";

function cutWords({ cards, lowest }, words) {
	const drawn = cards.map((c) => `${words.name(c.seat)} ${words.card(c.card)}`);
	const result = ngettext(
		"%(names)s has the lowest card and deals.",
		"%(names)s tie for lowest and cut again.",
		lowest.length,
	);
	return [
		format(gettext("The cut: %(cards)s."), { cards: drawn.join(", ") }),
		format(result, { names: listed(lowest.map(words.name)) }),
	].join("\n");
}

/** What is not a move, and so would pass unnoticed on the cloth. */
const newsOf = (code) =>
	({
		leave: gettext("%(name)s leaves the match."),
		outage: gettext("The club was down. Every clock gets %(time)s back."),
		only_bots_left: gettext(
			"Only bots are left, so they are placed as they stand.",
		),
		time_up: gettext(
			"The round's time is up, so the players are placed as they stand.",
		),
		time_given: gettext("%(by)s gives %(name)s %(time)s more."),
		extended: gettext(
			"%(name)s could not be reminded, and gets %(time)s more.",
		),
		away: gettext("%(name)s is away until %(date)s."),
		back: gettext("%(name)s is back."),
		paused: gettext("%(by)s pauses the match."),
		resumed: gettext("Play goes on."),
		// Only in stored matches.
		moved_for: gettext(
			"%(by)s had that move made, as %(name)s is not connected.",
		),
		stand_in: gettext("The stand-in plays for %(name)s."),
		nobody_returned: gettext(
			"Nobody came back, so the players are placed as they stand.",
		),
		seat_taken_back: gettext("%(name)s is back."),
		waiting: gettext("The match waits until somebody is back."),
		link_made: gettext("%(by)s makes a link to let %(name)s back in."),
		forfeit: gettext("%(name)s has missed too many turns."),
		removed: gettext("%(by)s removes %(name)s, who has been silent."),
		suspended: gettext("The staff have taken %(name)s out of the match."),
		cancel_offered: gettext("%(name)s offers to cancel the match."),
		cancel_withdrawn: gettext("%(name)s no longer offers to cancel."),
	})[code];

const CUT_SHORT = ["time_up", "only_bots_left", "nobody_returned"];

/** Why a match ended as it stood, or "" if it was played out. */
export const cutShortBecause = (events) =>
	newsOf(events.findLast(({ code }) => CUT_SHORT.includes(code))?.code) ?? "";

function tableWords(event, words) {
	if (event.code === "cut") return cutWords(event, words);
	if (event.code === "end")
		return { text: gettext("The match ends as it stands."), major: true };
	if (event.code === "cancelled") {
		const text = gettext("The match is cancelled.");
		return { text: `${text} ${cancelledBecause(event.reason)}`, major: true };
	}
	const isCalled =
		event.code === "stand_in" && ![null, event.seat].includes(event.by);
	const news = isCalled
		? gettext("%(by)s calls the stand-in for %(name)s.")
		: newsOf(event.code);
	if (!news) return null;
	const text = format(news, {
		name: words.name(event.seat),
		by: words.name(event.by),
		time: duration(event.seconds ?? 0),
		date: event.until && moment(event.until),
	});
	return { text, major: true, news: true };
}

export const wordsWith = (name) => ({
	name,
	card: (code) => MARK + code + MARK,
});

/** Makes the function that turns entries of the log into lines. */
export function narrator(game, name) {
	const usual = wordsWith(name);
	const standInAt = (own) =>
		wordsWith((seat) =>
			seat === own
				? format(gettext("%(name)s (stand-in)"), { name: name(seat) })
				: name(seat),
		);

	function line(event, entry) {
		const isStandIn = entry.stand_in && event.seat === entry.events[0].seat;
		const words = isStandIn ? standInAt(event.seat) : usual;
		let said = game.describe(event, words);
		if (said === undefined) said = tableWords(event, words);
		if (!said) return [];
		const { step, revision } = entry;
		const more = typeof said === "string" ? { text: said } : said;
		return [{ step, revision, code: event.code, ...more }];
	}

	function missed({ step, revision, events }) {
		const text = format(gettext("%(name)s ran out of time."), {
			name: name(events[0].seat),
		});
		return { step, revision, code: "missed", text, major: true, news: true };
	}

	// The log has `moved_for` as the next entry, and a replay's frame has it as its last event.
	const ranOut = ({ missed, events }, next) =>
		missed &&
		events[0].code !== "leave" &&
		![events.at(-1).code, next?.events[0].code].includes("moved_for");

	return (entries) =>
		entries.flatMap((entry, index) => [
			...(ranOut(entry, entries[index + 1]) ? [missed(entry)] : []),
			...entry.events.flatMap((event) => line(event, entry)),
		]);
}

const withCards = (text, card) =>
	text.split(MARK).map((part, index) => (index % 2 ? card(part) : part));

/** A listener needs pauses where a reader has gaps and line breaks. */
export function spoken({ text }) {
	const paused = text
		.replaceAll(`${MARK} ${MARK}`, `${MARK}, ${MARK}`)
		.replace(/([^.!?])\n/g, "$1.\n");
	return withCards(paused, cardName).join("");
}

function cardChip(code) {
	const chip = el("span", `chip suit-${code[1]}`, cardText(code));
	chip.setAttribute("role", "img");
	chip.setAttribute("aria-label", cardName(code));
	return chip;
}

export const written = ({ text }) => withCards(text, cardChip);

export function lineElement(line) {
	const item = el("li", "", ...written(line));
	item.classList.toggle("major", Boolean(line.major));
	item.classList.toggle("quiet", Boolean(line.quiet));
	item.classList.toggle("new-deal", line.code === "deal");
	item.dataset.step = line.step;
	return item;
}
