// What the picked card is said to be: one of the legal ranks and, for a lead, any suit.

import { cardName, rankText, suitName, suitText } from "../../cards.js";
import { gettext } from "../../i18n.js";
import { el } from "../../tables/elements.js";
import { SUITS } from "./hand.js";

function option(group, value, onChoose) {
	const input = el("input");
	Object.assign(input, { type: "radio", name: `claim-${group}`, value });
	input.addEventListener("change", () => onChoose({ [group]: value }));
	const text = el("span");
	text.setAttribute("aria-hidden", "true");
	return el("label", "", input, text);
}

function radioGroup(group, label, choice) {
	const element = el("div", `bluff-${group}s`);
	element.setAttribute("role", "radiogroup");
	element.setAttribute("aria-label", label);
	const choose = (part) => choice.say(part);

	function draw(values, wordsFor) {
		if (element.dataset.values !== values) {
			element.dataset.values = values;
			element.replaceChildren(
				...[...values].map((value) => option(group, value, choose)),
			);
		}
		for (const tile of element.children) {
			const [input, text] = tile.children;
			const { suit, shown, name } = wordsFor(input.value);
			tile.className = `suit-${suit}`;
			input.checked = input.value === choice[group];
			input.setAttribute("aria-label", name);
			text.replaceChildren(...shown);
		}
	}

	return { element, draw };
}

export function claimPicker(choice) {
	const suits = radioGroup("suit", gettext("The suit that you say"), choice);
	const ranks = radioGroup("rank", gettext("The card that you say"), choice);
	const tiles = el("div", "bluff-tiles", suits.element, ranks.element);
	const element = el("div", "bluff-picker", tiles);

	function draw({ view: { claims }, you }) {
		element.hidden = you === null;
		tiles.hidden = !choice.card;
		// A hand that is covered must not leave its choice behind.
		if (you === null) for (const group of [suits, ranks]) group.draw("");
		if (!choice.card) return;
		suits.element.hidden = claims.suits.length === 1;
		suits.draw(SUITS, (suit) => ({
			suit,
			shown: [suitText(suit)],
			name: suitName(suit),
		}));
		ranks.draw(claims.ranks, (rank) => ({
			suit: choice.suit,
			shown: [rankText(rank), el("small", "", suitText(choice.suit))],
			name: cardName(rank + choice.suit),
		}));
	}

	return { element, draw };
}
