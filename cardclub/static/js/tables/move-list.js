// The moves in words, oldest first.

import { byId } from "./elements.js";
import { lineElement } from "./words.js";

const list = byId("move-list");
const NEAR_PX = 60;

function toEnd() {
	list.scrollTop = list.scrollHeight;
}

export function addLines(lines) {
	const fromEnd = list.scrollHeight - list.scrollTop - list.clientHeight;
	list.append(...lines.map(lineElement));
	if (fromEnd < NEAR_PX) toEnd();
}

export function setLines(lines) {
	list.replaceChildren(...lines.map(lineElement));
	toEnd();
}

function followMark() {
	const line = list.querySelector("[aria-current]");
	if (line) list.scrollTop = line.offsetTop - list.clientHeight / 2;
	else toEnd();
}

/** Point at the lines of one step of the replay. */
export function markStep(step) {
	for (const line of list.querySelectorAll("[aria-current]"))
		line.removeAttribute("aria-current");
	for (const line of list.querySelectorAll(`[data-step="${step}"]`))
		line.setAttribute("aria-current", "step");
	if (list.querySelector("[aria-current]")) followMark();
}

// A list that is not displayed cannot scroll, so it finds its place when it appears.
new ResizeObserver(followMark).observe(list);
