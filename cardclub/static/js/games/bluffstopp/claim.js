// A claim is something said, so it is drawn as words and never as a card's face.

import { cardName, cardText } from "../../cards.js";
import { el } from "../../tables/elements.js";

export function claimElement(code) {
	const claim = el("span", `claim suit-${code[1]}`, cardText(code));
	claim.setAttribute("role", "img");
	claim.setAttribute("aria-label", cardName(code));
	return claim;
}

/** Fill an element with a sentence whose placeholders are cards, or else plain text. */
export function setSentence(element, sentence, { cards = {}, ...texts } = {}) {
	const mark = JSON.stringify([sentence, cards, texts]);
	if (element.dataset.sentence === mark) return;
	element.dataset.sentence = mark;
	const parts = sentence.split(/%\((\w+)\)s/).map((part, index) => {
		if (index % 2 === 0) return part;
		return cards[part] ? claimElement(cards[part]) : texts[part];
	});
	element.replaceChildren(...parts);
}
