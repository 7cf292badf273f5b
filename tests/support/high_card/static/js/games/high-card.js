// The High Card table.

import { el } from "../tables/elements.js";
import { cardButtons, showCards } from "../tables/hand.js";

/** @returns {{ id: string, text: string }[]} */
export function tips() {
	return [];
}

/**
 * @param {{ code: string, seat: number, card: string }} event
 * @param {{ name: (seat: number) => string, card: (code: string) => string }} words
 */
export function describe(event, words) {
	if (event.code === "deal") return "The cards are dealt.";
	if (event.code !== "show") return undefined;
	return `${words.name(event.seat)} shows the ${words.card(event.card)}.`;
}

/**
 * @typedef {{ hand: string[] | null, shown: string | null }} Seat
 * @typedef {{ view: { seats: Seat[] }, anchor: number }} Match
 */

/**
 * @param {HTMLElement} stage
 * @param {{ match: Match, play: (move: string) => unknown }} table
 */
export function mount(stage, table) {
	const shown = el("div", "high-card-row");
	const hand = el("div", "high-card-row");
	stage.append(el("div", "high-card", shown, hand));
	/** @param {string} card */
	const show = (card) => table.play(`show ${card}`);
	return {
		/** @param {Match} match */
		draw({ view, anchor }) {
			const cards = view.seats.map((seat) => seat.shown);
			showCards(shown, cards);
			cardButtons(hand, view.seats[anchor].hand ?? [], show);
		},
		/** @param {string} move */
		hint(move) {
			const held = table.match.view.seats[table.match.anchor].hand ?? [];
			hand.children[held.indexOf(move.slice(-2))].classList.add("hinted");
		},
	};
}
