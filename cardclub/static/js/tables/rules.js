// The game's rules in a dialog over the table. Whatever has `data-rules` opens it at that section.

import { gettext } from "../i18n.js";

/**
 * @param {HTMLDialogElement} dialog
 * @param {(match: any) => boolean} waitsForYou
 * @returns {(match: any) => void}
 */
export function mountRules(dialog, waitsForYou) {
	const [body, turn] = [".rules-body", ".rules-turn"].map(
		(name) => /** @type {HTMLElement} */ (dialog.querySelector(name)),
	);

	async function fetchRules() {
		const response = await fetch(dialog.dataset.source ?? "");
		const html = await response.text();
		const page = new DOMParser().parseFromString(html, "text/html");
		const article = page.querySelector("article.rules");
		if (!article) throw new Error(response.statusText);
		const waysOut = "nav, .page-head, .this-table .button";
		for (const each of article.querySelectorAll(waysOut)) each.remove();
		body.replaceChildren(article);
	}

	/** @param {string} section */
	async function open(section) {
		dialog.showModal();
		try {
			if (!body.querySelector("article")) await fetchRules();
		} catch {
			body.textContent = gettext("The club could not be reached. Try again.");
		}
		body.scrollTop = 0;
		if (section) body.querySelector(`#${section}`)?.scrollIntoView();
	}

	document.addEventListener("click", (event) => {
		const target = /** @type {Element} */ (event.target);
		if (target === dialog) return dialog.close();
		const opener = target.closest("[data-rules]");
		if (!opener || event.ctrlKey || event.metaKey || event.shiftKey) return;
		event.preventDefault();
		open(opener.getAttribute("data-rules") ?? "");
	});
	return (match) => {
		turn.hidden = !waitsForYou(match);
	};
}
