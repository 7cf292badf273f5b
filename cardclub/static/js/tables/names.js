// Names that stay different from each other when a narrow seat cuts them short.

import { el } from "./elements.js";

/** Names that part sooner than this are told apart by their beginnings. */
const ALIKE_FROM = 4;
const KEPT = 3;

/**
 * @param {string[]} one
 * @param {string[]} other
 */
function sharedLength(one, other) {
	const first = one.findIndex((letter, at) => letter !== other[at]);
	return first < 0 ? one.length : first;
}

/**
 * The letters where the name parts from the one most like it are never cut.
 * @param {string} name
 * @param {string[]} names all at the table
 * @returns {HTMLElement}
 */
export function nameElement(name, names) {
	const letters = [...name];
	const others = names.filter((other) => other !== name);
	const shared = Math.max(
		0,
		...others.map((other) => sharedLength(letters, [...other])),
	);
	if (shared < ALIKE_FROM) return el("span", "seat-name", name);
	const from = Math.min(shared, letters.length - KEPT);
	const parts = [[0, from], [from, from + KEPT], [from + KEPT]].map((span) =>
		el("span", "", letters.slice(...span).join("")),
	);
	const element = el("span", "seat-name alike", ...parts);
	element.dir = "auto";
	return element;
}
