// The chat of the club, a tournament or a waiting room: templates/parts/chat.html.

import { lineElement, PAGE, reporting, sendOnSubmit } from "../chat.js";
import { format, gettext } from "../i18n.js";
import { openSocket } from "../socket.js";
import { call } from "../tables/api.js";
import { byId } from "../tables/elements.js";
import { ask } from "../tables/notes.js";
import { keepingFieldInView } from "../typing.js";

// For as long as no socket brings the lines.
const REREAD_MS = 30000;
const FIRST_PUSH_MS = 3000;
const LEAST_GAP_MS = 500;
const NEAR_THE_END_PX = 60;

/** @typedef {{ id?: number, revision: number, at: number, name: string, text: string }} Line */

/** A table numbers its lines by revision. @param {Line} line */
const numberOf = (line) => line.id ?? line.revision;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (byId(id));

/** The latest lines as a socket last sent them, or null while none does.
 * @type {Line[] | null}
 */
let pushed = null;

/** @param {Line[] | null} lines */
export function takeLines(lines) {
	pushed = lines;
	if (lines) document.dispatchEvent(new Event("chat-pushed"));
}

/**
 * It gets the lines of `data-room` on a socket of its own. Without that, the page's own script
 * calls `takeLines`, or dispatches "chat-changed" on the document.
 * @param {HTMLElement} element
 */
export function start(element) {
	const { path, me, room } = element.dataset;
	const [box, list, note] = ["chat", "chat-lines", "chat-note"].map(part);
	const earlier = part("chat-earlier");
	/** @type {Map<number, HTMLElement>} */
	const shown = new Map();
	let loaded = false;
	// Every page that is shown is read again, as a line on any of them may be removed.
	let pages = 1;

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
		item.dataset.name = line.name;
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
		keepingFieldInView(() => redraw(latest));
	}

	/** @param {Line[]} latest */
	function redraw(latest) {
		const names = new Map(latest.map((line) => [numberOf(line), line.name]));
		for (const [number, item] of shown) {
			if (!names.has(number)) part("chat-announcer").replaceChildren();
			if (names.get(number) !== item.dataset.name) drop(number);
		}
		earlier.hidden = latest.length < pages * PAGE;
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

	/** @returns {Promise<Line[] | null>} */
	async function read() {
		/** @type {Line[]} */
		const lines = [];
		for (let page = 0; page < pages && lines.length === page * PAGE; page++) {
			const before = page ? `?before=${numberOf(lines[0])}` : "";
			const { ok, data } = await call("GET", `${path}${before}`, undefined);
			if (!ok) return null;
			lines.unshift(...data.chat);
		}
		return lines;
	}

	let wanted = false;
	let busy = false;
	async function reread() {
		wanted = !document.hidden;
		if (busy) return;
		busy = true;
		while (wanted) {
			wanted = false;
			const before = pushed;
			const lines = await read();
			// An answer can be older than what was pushed while it was on its way.
			if (lines && (pushed === before || pages > 1)) show(lines);
			await new Promise((resolve) => setTimeout(resolve, LEAST_GAP_MS));
		}
		busy = false;
	}

	const form = /** @type {HTMLFormElement} */ (part("chat-form"));
	sendOnSubmit(form, (saying) => request("POST", "", saying).finally(reread));
	form.querySelector("button")?.removeAttribute("disabled");
	earlier.addEventListener("click", () => {
		pages++;
		box.focus();
		reread();
	});
	new ResizeObserver(toEnd).observe(box);
	document.addEventListener("chat-changed", reread);
	const showPushed = () => (pushed && pages === 1 ? show(pushed) : reread());
	const rereadUnlessPushed = () => pushed || reread();
	document.addEventListener("chat-pushed", showPushed);
	document.addEventListener("visibilitychange", () =>
		pages > 1 ? reread() : rereadUnlessPushed(),
	);
	setInterval(rereadUnlessPushed, REREAD_MS);
	if (room)
		openSocket({
			path: `/ws/lobby/?lines=${room}`,
			onMessage: (/** @type {{ type: string, chat: Line[] }} */ message) =>
				message.type === "lines" && takeLines(message.chat),
			onState: /** @type {any} */ (
				(/** @type {string} */ state) => state === "open" || takeLines(null)
			),
		});
	if (pushed) showPushed();
	else if (room || path === "chat")
		setTimeout(rereadUnlessPushed, FIRST_PUSH_MS);
	else reread();
}
