// A tournament's page: carries a player to their table, and shares the link.

import { gettext } from "../i18n.js";
import { keepCurrent, stayAwake } from "./board.js";
import { expectCalls } from "./call.js";
import { carryTo, note } from "./follow.js";

/** @param {string} id */
const byId = (id) =>
	/** @type {HTMLInputElement} */ (document.getElementById(id));

function offerLink() {
	const link = byId("tournament-link");
	link.addEventListener("focus", () => link.select());
	byId("copy-link").addEventListener("click", async () => {
		link.select();
		// A household plays on plain http, where there is no navigator.clipboard.
		const copied = await navigator.clipboard?.writeText(link.value).then(
			() => true,
			() => false,
		);
		byId("copied").textContent =
			copied || document.execCommand("copy")
				? gettext("Copied.")
				: gettext("The link is selected: copy it from there.");
	});
	byId("share-link").hidden = !navigator.share;
	byId("share-link").addEventListener("click", () => {
		// It rejects when the member changes their mind.
		navigator.share({ url: link.value }).catch(() => {});
	});
}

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
	keepCurrent(root, ({ match }) => carryTo(match));
	offerLink();
	joinOnReturn(root);
	if (!("carry" in root.dataset)) return;
	stayAwake();
	expectCalls(root.dataset.id ?? null);
}
