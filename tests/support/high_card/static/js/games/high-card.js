// The High Card table.

import { el } from "../table/elements.js";
import { cardButtons, showCards } from "../table/hand.js";

export const tips = () => [];

export function describe(event, words) {
	if (event.code === "deal") return "The cards are dealt.";
	if (event.code !== "show") return undefined;
	return `${words.name(event.seat)} shows the ${words.card(event.card)}.`;
}

export function mount(stage, table) {
	const shown = el("div", "high-card-row");
	const hand = el("div", "high-card-row");
	stage.append(el("div", "high-card", shown, hand));
	return {
		draw({ view, anchor }) {
			const cards = view.seats.map((seat) => seat.shown);
			showCards(shown, cards);
			cardButtons(hand, view.seats[anchor].hand ?? [], (card) => {
				table.play(`show ${card}`);
			});
		},
		hint(move) {
			const held = table.match.view.seats[table.match.anchor].hand;
			hand.children[held.indexOf(move.slice(-2))].classList.add("hinted");
		},
	};
}
