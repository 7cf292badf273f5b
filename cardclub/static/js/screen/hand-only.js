// "Just my hand", for a phone beside a screen. The choice comes back only at a table with a screen.

import { el } from "../tables/elements.js";
import { recall, remember } from "../tables/memory.js";

/** @param {HTMLInputElement} choice */
export function start(choice) {
	const style = el("link");
	Object.assign(style, { rel: "stylesheet", href: choice.dataset.style });
	const follow = () =>
		choice.checked ? document.head.append(style) : style.remove();
	choice.checked ||= "screen" in choice.dataset && recall("hand-only", false);
	choice.addEventListener("change", () => {
		remember("hand-only", choice.checked);
		follow();
	});
	follow();
}
