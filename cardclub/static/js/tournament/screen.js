// The big screen, which nobody touches: lists that do not fit turn their own pages.

import { keepCurrent, stayAwake } from "./board.js";

const PAGE_MS = 8000;

function turnPages() {
	for (const list of document.querySelectorAll(".scrolls:not(:focus)")) {
		const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 2;
		list.scrollTo({
			top: atEnd ? 0 : list.scrollTop + 0.8 * list.clientHeight,
		});
	}
}

/** @param {HTMLElement} root */
export function start(root) {
	keepCurrent(root);
	stayAwake();
	setInterval(turnPages, PAGE_MS);
}
