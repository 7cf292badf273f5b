// Cards on their way, and the sounds that go with them. All of it is brief: this is a race.

import { cardName } from "../../cards.js";
import { format, gettext } from "../../i18n.js";
import { el } from "../../tables/elements.js";
import { showCards } from "../../tables/hand.js";
import { travel, turnOver } from "../../tables/travel.js";

const OWN_MS = 110;
const OTHER_MS = 190;
const BACK_MS = 260;

export function motion(table, { far, near, centre }) {
	const sideOf = (seat) => (seat === table.match.anchor ? near : far);
	/** The cards that the member has already seen go back, so that a collision shows them once. */
	const returned = new Set();

	function land(card, from, pile, on, duration) {
		const [face, under] = centre.piles[pile].children;
		showCards(under, on ? [on] : []);
		travel(card, from, face, { duration, reveal: true });
	}

	function played({ card, from, pile, on }) {
		returned.delete(card);
		near.sorting.holdStill();
		land(card, from, pile, on, OWN_MS);
		table.sound("card");
	}

	function slideBack({ card, pile }, side = near) {
		const to = side.slotOf(card)?.firstChild;
		returned.add(card);
		travel(card, centre.piles[pile], to, { duration: BACK_MS, reveal: true });
	}

	async function bounce(play, side = near) {
		const face = side.slotOf(play.card)?.firstChild;
		const pile = centre.piles[play.pile];
		returned.add(play.card);
		if (side === near) table.sound("bad");
		await travel(play.card, play.from ?? face, pile, { duration: OWN_MS });
		slideBack(play, side);
	}

	function play(event, race) {
		const { seat, card, on, pile, place, refill } = event;
		const side = sideOf(seat);
		const face = side.slotAt(place).firstChild;
		if (!race.sent(card)) {
			if (race.view.centre[pile].top === card)
				land(card, face, pile, on, OTHER_MS);
			table.sound("card");
		}
		if (!refill) return;
		travel(refill, side.drawPile, face, { duration: OTHER_MS, reveal: true });
		if (seat !== table.match.you) return;
		const words = gettext("You draw the %(card)s.");
		table.announce(format(words, { card: cardName(refill) }));
	}

	function turn({ cards, from_reserve }) {
		cards.forEach((card, seat) => {
			if (!card) return;
			const reserve = from_reserve.includes(seat);
			const from = reserve ? centre.reservePile : sideOf(seat).drawPile;
			land(card, from, seat, null, OTHER_MS);
		});
		table.sound("deal");
	}

	function collision(event) {
		const stamp = el("span", "stress-clash", gettext("Collision!"));
		stamp.setAttribute("aria-hidden", "true");
		centre.piles[event.pile].append(stamp);
		setTimeout(() => stamp.remove(), 1200);
		const { you } = table.match;
		const isHere = event.seat === you || (table.partner && you !== null);
		if (!isHere) bounce(event, sideOf(event.seat));
		else if (!returned.has(event.card)) slideBack(event, sideOf(event.seat));
		table.sound("alert");
	}

	function deal() {
		for (const side of [far, near])
			side.slots.forEach((slot, index) => {
				turnOver(slot.firstChild, { delay: index * 90 });
			});
		table.sound("deal");
	}

	function newReserve() {
		for (const pile of centre.piles) travel(null, pile, centre.reservePile);
	}

	const shows = { play, turn, collision, deal, new_reserve: newReserve };

	function show(events, race) {
		for (const event of events) shows[event.code]?.(event, race);
	}

	return { played, slideBack, bounce, show };
}
