// Nobody can scroll a TV, so a list that does not fit turns its own pages.

const PAGE_MS = 8000;

/**
 * Shows the items from `from` on that fit, and returns the first that does not.
 * @param {Element} list
 * @param {number} from
 */
function showFrom(list, from) {
	const items = /** @type {HTMLElement[]} */ ([...list.children]);
	items.forEach((item, index) => {
		item.hidden = index < from;
	});
	const { bottom, right } = list.getBoundingClientRect();
	const next = items.findIndex((item, index) => {
		const box = item.getBoundingClientRect();
		return index > from && (box.bottom > bottom + 1 || box.right > right + 1);
	});
	if (next < 0) return items.length;
	for (const item of items.slice(next)) item.hidden = true;
	return next;
}

/** The page follows from the time, so a list that is drawn anew stays on its page. */
export function turnPages() {
	const turn = Math.floor(performance.now() / PAGE_MS);
	for (const list of document.querySelectorAll("[data-pages]")) {
		const mark = `${turn} ${list.clientWidth} ${list.clientHeight}`;
		if (list.getAttribute("data-pages") === mark) continue;
		list.setAttribute("data-pages", mark);
		const starts = [];
		for (let at = 0; at < list.children.length; at = showFrom(list, at))
			starts.push(at);
		showFrom(list, starts[turn % starts.length]);
	}
}
