// Whether the nearest work cards are shown sorted. The device remembers it.

import { gettext } from "../../i18n.js";
import { el } from "../../tables/elements.js";
import { recall, remember } from "../../tables/memory.js";

const STORED = "stress-sorted";
const RANKS = "A23456789TJQK";
/** Cards are not reordered in the middle of a run, when a finger is on its way to the next. */
const CALM_MS = 450;

const rankOf = (card) => (card?.length === 2 ? RANKS.indexOf(card[0]) : 99);

export function sortSwitch(redraw) {
	const input = el("input");
	Object.assign(input, { type: "checkbox", checked: recall(STORED, false) });
	const element = el("label", "stress-sort", input, gettext("Sorted"));
	let places = [0, 1, 2, 3];
	let calming = null;

	input.addEventListener("change", () => {
		remember(STORED, input.checked);
		redraw();
	});

	function holdStill() {
		clearTimeout(calming);
		calming = setTimeout(() => {
			calming = null;
			redraw();
		}, CALM_MS);
	}

	/** The places of the work cards, from left to right. */
	function order(work, busy) {
		if (!input.checked) places = [0, 1, 2, 3];
		else if (!busy && !calming)
			places = [...places].sort((a, b) => rankOf(work[a]) - rankOf(work[b]));
		return places;
	}

	return { element, order, holdStill };
}
