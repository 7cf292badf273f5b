// Rows of cards that reuse their elements, so that focus and motion survive an update.

import { cardElement } from "../cards.js";
import { button } from "./elements.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

function moveAlong(event) {
	const buttons = [...event.currentTarget.children];
	const from = buttons.indexOf(event.target);
	if (!ARROWS[event.key] || from < 0 || event.altKey) return;
	event.preventDefault();
	buttons.at((from + ARROWS[event.key]) % buttons.length).focus();
}

function cardButton(row, code) {
	const element = button(cardElement(code), "card-button", (event) =>
		row.onPick(code, event),
	);
	element.dataset.code = code;
	return element;
}

/** One button for each card, in order. */
export function cardButtons(row, codes, onPick) {
	row.onPick = onPick;
	row.onkeydown = moveAlong;
	const old = [...row.children];
	const focused = document.activeElement;
	const buttons = codes.map(
		(code) =>
			old.find((element) => element.dataset.code === code) ??
			cardButton(row, code),
	);
	for (const element of old) if (!buttons.includes(element)) element.remove();
	buttons.forEach((element, place) => {
		if (row.children[place] !== element)
			row.insertBefore(element, row.children[place] ?? null);
	});
	if (old.includes(focused) && document.activeElement !== focused) {
		const place = Math.min(old.indexOf(focused), buttons.length - 1);
		const heir = buttons.includes(focused) ? focused : buttons[place];
		heir?.focus({ preventScroll: true });
	}
	return buttons;
}

/** Cards that cannot be picked; null is a back. */
export function showCards(row, codes) {
	codes.forEach((code, place) => {
		const old = row.children[place];
		if (!old) row.append(cardElement(code));
		else if (!old.matches(".card") || (old.dataset.card ?? null) !== code)
			old.replaceWith(cardElement(code));
	});
	while (row.children.length > codes.length) row.lastElementChild.remove();
	return [...row.children];
}
