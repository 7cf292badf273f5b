// Once the next table of a night is open: brings this player along, unless they say no.

import { format, gettext } from "../i18n.js";

const SECONDS_TO_SAY_NO = 8;
// The old table's socket tells nothing of the tables after it.
const SECONDS_BETWEEN_LOOKS = 10;

/**
 * Time counts only while the player has the offer before them, so a locked phone stays behind.
 * @param {() => boolean} isLooking
 * @param {() => Promise<void>} refresh fetches the offer again
 */
export function followNight(isLooking, refresh) {
	let left = SECONDS_TO_SAY_NO;
	let seconds = 0;
	let answered = false;
	addEventListener("submit", ({ target }) => {
		answered ||= target instanceof Element && target.id === "next-table";
	});

	function tick() {
		const form = document.querySelector("#next-table[data-lively]");
		if (answered || !(form instanceof HTMLFormElement)) return;
		const words = form.querySelector("#coming-along");
		if (document.hidden || !(words && isLooking())) {
			left = SECONDS_TO_SAY_NO;
			if (!document.hidden && ++seconds % SECONDS_BETWEEN_LOOKS === 0)
				refresh();
			return;
		}
		if (left === 0) return form.requestSubmit();
		const warning = gettext("You come along in %(seconds)s s.");
		words.textContent = format(warning, { seconds: left });
		if (left-- === SECONDS_TO_SAY_NO) form.scrollIntoView({ block: "nearest" });
	}

	tick();
	setInterval(tick, 1000);
}
