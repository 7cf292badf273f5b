// The seats: the others in an arc across the table, and the nearest beside the prompt.

import { format, gettext, ngettext } from "../../i18n.js";
import { el, icon, setText } from "../../tables/elements.js";
import { showCards } from "../../tables/hand.js";
import { seatPlate } from "../../tables/seats.js";
import { bySuit } from "./hand.js";
import { isOneDeal, onHold } from "./situation.js";

const MOST_BACKS = 9;
/** Half of the arc in radians, by the number of seats on it. */
const HALF_ARC = { 2: 0.62, 3: 1.15, 4: 1.35, 5: 1.45 };

function figure(className, ...marks) {
	const number = el("b");
	const element = el("span", className, ...marks, number);
	element.setAttribute("role", "img");
	function set(count, words) {
		setText(number, count);
		element.setAttribute("aria-label", format(words, { count }));
		element.title = format(words, { count });
	}
	return { element, set };
}

function noteOn(match, seat) {
	const { in_play, passed, cards } = match.view.seats[seat];
	if (!in_play) return gettext("Left");
	if (!match.wait) return "";
	if (passed) return gettext("Passed");
	if (seat === match.you) return "";
	if (onHold(match) && match.view.turn === seat) return gettext("Is next");
	return cards <= 1 ? gettext("Last card") : "";
}

function bluffPlate(table, seat) {
	const plate = seatPlate(table, seat);
	const held = figure("bluff-held");
	const wins = figure("bluff-wins", icon("trophy"));
	const asked = el("span", "bluff-asked", "?");
	asked.setAttribute("role", "img");
	asked.title = gettext("Has not answered yet");
	asked.setAttribute("aria-label", asked.title);
	plate.detail.append(held.element, wins.element, asked);

	function draw(match) {
		const { view } = match;
		const { cards, hand, in_play, passed, wins: won } = view.seats[seat];
		plate.update(match, {
			active: match.wait?.kind === "turn" && view.turn === seat,
			out: !in_play,
			dealer: view.dealer === seat,
			note: noteOn(match, seat),
		});
		plate.element.classList.toggle("passed", passed);
		held.set(cards, ngettext("%(count)s card", "%(count)s cards", cards));
		wins.set(won, ngettext("%(count)s deal won", "%(count)s deals won", won));
		wins.element.hidden = isOneDeal(match);
		asked.hidden = !match.wait || !view.hold.includes(seat);

		const backs = Array(Math.min(cards, MOST_BACKS)).fill(null);
		const shown = seat === match.anchor ? [] : hand ? bySuit(hand) : backs;
		plate.cards.className = `seat-cards ${hand ? "open" : "closed"}`;
		plate.cards.setAttribute("aria-hidden", String(!hand));
		showCards(plate.cards, shown).forEach((card, place) => {
			card.style.setProperty("--fan", place - (shown.length - 1) / 2);
		});
	}

	return { ...plate, draw };
}

export function seating(table) {
	const plates = table.match.seats.map((_, seat) => bluffPlate(table, seat));
	const others = el("div", "bluff-others seat-list");
	const own = el("div", "bluff-own-seat");
	let arranged = null;

	function arrange(anchor) {
		arranged = anchor;
		const round = [...plates.slice(anchor + 1), ...plates.slice(0, anchor)];
		round.forEach(({ element }, place) => {
			const side = (2 * place) / (round.length - 1) - 1;
			const angle = side * HALF_ARC[round.length];
			element.style.setProperty("--across", Math.sin(angle).toFixed(3));
			element.style.setProperty("--down", (1 - Math.cos(angle)).toFixed(3));
		});
		others.dataset.count = round.length;
		others.replaceChildren(...round.map((plate) => plate.element));
		own.replaceChildren(plates[anchor].element);
	}

	function draw(match) {
		if (match.anchor !== arranged) arrange(match.anchor);
		for (const plate of plates) plate.draw(match);
	}

	return { others, own, draw, cardsOf: (seat) => plates[seat].cards };
}
