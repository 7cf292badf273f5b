// Cards in motion. The table is already drawn as it will end, so nothing depends on these.

import { cardElement } from "../cards.js";
import { byId } from "./elements.js";

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.3, .1, .2, 1)";

const still = () => reducedMotion.matches || document.hidden;
const boxOf = (place) => place.getBoundingClientRect?.() ?? place;
const cardWidthIn = (box) => Math.min(box.width, box.height / 1.4);
const done = (animation) => animation.finished.catch(() => {});

/** Fly a card, or a back for null, from one element or rectangle to another. */
export async function travel(code, from, to, options = {}) {
	const { delay = 0, duration = 420, reveal = false } = options;
	if (still() || !from || !to) return;
	const boxes = [boxOf(from), boxOf(to)];
	if (boxes.some((box) => !box.width)) return;
	const width = Math.max(...boxes.map(cardWidthIn));
	const card = cardElement(code);
	card.style.setProperty("--card-width", `${width}px`);
	byId("flying").append(card);
	const frames = boxes.map((box) => ({
		translate: `${box.left + (box.width - width) / 2}px ${box.top + (box.height - width * 1.4) / 2}px`,
		scale: cardWidthIn(box) / width,
		opacity: 1,
	}));
	if (reveal) to.animate?.({ opacity: [0, 0] }, delay + duration);
	await done(card.animate(frames, { delay, duration, easing: EASING }));
	card.remove();
}

/** For when something comes to lie over the table. */
export const clearTheAir = () => byId("flying").replaceChildren();

/** Show an element as if it had just been turned face up. */
export async function turnOver(element, { delay = 0, duration = 320 } = {}) {
	if (still() || !element) return;
	const frames = {
		transform: ["perspective(500px) rotateY(90deg)", "perspective(500px)"],
	};
	const timing = { delay, duration, easing: "ease-out", fill: "backwards" };
	await done(element.animate(frames, timing));
}
