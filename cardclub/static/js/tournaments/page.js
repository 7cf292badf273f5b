// A tournament's page: carries a player to their table.

import { keepCurrent, stayAwake } from "./board.js";
import { leadOn, note } from "./follow.js";
import { fetchAhead } from "./table-files.js";

/** @param {string} id */
const byId = (id) =>
	/** @type {HTMLInputElement} */ (document.getElementById(id));

/** A visitor who left to sign in has already said that they want to join.
 * @param {HTMLElement} root
 */
function joinOnReturn(root) {
	const id = root.dataset.id ?? "";
	if (byId("join") && note("means-to-join", "") === id) byId("join").click();
	root.addEventListener("click", ({ target }) => {
		if (target instanceof Element && target.closest("[data-means-to-join]"))
			note("means-to-join", id);
	});
}

/** @param {HTMLElement} root */
export function start(root) {
	keepCurrent(root, leadOn);
	joinOnReturn(root);
	if ("carry" in root.dataset) stayAwake();
	fetchAhead(root.dataset.tableFiles?.split(" ") ?? []).catch(() => {
		// The table's page asks for what is missing.
	});
}
