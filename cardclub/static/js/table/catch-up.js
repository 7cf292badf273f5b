// "Since you last looked": every move that was missed, in a strip above the table. It stays until
// the member has moved, so that the cards do not shift under a finger that is choosing.

import { byId, setText } from "./elements.js";
import { lineElement } from "./words.js";

const LIVE_MS = 10000;
const strip = byId("catch-up");
const list = strip.querySelector("ol");

let timer = 0;
let shownAfter = Infinity;
let firstStep = 0;

export function hideCatchUp() {
	clearTimeout(timer);
	const hadFocus = strip.contains(document.activeElement);
	strip.hidden = true;
	shownAfter = Infinity;
	if (hadFocus) byId("stage").focus();
}

/** Lists what followed the revision `seen`, and keeps whatever the strip already lists. */
export function showCatchUp(match, log, seen, narrate) {
	const after = Math.min(seen, shownAfter);
	const unseen = log.filter((entry) => entry.revision > after);
	const lines = narrate(unseen).filter((line) => !line.quiet);
	// At a live table the cloth says enough, unless something decisive has come and gone.
	const worthIt =
		match.pace === "live"
			? lines.some((line) => line.major && line.step > match.size)
			: lines.length > 0;
	if (!worthIt || match.status !== "playing") return;
	// The page holds only the latest part of a long log. The replay has all of it.
	const cut = unseen[0] === log[0] && log[0].step > 0;
	byId("catch-up-earlier").hidden = !cut;
	firstStep = Math.max(0, unseen[0].step - 1);
	shownAfter = after;
	list.replaceChildren(...lines.map(lineElement));
	setText(byId("catch-up-count"), lines.length);
	strip.hidden = false;
	list.parentElement.scrollTop = list.parentElement.scrollHeight;
	clearTimeout(timer);
	if (match.pace === "live") timer = setTimeout(hideCatchUp, LIVE_MS);
}

/** `watch` plays the moves after a step on the table, and `lookBack` opens the replay there. */
export function mountCatchUp(watch, lookBack) {
	byId("catch-up-watch").addEventListener("click", () => watch(firstStep));
	byId("catch-up-earlier").addEventListener("click", () => lookBack(firstStep));
	byId("catch-up-close").addEventListener("click", hideCatchUp);
	strip.addEventListener(
		"keydown",
		({ key }) => key === "Escape" && hideCatchUp(),
	);
}
