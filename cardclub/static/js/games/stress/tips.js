// What the coach explains in a member's first match, as each situation comes up.

import { gettext } from "../../i18n.js";

const TEXTS = {
	goal: gettext(
		"Race to play all your cards: one rank up or down, in any suit.",
	),
	play: gettext(
		"Tap a card, then a pile, or drag it. A misfit costs you a second.",
	),
	stuck: gettext(
		"When neither of you can play, new cards are turned after a count of three.",
	),
	wraps: gettext("An ace fits on a king and on a two, and both fit on an ace."),
	low: gettext("At this table the ace is next to the two only."),
	collision: gettext(
		"You both went for the same pile. The later card goes back, with no penalty.",
	),
	empty: gettext("Your draw pile is empty. Play your last work cards to win."),
};

export function tips(match, events) {
	if (match.you === null || !match.wait) return [];
	const { view, wait, options } = match;
	const begun = Boolean(view.centre[0].top);
	const applies = {
		goal: true,
		play: wait.kind !== "ready",
		stuck: begun && wait.kind === "count",
		collision: events.some((event) => event.code === "collision"),
		wraps: options.ace_wraps,
		low: !options.ace_wraps,
		empty: view.seats[match.you].draw === 0,
	};
	return Object.keys(applies)
		.filter((id) => applies[id])
		.map((id) => ({ id, text: TEXTS[id], aloud: TEXTS[id] }));
}
