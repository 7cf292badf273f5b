// What every chat shares: its lines, reporting one, and the form.

import { gettext } from "./i18n.js";
import { HOUR_AND_MINUTE, moment } from "./tables/clocks.js";
import { button, el, icon } from "./tables/elements.js";
import { ask } from "./tables/notes.js";

/** The most lines that the club sends at once. */
export const PAGE = 100;
const HALF_A_DAY_MS = 12 * 3600 * 1000;

/** @typedef {{ at: number, text: string }} Line */
/** @typedef {{ symbol: string, label: string, act: () => void }} LineAction */

/** @param {string} text */
function linked(text) {
	// Brackets count only in pairs, and unseen characters could disguise an address.
	const part = String.raw`[^\s()[\]<>"“”„‘’«»…\p{C}\p{Extended_Pictographic}]`;
	const address = new RegExp(
		String.raw`\bhttps?://(?:${part}|\(${part}*\)|\[${part}*\])+`,
		"giu",
	);
	const parts = [];
	let end = 0;
	for (const { 0: found, index } of text.matchAll(address)) {
		const href = found.replace(/[.,;:!?'*]+$/, "");
		const link = Object.assign(el("a", "", href), {
			href,
			target: "_blank",
			rel: "noreferrer nofollow",
		});
		// A name before an @ can pose as the host.
		if (!link.host || link.username || link.password) continue;
		parts.push(text.slice(end, index), link);
		end = index + href.length;
	}
	return [...parts, text.slice(end)];
}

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
	const bubble = el("p", "", from, el("bdi", "", ...linked(line.text)));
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
