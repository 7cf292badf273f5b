// What every chat shares: its lines, reporting one, and the form.

import { gettext } from "./i18n.js";
import { HOUR_AND_MINUTE, moment } from "./table/clocks.js";
import { button, el, icon } from "./table/elements.js";
import { ask } from "./table/notes.js";

/** The most lines that the club sends at once. */
export const PAGE = 100;
const HALF_A_DAY_MS = 12 * 3600 * 1000;

/** @typedef {{ at: number, text: string }} Line */
/** @typedef {{ symbol: string, label: string, act: () => void }} LineAction */

/**
 * @param {Line} line
 * @param {{ name: string, mine: boolean, now: number, actions: LineAction[] }} how
 */
export function lineElement(line, { name, mine, now, actions }) {
	const day = now - line.at > HALF_A_DAY_MS && {
		month: "short",
		day: "numeric",
	};
	const parts = /** @type {any} */ ({ ...day, ...HOUR_AND_MINUTE });
	const from = el("span", "chat-from", `${name} · ${moment(line.at, parts)}`);
	const bubble = el("p", "", from, el("bdi", "", line.text));
	const buttons = actions.map(({ symbol, label, act }) => {
		const element = button(icon(symbol), "button quiet square", act);
		element.title = label;
		element.setAttribute("aria-label", label);
		return element;
	});
	return el("li", mine ? "mine" : "", bubble, ...buttons);
}

/**
 * @param {Line} line
 * @param {(complaint: { reason: string }) => Promise<{ ok: boolean }>} send
 * @param {(words: string) => void} say
 * @returns {LineAction}
 */
export function reporting(line, send, say) {
	const label = gettext("Report");
	async function act() {
		const how = { detail: line.text, yes: label, withReason: true };
		const answer = await ask(gettext("Report this message to the staff?"), how);
		if (answer && (await send(answer)).ok)
			say(gettext("The staff have your report."));
	}
	return { symbol: "flag", label, act };
}

/**
 * @param {HTMLFormElement} form
 * @param {(saying: { text: string }) => Promise<{ ok: boolean }>} send
 */
export function sendOnSubmit(form, send) {
	const field = /** @type {HTMLInputElement} */ (form.querySelector("input"));
	let sending = false;
	form.addEventListener("submit", async (event) => {
		event.preventDefault();
		const text = field.value;
		if (sending || !text.trim()) return;
		sending = true;
		const { ok } = await send({ text });
		sending = false;
		// What was refused stays to be mended, and so does what was typed meanwhile.
		if (ok && field.value.startsWith(text))
			field.value = field.value.slice(text.length);
	});
}
