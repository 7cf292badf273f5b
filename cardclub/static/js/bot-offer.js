// Offers bots to those who have waited a while at a table of "Play anyone".

/** @param {HTMLElement} element */
export function start(element) {
	function offer() {
		element.querySelector("[data-before]")?.setAttribute("hidden", "");
		element.querySelector("[data-after]")?.removeAttribute("hidden");
	}
	setTimeout(offer, 1000 * Number(element.dataset.seconds));
}
