// Cards as elements and in words. games/templatetags/cards.py makes the same markup.

import { format, gettext, pgettext } from "./i18n.js";

const SVG = "http://www.w3.org/2000/svg";
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const RANK_NAMES = {
	2: pgettext("card rank", "two"),
	3: pgettext("card rank", "three"),
	4: pgettext("card rank", "four"),
	5: pgettext("card rank", "five"),
	6: pgettext("card rank", "six"),
	7: pgettext("card rank", "seven"),
	8: pgettext("card rank", "eight"),
	9: pgettext("card rank", "nine"),
	T: pgettext("card rank", "ten"),
	J: pgettext("card rank", "jack"),
	Q: pgettext("card rank", "queen"),
	K: pgettext("card rank", "king"),
	A: pgettext("card rank", "ace"),
};
const SUIT_NAMES = {
	C: pgettext("card suit", "clubs"),
	D: pgettext("card suit", "diamonds"),
	H: pgettext("card suit", "hearts"),
	S: pgettext("card suit", "spades"),
};
const RANK_LETTERS = {
	T: "10",
	// Translators: the letter in the corner of the jack.
	J: pgettext("card letter", "J"),
	// Translators: the letter in the corner of the queen.
	Q: pgettext("card letter", "Q"),
	// Translators: the letter in the corner of the king.
	K: pgettext("card letter", "K"),
	// Translators: the letter in the corner of the ace.
	A: pgettext("card letter", "A"),
};

export const rankName = (rank) => RANK_NAMES[rank];
export const suitName = (suit) => SUIT_NAMES[suit];
export const rankText = (rank) => RANK_LETTERS[rank] ?? rank;
export const suitText = (suit) => SUIT_SIGNS[suit];

/** "TH" is "10♥". */
export const cardText = ([rank, suit]) => rankText(rank) + suitText(suit);

/** "TH" is "ten of hearts". */
export const cardName = ([rank, suit]) =>
	format(gettext("%(rank)s of %(suit)s"), {
		rank: rankName(rank),
		suit: suitName(suit),
	});

function shape(name, attributes, ...children) {
	const element = document.createElementNS(SVG, name);
	for (const [key, value] of Object.entries(attributes))
		element.setAttribute(key, value);
	element.append(...children);
	return element;
}

const drawing = (id, attributes = {}) =>
	shape("use", { href: `${document.body.dataset.cards}#${id}`, ...attributes });

function index(rank, attributes) {
	const letters = rankText(rank);
	const squeeze =
		letters.length > 1
			? { textLength: 25, lengthAdjust: "spacingAndGlyphs" }
			: {};
	return shape(
		"g",
		attributes,
		shape("text", { x: 15, y: 27, ...squeeze }, letters),
		drawing("pip", { transform: "translate(15 40) scale(.8)" }),
	);
}

const face = (rank) => [
	drawing(`face-${rank}`, { class: "card-full" }),
	drawing("JQK".includes(rank) ? `emblem-${rank}` : "emblem", {
		class: "card-small",
	}),
	index(rank, { class: "card-index" }),
	index(rank, { class: "card-full", transform: "rotate(180 50 70)" }),
];

/** A picture of the card, or of a back for null, as wide as the CSS variable --card-width. */
export function cardElement(code) {
	const card = document.createElement("span");
	card.className = code ? `card suit-${code[1]}` : "card back";
	if (code) card.dataset.card = code;
	card.setAttribute("role", "img");
	card.setAttribute(
		"aria-label",
		code ? cardName(code) : gettext("face-down card"),
	);
	const parts = code ? face(code[0]) : [drawing("back")];
	card.append(
		shape("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" }, ...parts),
	);
	return card;
}
