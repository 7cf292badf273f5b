// By correspondence: the dialog in which the member sets their standing orders, and the strip that
// offers them the first time. The server lists the orders that the game has.

import { recall, remember } from "./memory.js";

/**
 * @typedef {Record<string, unknown>} Mine
 * @typedef {{ mine: Mine, status: string, legal: string[] }} Match
 * @typedef {{
 *   match: Match,
 *   request(method: string, path: string, body: object): Promise<{ ok: boolean }>,
 * }} Table
 */

/**
 * @param {Table} table
 * @param {HTMLDialogElement} dialog
 * @returns {(match: Match) => void}
 */
export function mountOrders(table, dialog) {
	/** @param {string} id */
	const part = (id) =>
		/** @type {HTMLInputElement} */ (document.getElementById(`orders-${id}`));
	const inputs = /** @type {HTMLInputElement[]} */ ([
		...dialog.querySelectorAll("input[name]"),
	]);
	let unanswered = "unanswered" in dialog.dataset;
	let offering = false;

	const shown = () =>
		Object.fromEntries(
			inputs
				.filter((input) => input.type !== "radio" || input.checked)
				.map(({ name, type, value, checked }) => [
					name,
					type === "radio" ? value : checked,
				]),
		);

	/** @param {Match} match */
	function draw({ mine, legal }) {
		const inPlay = legal.includes("leave");
		part("offer").hidden = !unanswered || !inPlay;
		part("open").hidden = !inPlay;
		part("accept").hidden = !offering;
		part("close").classList.toggle("primary", !offering);
		if (offering) return;
		for (const input of inputs)
			input.checked =
				mine[input.name] === (input.type === "radio" ? input.value : true);
	}

	/** @param {boolean} [everywhere] at the member's other running matches too */
	async function save(everywhere = false) {
		const body = { ...shown(), everywhere };
		const { ok } = await table.request("PUT", "standing-order", body);
		if (!ok) return draw(table.match);
		unanswered = false;
		part("offer").hidden = true;
	}

	part("see").addEventListener("click", () => {
		offering = true;
		for (const input of inputs) input.checked = "offered" in input.dataset;
		draw(table.match);
		dialog.showModal();
	});
	part("accept").addEventListener("click", () => {
		save(true);
		dialog.close();
	});
	part("decline").addEventListener("click", () => save());
	part("open").addEventListener("click", () => dialog.showModal());
	part("close").addEventListener("click", () => dialog.close());
	dialog.addEventListener("close", () => {
		offering = false;
		draw(table.match);
	});
	for (const input of inputs)
		input.addEventListener("change", () => offering || save());
	part("onward").checked = recall("onward", false);
	part("onward").addEventListener("change", () =>
		remember("onward", part("onward").checked),
	);
	return draw;
}
