// Bluffstopp's events in words.

import { format, gettext, ngettext } from "../../i18n.js";
import { listed } from "../../tables/words.js";

function lay({ seat, claim, known }, words) {
	const card = known?.[seat]?.[0];
	const facts = { name: words.name(seat), claim: words.card(claim) };
	if (!card || card === claim)
		return format(gettext("%(name)s lays a card and says %(claim)s."), facts);
	return format(gettext("%(name)s lays the %(card)s and says %(claim)s."), {
		...facts,
		card: words.card(card),
	});
}

function verdict({ seat, layer, card, claim }) {
	if (seat === layer)
		return gettext("%(name)s challenges their own card. It is the %(card)s.");
	if (card === claim)
		return gettext("%(name)s challenges %(layer)s. It really is the %(card)s.");
	return gettext(
		"%(name)s challenges %(layer)s. It is the %(card)s, not the %(claim)s.",
	);
}

function challenge(event, words) {
	const { seat, layer, card, claim } = event;
	const text = format(verdict(event), {
		name: words.name(seat),
		layer: words.name(layer),
		card: words.card(card),
		claim: words.card(claim),
	});
	return { text, major: true };
}

function draw({ seat, count, known }, words) {
	const name = words.name(seat);
	if (!count)
		return format(gettext("No cards are left for %(name)s to draw."), { name });
	if (known?.[seat])
		return format(gettext("%(name)s draws %(cards)s."), {
			name,
			cards: listed(known[seat].map(words.card)),
		});
	const sentence = ngettext(
		"%(name)s draws %(count)s card.",
		"%(name)s draws %(count)s cards.",
		count,
	);
	return format(sentence, { name, count });
}

function dealOver({ deal, winner }, words) {
	const text =
		winner === null
			? format(gettext("Deal %(deal)s has gone on too long: nobody wins it."), {
					deal,
				})
			: format(gettext("%(name)s wins deal %(deal)s."), {
					name: words.name(winner),
					deal,
				});
	return { text, major: true };
}

const about = (sentence, { seat }, words) =>
	format(sentence, { name: words.name(seat) });

const WORDS = {
	lay,
	challenge,
	draw,
	deal_over: dealOver,
	deal: ({ deal, dealer }, words) =>
		format(gettext("Deal %(deal)s: %(name)s deals."), {
			deal,
			name: words.name(dealer),
		}),
	lead: (event, words) => about(gettext("%(name)s leads."), event, words),
	pass: (event, words) => about(gettext("%(name)s passes."), event, words),
	round_over: (event, words) =>
		about(gettext("%(name)s takes the round."), event, words),
	new_talon: () => gettext("The discards are shuffled into a new talon."),
	allow: (event, words) => ({
		text: about(gettext("%(name)s lets it go."), event, words),
		quiet: true,
	}),
	proceed: () => ({ text: gettext("The hold is over."), quiet: true }),
	queue_dropped: ({ reason }) => ({
		text:
			reason === "challenged"
				? gettext("A challenge came first, so your queued card was not laid.")
				: gettext("The table changed, so your queued card was not laid."),
		major: true,
	}),
};

export const describe = (event, words) => WORDS[event.code]?.(event, words);

function challengeGist({ seat, layer, loser }, you, count) {
	if (seat === layer || !count) return null;
	if (you === layer && you === loser)
		return ngettext(
			"Your bluff was caught, and you drew %(count)s card.",
			"Your bluff was caught, and you drew %(count)s cards.",
			count,
		);
	if (you === loser)
		return ngettext(
			"You challenged a true card, and drew %(count)s card.",
			"You challenged a true card, and drew %(count)s cards.",
			count,
		);
	if (you === layer)
		return gettext("%(name)s challenged you, but your card was true.");
	return you === seat ? gettext("You caught %(name)s bluffing.") : null;
}

export function gist(event, { name }, you, events) {
	const { code, winner, deal, loser } = event;
	if (code === "deal_over" && winner !== null) {
		const sentence =
			winner === you
				? gettext("You got rid of your cards, and won deal %(deal)s.")
				: gettext("%(name)s got rid of their cards, and won deal %(deal)s.");
		// It gave everybody a new hand.
		return {
			text: format(sentence, { name: name(winner), deal }),
			yours: true,
		};
	}
	if (code !== "challenge") return;
	const count = events.find((each) => each.code === "draw")?.count;
	const sentence = challengeGist(event, you, count);
	if (!sentence) return;
	const text = format(sentence, { name: name(loser), count });
	return { text, yours: loser === you };
}

export function aloud(event, words) {
	if (event.code === "lay")
		return format(gettext("%(name)s says %(claim)s."), {
			name: words.name(event.seat),
			claim: words.card(event.claim),
		});
	if (!["challenge", "round_over", "deal_over"].includes(event.code)) return;
	const said = describe(event, words);
	return said.text ?? said;
}
