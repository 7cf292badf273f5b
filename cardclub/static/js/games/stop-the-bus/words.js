// Stop the Bus in words: hands, events, the result, and tips for a first match.

import { format, gettext, ngettext } from "../../i18n.js";
import { listed, wordsWith, written } from "../../tables/words.js";
import { handName, inReadingOrder, kindName } from "./hand-names.js";

function loss({ lowest, spared }, name) {
	if (spared)
		return gettext("All tie on their last token, so nobody loses one.");
	const words = ngettext(
		"%(names)s is lowest and loses a token.",
		"%(names)s tie for lowest and each lose a token.",
		lowest.length,
	);
	return format(words, { names: listed(lowest.map(name)) });
}

function withCause({ turn_limit: turns }, outcome) {
	const why = gettext("Nobody stopped the bus in %(turns)s turns.");
	return turns ? `${format(why, { turns })} ${outcome}` : outcome;
}

export const verdict = (showdown, name) =>
	withCause(showdown, loss(showdown, name));

export function gist(event, { name, card }, you) {
	if (event.code !== "showdown") return;
	const { lowest, spared, out, hands } = event;
	const yours = lowest.includes(you);
	if (spared || (!yours && lowest.length > 1))
		return { text: verdict(event, name) };
	const seat = yours ? you : lowest[0];
	const { kind, cards } = inReadingOrder(hands).find((h) => h.seat === seat);
	const hand =
		kind === "high_card"
			? handName(kind, cards).toLowerCase()
			: cards.map(card).join(" ");
	const [one, last] = yours
		? [
				gettext("You lost a token with %(hand)s."),
				gettext("You lost your last token with %(hand)s."),
			]
		: [
				gettext("%(name)s lost a token with %(hand)s."),
				gettext("%(name)s lost their last token with %(hand)s."),
			];
	const sentence = out.includes(seat) ? last : one;
	const text = format(sentence, { name: name(seat), hand });
	return { text: withCause(event, text), yours };
}

function showdownWords(event, { name, card }) {
	const hands = inReadingOrder(event.hands).map(
		({ seat, cards, kind }) =>
			`${cards.map(card).join(" ")} ${name(seat)} (${kindName(kind)})`,
	);
	const lines = [`${gettext("Showdown")} · ${verdict(event, name)}`, ...hands];
	const out = ngettext(
		"%(names)s is out.",
		"%(names)s are out.",
		event.out.length,
	);
	if (event.out.length)
		lines.push(format(out, { names: listed(event.out.map(name)) }));
	return lines.join("\n");
}

export function describe(event, words) {
	const name = words.name(event.seat);
	switch (event.code) {
		case "deal":
			return [
				format(gettext("Deal %(deal)s: %(name)s deals."), {
					deal: event.deal,
					name: words.name(event.dealer),
				}),
				format(gettext("Dealt to the middle: %(cards)s"), {
					cards: event.middle.map(words.card).join(" "),
				}),
			].join("\n");
		case "swap":
			return format(gettext("%(name)s swaps %(gave)s for %(took)s."), {
				name,
				gave: words.card(event.gave),
				took: words.card(event.took),
			});
		case "swap_all":
			return format(gettext("%(name)s swaps %(gave)s for %(took)s."), {
				name,
				gave: event.gave.map(words.card).join(" "),
				took: event.took.map(words.card).join(" "),
			});
		case "stop":
			return {
				text: format(gettext("%(name)s stops the bus."), { name }),
				major: true,
			};
		case "stand":
			return format(gettext("%(name)s stands."), { name });
		case "showdown":
			return { text: showdownWords(event, words), major: true };
	}
}

export function aloud(event, words) {
	if (event.code === "showdown") return verdict(event, words.name);
	if (event.code === "deal") return;
	const said = describe(event, words);
	return said?.text ?? said;
}

/** The last swap of this deal, as nodes. */
export function latestMove(table) {
	const event = table
		.recent()
		.findLast(({ code }) =>
			["swap", "swap_all", "stand", "deal"].includes(code),
		);
	if (!event || event.code === "deal") return [];
	return written({ text: describe(event, wordsWith(table.name)) });
}

export const dealWords = ({ view: { deal }, options: { deals } }) =>
	deals
		? format(gettext("Deal %(deal)s of %(deals)s"), { deal, deals })
		: format(gettext("Deal %(deal)s"), { deal });

export function score({ view, options }, seat) {
	const { tokens: left, in_play: stayed } = view.seats[seat];
	if (options.deals && stayed) {
		const held = ngettext("%(count)s token", "%(count)s tokens", left);
		return format(held, { count: left });
	}
	if (!view.gains?.[seat]) return "";
	const gain = view.gains[seat];
	const count = Math.abs(gain);
	const words =
		gain < 0
			? ngettext("Loses %(count)s point", "Loses %(count)s points", count)
			: ngettext("Gains %(count)s point", "Gains %(count)s points", count);
	return format(words, { count });
}

export function tips({ view, you, legal, options }, events) {
	const me = view.seats[you];
	const myTurn = view.turn === you;
	const stopped = view.stopper !== null;
	const situations = {
		showdown: [
			events.some(({ code }) => code === "showdown"),
			options.deals
				? gettext("The lowest hand loses a token. Whoever keeps most wins.")
				: gettext(
						"The lowest hand loses a token. The last player with a token wins.",
					),
		],
		last_turn: [
			myTurn && stopped,
			legal.includes("stand")
				? gettext(
						"The bus has stopped. Swap once more, or stand to keep your hand.",
					)
				: gettext(
						"The bus has stopped. You must swap once more, even if it spoils your hand.",
					),
		],
		stopped: [
			view.stopper === you,
			gettext("The others get one more turn each. Then all hands are shown."),
		],
		swap: [
			myTurn && !stopped,
			gettext(
				"Swap one of your cards for one in the middle. Just do not end with the lowest hand.",
			),
		],
		stopping: [
			me.in_play,
			gettext(
				"On your turn you may stop the bus. The others get one more turn, then all hands are shown.",
			),
		],
		ranking: [
			me.in_play,
			gettext(
				"From best to worst: three of a kind, running flush, run, flush, pair, high card.",
			),
		],
		run: [
			me.in_play,
			gettext(
				"A run is three in a row, like 5-6-7, in any suits. The ace is high only: Q-K-A.",
			),
		],
		flush: [
			me.in_play,
			gettext(
				"A flush is three cards of one suit. A running flush is a run in one suit.",
			),
		],
		stop: [
			myTurn && !stopped && me.kind !== "high_card",
			gettext(
				"A pair or better is often enough. If you feel safe, stop the bus.",
			),
		],
		last_token: [
			me.tokens === 1 && view.deal > 1 && !options.deals,
			gettext("This is your last token. Lose it, and you are out."),
		],
	};
	return Object.entries(situations)
		.filter(([, [fits]]) => fits)
		.map(([id, [, text]]) => ({
			id,
			text,
			advice: id === "stop",
			// The advice to stop tells that the hand is good.
			aloud: id === "stop" ? "" : text,
		}));
}
