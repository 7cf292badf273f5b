// Gives the table the class `large-text`, and so another layout, while its text is enlarged.

import { el } from "./elements.js";

/** The usual layouts hold text of up to this size, on a screen at least this wide. */
const LARGEST_PX = 17.5;
const NARROWEST_PX = 320;
const SCROLLING = ".seat-list, .strip > p, .table-notice > p";

function fetchStyles() {
	for (const link of document.querySelectorAll("link[data-href]:not([href])"))
		link.setAttribute("href", link.getAttribute("data-href") ?? "");
}

/**
 * A media query would see the browser's text size, but not the member's.
 * @param {HTMLElement} page
 * @param {HTMLElement} cloth
 */
export function followTextSize(page, cloth) {
	const ruler = el("span", "type-ruler");
	cloth.append(ruler);

	function follow() {
		// A browser that enlarges by zooming makes the screen narrower instead.
		const zoom = Math.max(1, NARROWEST_PX / page.clientWidth);
		const isLarge = ruler.getBoundingClientRect().width * zoom > LARGEST_PX;
		if (isLarge) fetchStyles();
		page.classList.toggle("large-text", isLarge);
		// The keyboard needs a way in to whatever scrolls.
		for (const part of cloth.querySelectorAll(SCROLLING))
			if (isLarge) part.setAttribute("tabindex", "0");
			else part.removeAttribute("tabindex");
	}

	const observer = new ResizeObserver(() => requestAnimationFrame(follow));
	for (const element of [ruler, page]) observer.observe(element);
	follow();
}
