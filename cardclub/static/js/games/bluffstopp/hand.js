// The nearest hand, sorted, in as many rows as it takes to leave each card a finger's width.

import { gettext } from "../../i18n.js";
import { el, enable } from "../../tables/elements.js";
import { cardButtons, showCards } from "../../tables/hand.js";
import {
	hasTurn,
	holdsClaimedCard,
	isClaimable,
	queuedLay,
	topCard,
} from "./situation.js";

/** Red and black by turns. */
export const SUITS = "CDSH";
const RANKS = "23456789TJQKA";
const LEAST_STEP = 47;
/** A screen that is narrower has been zoomed, which makes each pixel larger. */
const NARROWEST_PX = 320;
const MARKS = {
	queued: gettext("Queued"),
	claimed: gettext("The card that was claimed"),
	fits: gettext("Fits"),
};

const order = ([rank, suit]) =>
	SUITS.indexOf(suit) * RANKS.length + RANKS.indexOf(rank);

export const bySuit = (cards) => [...cards].sort((a, b) => order(a) - order(b));

function markOn(match, card) {
	const top = topCard(match);
	if (queuedLay(match)?.card === card) return "queued";
	if (holdsClaimedCard(match) && top.claim === card) return "claimed";
	return top && hasTurn(match) && isClaimable(match.view, card) ? "fits" : "";
}

export function ownHand(choice) {
	const row = el("div", "bluff-cards");
	const element = el("div", "bluff-hand", row);
	element.setAttribute("role", "group");
	let width = 0;

	function layOut() {
		const count = Math.max(1, row.children.length);
		const step = LEAST_STEP * Math.min(1, innerWidth / NARROWEST_PX);
		const most = Math.max(2, Math.floor(width / step));
		const rows = Math.ceil(count / most);
		row.dataset.rows = Math.min(rows, 3);
		row.style.setProperty("--rows", rows);
		row.style.setProperty("--columns", Math.ceil(count / rows));
		row.style.setProperty("--room", `${width}px`);
	}

	new ResizeObserver(([{ contentRect }]) => {
		if (contentRect.width === width) return;
		width = contentRect.width;
		requestAnimationFrame(layOut);
	}).observe(element);

	/** One stop for the Tab key, however many cards there are; the arrows do the rest. */
	function keepTabStop(stop) {
		for (const card of row.children) card.tabIndex = card === stop ? 0 : -1;
	}

	row.addEventListener("focusin", (event) => keepTabStop(event.target));

	const toggle = (card) =>
		card === choice.card ? choice.clear() : choice.pick(card);

	function drawButtons(match, cards) {
		const buttons = cardButtons(row, cards, toggle);
		buttons.forEach((button, place) => {
			const mark = markOn(match, cards[place]);
			enable(button, hasTurn(match));
			button.setAttribute("aria-pressed", cards[place] === choice.card);
			button.dataset.mark = mark;
			button.title = MARKS[mark] ?? "";
		});
		keepTabStop(
			buttons.find((button) => button === document.activeElement) ??
				buttons.find((button) => button.dataset.mark) ??
				buttons[0],
		);
	}

	function draw(match) {
		const { hand, cards } = match.view.seats[match.anchor];
		const sorted = hand ? bySuit(hand) : Array(cards).fill(null);
		const own = match.you !== null;
		element.setAttribute(
			"aria-label",
			own ? gettext("Your hand") : gettext("Hand"),
		);
		if (own) drawButtons(match, sorted);
		else showCards(row, sorted);
		// A hand too large for the screen scrolls, and the keyboard needs a way in.
		element.tabIndex = own ? -1 : 0;
		width ||= row.clientWidth;
		layOut();
	}

	const cardOf = (code) => row.querySelector(`[data-card="${code}"]`);
	const boxes = () =>
		new Map(
			[...row.querySelectorAll("[data-card]")].map((card) => [
				card.dataset.card,
				card.getBoundingClientRect(),
			]),
		);

	return { element, draw, cardOf, boxes, cards: () => [...row.children] };
}
