// The cut, shown on the seats of whichever game has one.

import { cardElement } from "../cards.js";
import { format, gettext } from "../i18n.js";
import { byId, el } from "./elements.js";
import { flash } from "./notes.js";
import { turnOver } from "./travel.js";

const SHOWN_MS = 4500;
let timer = 0;

export function hideCut() {
	for (const cut of document.querySelectorAll(".seat-cut")) cut.remove();
}

/** With `stays`, until hideCut. */
export function showCut(table, events, stays) {
	const cuts = events.filter(({ code }) => code === "cut");
	if (!cuts.length) return;
	const [dealer] = cuts.at(-1).lowest;
	const drawn = cuts.flatMap(({ cards }) => cards);
	for (const plate of byId("stage").querySelectorAll(".seat[data-seat]")) {
		const seat = Number(plate.dataset.seat);
		const cards = drawn
			.filter((each) => each.seat === seat)
			.map(({ card }) => cardElement(card));
		const cut = el("div", "seat-cut", ...cards.slice(-2));
		cut.classList.toggle("lowest", seat === dealer);
		plate.querySelector(".seat-plate").append(cut);
		turnOver(cut, { delay: seat * 60 });
	}
	clearTimeout(timer);
	if (stays) return;
	timer = setTimeout(hideCut, SHOWN_MS);
	const words = gettext("%(name)s cut the lowest card, and deals.");
	flash(format(words, { name: table.name(dealer) }));
}
