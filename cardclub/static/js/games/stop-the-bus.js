// The Stop the Bus table: seats round three open cards, and your own hand below.

import { cardName } from "../cards.js";
import { format, gettext } from "../i18n.js";
import { el, icon, setText } from "../tables/elements.js";
import { showCards } from "../tables/hand.js";
import { seatPlate, seatRing } from "../tables/seats.js";
import { travel } from "../tables/travel.js";
import { mountChoice } from "./stop-the-bus/choice.js";
import { kindName } from "./stop-the-bus/hand-names.js";
import { mountShowdown } from "./stop-the-bus/showdown.js";
import { tokens } from "./stop-the-bus/tokens.js";
import { dealWords, latestMove } from "./stop-the-bus/words.js";

export { aloud, describe, gist, score, tips } from "./stop-the-bus/words.js";

const BACKS = [null, null, null];
const TALLEST_POT = 9;
const DEALING_MS = 900;

function drawPot(pile, words, count) {
	setText(words, format(gettext("Pot: %(count)s"), { count }));
	const shown = Math.min(count, TALLEST_POT);
	if (pile.children.length !== shown)
		pile.replaceChildren(
			...Array.from({ length: shown }, () => el("span", "token")),
		);
}

function seatNote({ view }, seat) {
	if (!view.seats[seat].in_play) return gettext("Out");
	return view.stopper === seat ? gettext("Stopped") : "";
}

/** Each pair of cards that changed places in an event. */
function cardsSwapped(event) {
	const { code, seat, gave, took } = event;
	if (code === "swap_all")
		return gave.map((card, index) => ({ seat, gave: card, took: took[index] }));
	return code === "swap" ? [event] : [];
}

export function mount(stage, table) {
	const plates = table.match.seats.map((_, seat) => seatPlate(table, seat));
	const choice = mountChoice(table);
	const sign = el("span");
	const banner = el("p", "bus-sign", icon("bus"), sign);
	const [pile, potWords] = [el("span", "bus-pile"), el("span")];
	const pot = el("p", "bus-pot", pile, potWords);
	const latest = el("p", "bus-latest");
	const ring = seatRing(
		plates,
		el(
			"div",
			"bus-centre",
			el("div", "bus-facts", banner, pot),
			choice.middle,
			latest,
		),
	);
	const kindWords = el("span", "bus-kind");
	const kind = el("button", "bus-ranking", kindWords);
	kind.dataset.rules = "ranking";
	kind.title = gettext("Hand ranking");
	const place = el("div", "bus-place");
	const near = el("div", "bus-near", choice.hand, place);
	const cloth = el("div", "bus-cloth", ring.element, near);
	const play = el("div", "bus", cloth, choice.prompt, choice.actions);
	const showdown = mountShowdown(table, play, dealCards);
	stage.append(play, showdown.element);
	play.classList.toggle("crowded", plates.length > 8);
	play.classList.toggle("roomy", plates.length < 6);
	let undealt = false;

	const rowOf = (seat) =>
		seat === table.match.anchor ? choice.hand : plates[seat].cards;

	function dealCards() {
		if (!undealt) return;
		undealt = false;
		const { dealer } = table.match.view;
		const from = plates[dealer].element.firstElementChild;
		const rows = plates.map((_, turn) =>
			rowOf((dealer + 1 + turn) % plates.length),
		);
		const cards = [0, 1, 2]
			.flatMap((index) => rows.map((row) => row.children[index]))
			.concat(...choice.middle.children)
			.filter(Boolean);
		cards.forEach((card, index) => {
			const delay = (index * DEALING_MS) / cards.length;
			travel(null, from, card, { delay, duration: 320, reveal: true });
		});
		table.sound("deal");
	}

	function swapCards({ seat, gave, took }, delay) {
		const { view } = table.match;
		const inMiddle = choice.middle.children[view.middle.indexOf(gave)];
		const held = view.seats[seat].hand?.indexOf(took) ?? 1;
		const inHand = rowOf(seat).children[held];
		const motion = { delay, duration: 560, reveal: true };
		travel(gave, inHand, inMiddle, motion);
		travel(took, inMiddle, inHand, motion);
		table.sound("card");
	}

	function drawSeat(match, seat) {
		const { view, anchor } = match;
		const { hand, in_play: inPlay, tokens: held } = view.seats[seat];
		const { element, cards, detail, update } = plates[seat];
		update(match, {
			active: match.wait?.seats.includes(seat),
			out: !inPlay,
			dealer: view.dealer === seat,
			note: seatNote(match, seat),
		});
		element.classList.toggle("stopper", inPlay && view.stopper === seat);
		showCards(cards, seat === anchor || !inPlay ? [] : (hand ?? BACKS));
		// Three backs at every seat would only tire a listener.
		cards.setAttribute("aria-hidden", !hand);
		if (detail.dataset.held !== String(held))
			detail.replaceChildren(tokens(match, seat));
		detail.dataset.held = held;
	}

	function announceCards({ view, you }) {
		const words = gettext("You hold %(hand)s. The middle: %(middle)s.");
		const named = (cards) => cards.map(cardName).join(", ");
		const hand = named(view.seats[you].hand);
		table.announce(format(words, { hand, middle: named(view.middle) }));
	}

	function draw(match, events) {
		const { view, anchor } = match;
		ring.arrange(anchor);
		if (place.firstChild !== plates[anchor].element)
			place.replaceChildren(plates[anchor].element, kind, showdown.opener);
		for (const seat of plates.keys()) drawSeat(match, seat);
		const stopped = view.stopper !== null && Boolean(match.wait);
		banner.classList.toggle("stopped", stopped);
		setText(sign, stopped ? gettext("Last turns") : dealWords(match));
		drawPot(pile, potWords, view.pot);
		const own = view.seats[anchor];
		setText(kindWords, own.in_play && own.kind ? kindName(own.kind) : "");
		kind.hidden = !kindWords.textContent;
		choice.draw(match);
		latest.replaceChildren(...latestMove(table));

		const has = (wanted) => events.some(({ code }) => code === wanted);
		undealt = has("deal") || (undealt && !match.replay);
		const covered = showdown.draw(match, has("showdown"));
		if (has("stop")) table.sound("alert");
		if (events.length && view.turn === match.you && match.wait)
			announceCards(match);
		if (covered) return;
		if (undealt) return dealCards();
		events
			.flatMap(cardsSwapped)
			.forEach((event, index) => void swapCards(event, index * 200));
	}

	function hint(move) {
		showdown.close();
		choice.hint(move);
	}

	return { draw, hint };
}
