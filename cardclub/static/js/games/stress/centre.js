// The two centre piles, and what happens over them: getting ready, the count and the lock.

import { cardName } from "../../cards.js";
import { format, gettext } from "../../i18n.js";
import { clockElement, timeLeft } from "../../tables/clocks.js";
import {
	button,
	el,
	enable,
	pictured,
	setText,
} from "../../tables/elements.js";
import { showCards } from "../../tables/hand.js";
import { listed } from "../../tables/words.js";
import { facedownPile, keyCap } from "./side.js";

const COUNT_FROM = 3;
const PILES = [
	{ cap: "←", key: "ArrowLeft", label: gettext("Left pile: %(card)s") },
	{ cap: "→", key: "ArrowRight", label: gettext("Right pile: %(card)s") },
];

function centrePile(playable, { cap, key }) {
	// The card beneath shows while the one that covers it is still in the air.
	const under = el("span", "stress-under");
	const face = el("span", "stress-face");
	const pile = el(playable ? "button" : "div", "stress-pile", face, under);
	under.setAttribute("aria-hidden", "true");
	if (playable) {
		pile.type = "button";
		pile.setAttribute("aria-keyshortcuts", key);
		pile.append(keyCap(cap));
	} else pile.setAttribute("role", "img");
	return pile;
}

/** 3, 2, 1, by the club's clock. */
function countdown(table) {
	const element = el("div", "stress-count");
	element.setAttribute("aria-hidden", "true");
	let timer;

	function draw(match) {
		clearTimeout(timer);
		const left = match.wait?.kind === "count" ? timeLeft(null) : null;
		if (left === null) return element.replaceChildren();
		const number = Math.min(COUNT_FROM, Math.max(1, Math.ceil(left / 1000)));
		if (element.textContent !== String(number)) {
			element.replaceChildren(el("span", "", number));
			table.sound("tick");
		}
		if (number > 1)
			timer = setTimeout(() => draw(match), left - (number - 1) * 1000 + 5);
	}

	return { element, draw };
}

function statusOf(table, match, race) {
	const { wait, view, legal } = match;
	if (race.locked && wait)
		return gettext("That card does not fit there. Wait a second.");
	if (wait?.kind === "count")
		return view.centre[0].top
			? gettext("Stopp! Neither can play.")
			: gettext("Here come the first cards.");
	if (wait?.kind !== "ready") return "";
	if (legal.includes("ready"))
		return gettext("The race starts when both are ready.");
	const name = listed(wait.seats.map(table.name));
	return format(gettext("Waiting for %(name)s."), { name });
}

/** What the player across a shared tablet reads and taps, turned to face them. */
function partnersCentre(table, ready) {
	const status = el("p", "stress-status across");
	const button = ready.cloneNode(true);
	button.classList.add("across");
	button.removeAttribute("aria-keyshortcuts");
	const sayReady = () => table.partner.send("ready", { quiet: true });
	button.addEventListener("click", sayReady);
	// Two fingers that are down together make no click.
	for (const each of [ready, button])
		each.addEventListener("pointerup", () => each.click());

	function draw(match, race) {
		setText(status, statusOf(table, match, race));
		button.hidden = !match.legal.includes("ready");
	}

	return { status, button, draw };
}

export function tableCentre(table, focusCards) {
	const playable = table.match.you !== null;
	const piles = PILES.map((pile) => centrePile(playable, pile));
	const count = countdown(table);
	const reserve = facedownPile(gettext("Reserve"));
	const words = el("span");
	const clock = el("span", "stress-clock", clockElement(null));
	const status = el("p", "stress-status", words, clock);
	const ready = button(
		pictured("thumb", gettext("I am ready")),
		"button gold large",
		() => table.send("ready", { quiet: Boolean(table.partner) }),
	);
	ready.setAttribute("aria-keyshortcuts", "R");
	const row = el("div", "stress-piles", ...piles, count.element, ready);
	const element = el("div", "stress-centre", row, status);

	const across = table.partner && partnersCentre(table, ready);
	if (across) {
		row.append(across.button);
		element.append(across.status);
	}

	function drawPile(pile, { top, size }, label, race) {
		const card = top ? cardName(top) : gettext("No card");
		pile.dataset.code = top ?? "";
		pile.dataset.size = Math.min(size, 2);
		pile.setAttribute("aria-label", format(label, { card }));
		showCards(pile.firstChild, top ? [top] : []);
		if (size < 2) pile.children[1].replaceChildren();
		if (playable) enable(pile, race.open);
	}

	function draw(match, race, partner) {
		const { centre } = (partner?.with(race) ?? race).view;
		across?.draw(partner.seenFromAcross(match), partner.race);
		piles.forEach((pile, index) => {
			drawPile(pile, centre[index], PILES[index].label, race);
			pile.inert = match.legal.includes("ready");
		});
		reserve.draw(race.view.reserve);
		reserve.element.classList.toggle("unused", !race.view.reserve);
		count.draw(match);
		const text = statusOf(table, match, race);
		if (text && text !== words.textContent && !race.locked && !match.replay)
			table.announce(text);
		setText(words, text);
		const [near, far] = [race, partner?.race].map((each) =>
			Boolean(each?.picked),
		);
		element.classList.toggle("aiming", near || far);
		element.classList.toggle("aiming-near", near);
		element.classList.toggle("aiming-far", far);
		const wasFocused = ready === document.activeElement;
		ready.hidden = !match.legal.includes("ready");
		if (ready.hidden && wasFocused) focusCards();
	}

	return {
		element,
		piles,
		ready,
		draw,
		reserve: reserve.element,
		reservePile: reserve.spot,
		pileOf: (card) => piles.find((pile) => pile.dataset.code === card),
	};
}
