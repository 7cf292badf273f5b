// The chat of the club, a tournament or a waiting room: templates/parts/chat.html.

import { lineElement, PAGE, reporting, sendOnSubmit } from "./chat.js";
import { format, gettext } from "./i18n.js";
import { openSocket } from "./socket.js";
import { call } from "./table/api.js";
import { byId } from "./table/elements.js";
import { ask } from "./table/notes.js";

// A word over the socket may be lost.
const REREAD_MS = 30000;
const LEAST_GAP_MS = 500;
const NEAR_THE_END_PX = 60;

/** @typedef {{ id?: number, revision: number, at: number, name: string, text: string }} Line */

/** A table numbers its lines by revision. @param {Line} line */
const numberOf = (line) => line.id ?? line.revision;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (byId(id));

/**
 * It listens to `data-room` on a socket of its own. Without that, the page's own script
 * dispatches "chat-changed" on the document.
 * @param {HTMLElement} element
 */
export function start(element) {
	const { path, me, room } = element.dataset;
	const [box, list, note] = ["chat", "chat-lines", "chat-note"].map(part);
	const earlier = part("chat-earlier");
	/** @type {Map<number, HTMLElement>} */
	const shown = new Map();
	let loaded = false;

	/** @param {string} words */
	function say(words) {
		note.textContent = words;
	}

	/** @param {string} method @param {string} rest @param {object} [body] */
	async function request(method, rest, body) {
		const answer = await call(method, `${path}${rest}`, body);
		say(answer.ok ? "" : answer.detail);
		return answer;
	}

	/** @param {Line} line */
	function removing(line) {
		const label = gettext("Remove");
		async function act() {
			const how = { detail: line.text, yes: label, grave: true };
			if (!(await ask(gettext("Remove this message?"), how))) return;
			if (!(await request("DELETE", `/${line.id}`)).ok) return;
			drop(numberOf(line));
			box.focus();
		}
		return { symbol: "close", label, act };
	}

	/** @param {Line} line */
	function draw(line) {
		const mine = line.name === me;
		const actions = [];
		if (line.id && (mine || "staff" in element.dataset))
			actions.push(removing(line));
		else if (!mine) {
			const address = `/${numberOf(line)}/report`;
			actions.push(
				reporting(line, (why) => request("POST", address, why), say),
			);
		}
		const how = { name: line.name, mine, now: Date.now(), actions };
		const item = lineElement(line, how);
		shown.set(numberOf(line), item);
		return item;
	}

	/** @param {number} number */
	function drop(number) {
		shown.get(number)?.remove();
		shown.delete(number);
	}

	/** @param {Line[]} latest */
	function show(latest) {
		const numbers = latest.map(numberOf);
		// Earlier lines stay, unless there is a gap between them and these.
		const joins = latest.length === PAGE && numbers.some((n) => shown.has(n));
		for (const number of shown.keys())
			if (!numbers.includes(number) && !(joins && number < numbers[0]))
				drop(number);
		if (!joins) earlier.hidden = latest.length < PAGE;
		const below = box.scrollHeight - box.scrollTop - box.clientHeight;
		const fresh = latest.filter((line) => !shown.has(numberOf(line)));
		for (const line of fresh) {
			const later = [...shown.keys()].filter((n) => n > numberOf(line));
			list.insertBefore(draw(line), shown.get(Math.min(...later)) ?? null);
		}
		part("chat-empty").hidden = shown.size > 0;
		if (below < NEAR_THE_END_PX || fresh.at(-1)?.name === me) toEnd();
		const last = latest.at(-1);
		const words = last ? format(gettext("%(name)s: %(text)s"), last) : "";
		byId("chat-teaser")?.replaceChildren(words);
		if (loaded && last && last.name !== me && fresh.includes(last))
			part("chat-announcer").textContent = words;
		loaded = true;
	}

	function toEnd() {
		box.scrollTop = box.scrollHeight;
	}

	let wanted = false;
	let busy = false;
	async function reread() {
		wanted = !document.hidden;
		if (busy) return;
		busy = true;
		while (wanted) {
			wanted = false;
			const { ok, data } = await call("GET", path, undefined);
			if (ok) show(data.chat);
			await new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS));
		}
		busy = false;
	}

	const form = /** @type {HTMLFormElement} */ (part("chat-form"));
	sendOnSubmit(form, (saying) => request("POST", "", saying).finally(reread));
	form.querySelector("button")?.removeAttribute("disabled");
	earlier.addEventListener("click", async () => {
		const first = Math.min(...shown.keys());
		const { ok, data } = await request("GET", `?before=${first}`);
		if (!ok || first !== Math.min(...shown.keys())) return;
		list.prepend(...data.chat.map(draw));
		box.focus();
		earlier.hidden = data.chat.length < PAGE;
	});
	new ResizeObserver(toEnd).observe(box);
	document.addEventListener("chat-changed", reread);
	document.addEventListener("visibilitychange", reread);
	setInterval(reread, REREAD_MS);
	if (room)
		openSocket({
			path: `/ws/lobby/?chat=${room}`,
			onMessage: (/** @type {{ type: string }} */ { type }) =>
				type === "chat" && reread(),
			onState: /** @type {any} */ (
				(/** @type {string} */ state) => state === "open" && reread()
			),
		});
	reread();
}
