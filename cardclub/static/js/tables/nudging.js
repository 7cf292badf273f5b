// Nudging whoever a correspondence match waits for: the club's notice, and a text to send oneself.

import { format, gettext } from "../i18n.js";
import { start as offerToShare } from "../share.js";
import { isOffered } from "./actions.js";
import { setText } from "./elements.js";
import { listed } from "./words.js";

/**
 * @typedef {import("./actions.js").Listing & { seats: unknown[] }} Match
 * @typedef {import("./hosting.js").Table} Table
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Table} table
 * @param {{ seat: number }[]} people those who share this device, and so need no nudge
 * @returns {(match: Match) => void}
 */
export function mountNudging(table, people) {
	const button = part("nudge");
	const dialog = /** @type {HTMLDialogElement} */ (part("nudging"));
	const field = /** @type {HTMLTextAreaElement} */ (part("nudge-text"));
	/** @type {number[]} */
	let awaited = [];
	offerToShare(dialog);

	button.addEventListener("click", async () => {
		const { game = "", link = "" } = dialog.dataset;
		const facts = { names: listed(awaited.map(table.name)), game };
		const answers = await Promise.all(
			awaited.map((seat) => table.request("POST", `seats/${seat}/nudge`)),
		);
		if (!answers.some(({ ok }) => ok)) return;
		const text = gettext("%(names)s, it is your turn in %(game)s!");
		field.value = `${format(text, facts)} ${link}`.trim();
		setText(part("nudge-title"), format(gettext("Nudge %(names)s"), facts));
		dialog.querySelector("[role=status]")?.replaceChildren();
		if (!dialog.open) dialog.showModal();
	});

	return (match) => {
		awaited = [...match.seats.keys()].filter(
			(seat) =>
				isOffered(match, "nudge", seat) &&
				!people.some((person) => person.seat === seat),
		);
		button.hidden = !awaited.length;
		const names = listed(awaited.map(table.name));
		button.ariaLabel = format(gettext("Nudge %(names)s"), { names });
	};
}
