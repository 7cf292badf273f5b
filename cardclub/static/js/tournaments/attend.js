// On any page: checks the device's people in to their evenings, and leads them to their tables.

import { format, gettext } from "../i18n.js";
import { openSocket } from "../socket.js";
import { carryTo, hasArrived, note } from "./follow.js";

/**
 * @typedef {object} Evening
 * @property {string} id
 * @property {number} member
 * @property {string} name The member's.
 * @property {boolean} checked_in
 */

/** @type {Set<string>} */
const followed = new Set();

/** @param {Evening} evening */
async function checkIn({ id, member }) {
	/** @type {HTMLInputElement | null} */
	const token = document.querySelector("input[name=csrfmiddlewaretoken]");
	await fetch(`/api/v1/tournaments/${id}/check-in?as=${member}`, {
		method: "POST",
		headers: { "X-CSRFToken": token?.value ?? "" },
	});
}

/** Whether leaving the page by itself could cost the member a move or something that they typed. */
function isBusy() {
	/** @type {NodeListOf<HTMLInputElement>} */
	const fields = document.querySelectorAll(
		"textarea, input:not([type=checkbox], [type=radio], [type=hidden])",
	);
	const typed = [...fields].some((each) => each.value !== each.defaultValue);
	return typed || Boolean(document.getElementById("table"));
}

/**
 * @param {string} words
 * @param {string} address
 * @param {() => void} onAnswer
 */
function showCall(words, address, onAnswer) {
	/** @type {(tag: string, className: string, textContent?: string) => HTMLElement} */
	const element = (tag, className, textContent = "") =>
		Object.assign(document.createElement(tag), { className, textContent });
	const call = element("div", "panel table-call");
	const link = element("a", "button gold", gettext("Go to the table"));
	const dismiss = element("button", "button quiet", gettext("Dismiss"));
	link.setAttribute("href", address);
	link.addEventListener("click", onAnswer);
	dismiss.addEventListener("click", () => {
		onAnswer();
		call.remove();
	});
	call.setAttribute("role", "alert");
	call.append(element("strong", "table-call-words", words), link, dismiss);
	document.getElementById("main")?.before(call);
	return call;
}

/**
 * @param {Evening} evening
 * @param {boolean} own Whether it is for the member whose page this is.
 */
function leadToTables({ id, member, name }, own) {
	/** @type {HTMLElement | undefined} */
	let call;
	let called = "";
	openSocket({
		path: `/ws/tournaments/${id}/?as=${member}`,
		onMessage(/** @type {import("./follow.js").News} */ news) {
			const { type, match, game } = news;
			if (type !== "tournament" || (match ?? "") === called) return;
			called = match ?? "";
			call?.remove();
			const answered = `called-${member}`;
			if (!match || note(answered) === match) return;
			if (own && (hasArrived(match) || (!isBusy() && carryTo(match)))) return;
			const table = `/matches/${match}/`;
			call = showCall(
				own
					? format(gettext("Your %(game)s match has started"), { game })
					: format(gettext("%(name)s has a table to go to"), { name }),
				own ? table : `/accounts/people/?next=${table}`,
				() => note(answered, match),
			);
		},
	});
}

/** @param {Evening[]} evenings */
export async function attend(evenings) {
	for (const evening of evenings) {
		const { id, member } = evening;
		const own = String(member) === document.body.dataset.member;
		// The evening's own pages carry the player themselves.
		const carried = own ? document.querySelector(`[data-id="${id}"]`) : null;
		const sitsAt = carried?.getAttribute("data-match");
		// So that the next person on this device is not told to fetch them.
		if (sitsAt && !document.getElementById("opens-in"))
			note(`called-${member}`, sitsAt);
		if (!carried && !followed.has(`${id} ${member}`)) {
			followed.add(`${id} ${member}`);
			leadToTables(evening, own);
		}
		// A page that nobody looks at must not check its member in.
		if (!evening.checked_in && !document.hidden) await checkIn(evening);
	}
}

/** @param {HTMLElement} element Has the evenings that were at hand when the page was made. */
export function start(element) {
	attend(JSON.parse(element.dataset.evenings ?? "[]")).catch(() => {
		// The club is out of reach: the page's next question about turns tries again.
	});
}
