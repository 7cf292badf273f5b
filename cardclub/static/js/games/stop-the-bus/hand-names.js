// Hands by name: their kind, and the rank that decides within it.

import { rankName } from "../../cards.js";
import { format, gettext, pgettext } from "../../i18n.js";

/** @type {Record<string, string>} */
const KINDS = {
	high_card: pgettext("kind of hand", "High card"),
	pair: pgettext("kind of hand", "Pair"),
	flush: pgettext("kind of hand", "Flush"),
	run: pgettext("kind of hand", "Run"),
	running_flush: pgettext("kind of hand", "Running flush"),
	three_of_a_kind: pgettext("kind of hand", "Three of a kind"),
};
/** @type {Record<string, string>} */
const SEVERAL = {
	// Translators: these follow "Pair of" and "Three".
	2: pgettext("cards of one rank", "twos"),
	3: pgettext("cards of one rank", "threes"),
	4: pgettext("cards of one rank", "fours"),
	5: pgettext("cards of one rank", "fives"),
	6: pgettext("cards of one rank", "sixes"),
	7: pgettext("cards of one rank", "sevens"),
	8: pgettext("cards of one rank", "eights"),
	9: pgettext("cards of one rank", "nines"),
	T: pgettext("cards of one rank", "tens"),
	J: pgettext("cards of one rank", "jacks"),
	Q: pgettext("cards of one rank", "queens"),
	K: pgettext("cards of one rank", "kings"),
	A: pgettext("cards of one rank", "aces"),
};

const RANKS = "23456789TJQKA";

/**
 * Puts an event's hands in the order for reading: the best first, and in each the deciding card.
 * @template {{ kind: string, cards: string[] }} Hand
 * @param {Hand[]} hands
 * @returns {Hand[]}
 */
export function inReadingOrder(hands) {
	const weighed = hands.map((hand) => {
		const weight = (/** @type {string} */ own) =>
			RANKS.indexOf(own[0]) +
			RANKS.length * hand.cards.filter((card) => card[0] === own[0]).length;
		const cards = [...hand.cards].sort((a, b) => weight(b) - weight(a));
		const kind = Object.keys(KINDS).indexOf(hand.kind);
		const worth = cards.reduce((sum, card) => sum * 100 + weight(card), kind);
		return { ...hand, cards, worth };
	});
	return weighed.sort((a, b) => b.worth - a.worth);
}

/** @param {string} kind */
export const kindName = (kind) => KINDS[kind];

/**
 * @param {string} kind
 * @param {string[]} cards as a view's `ranking` gives them, with the deciding card first
 * @returns {string}
 */
export function handName(kind, [[top]]) {
	const sentence =
		{
			high_card: gettext("%(rank)s high"),
			pair: gettext("Pair of %(ranks)s"),
			three_of_a_kind: gettext("Three %(ranks)s"),
		}[kind] ?? gettext("%(kind)s, %(rank)s high");
	const facts = { kind: KINDS[kind], rank: rankName(top), ranks: SEVERAL[top] };
	const name = format(sentence, facts);
	return name[0].toUpperCase() + name.slice(1);
}
