// Stress's events in words.

import { format, gettext } from "../../i18n.js";

function play({ seat, card, pile }, words) {
	const sentence =
		pile === 0
			? gettext("%(name)s: %(card)s on the left.")
			: gettext("%(name)s: %(card)s on the right.");
	return format(sentence, { name: words.name(seat), card: words.card(card) });
}

function turn({ cards }, words) {
	const sentences = [
		gettext("The %(card)s is turned on the left."),
		gettext("The %(card)s is turned on the right."),
	];
	return cards
		.flatMap((card, pile) =>
			card ? format(sentences[pile], { card: words.card(card) }) : [],
		)
		.join(" ");
}

const WORDS = {
	play,
	turn,
	deal: () => gettext("The cards are dealt."),
	ready: ({ seat }, words) =>
		format(gettext("%(name)s is ready."), { name: words.name(seat) }),
	new_reserve: () => gettext("The centre piles are shuffled into the reserve."),
	collision: ({ seat, card }, words) =>
		format(gettext("%(name)s was too late with the %(card)s."), {
			name: words.name(seat),
			card: words.card(card),
		}),
};

export const describe = (event, words) => WORDS[event.code]?.(event, words);

/** The race itself is too quick for speech. */
export const aloud = (event, words) =>
	event.code === "ready" ? describe(event, words) : undefined;
