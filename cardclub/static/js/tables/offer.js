// The object `table` that a game is handed: docs/programmers/game-scripts.md describes it.

import { call } from "./api.js";
import { now } from "./clocks.js";
import { byId } from "./elements.js";
import { recall, remember } from "./memory.js";
import { announce, ask, say } from "./notes.js";
import { sound } from "./sounds.js";

const TYPING = "input:not([type=radio], [type=checkbox]), select, dialog";
const WITHDRAWN = { ok: false, code: "withdrawn", detail: "" };

function onKey(table, handler) {
	const shortcuts = byId("shortcuts");
	addEventListener("keydown", (event) => {
		const typing = event.target.closest?.(TYPING);
		const modified = event.ctrlKey || event.metaKey || event.altKey;
		const off =
			!shortcuts?.checked || table.match.replay || byId("cloth").inert;
		if (!typing && !modified && !off && handler(event)) event.preventDefault();
	});
}

function keepShortcutChoice() {
	const shortcuts = byId("shortcuts");
	if (!shortcuts) return;
	shortcuts.checked = recall("shortcuts", true);
	shortcuts.onchange = () => remember("shortcuts", shortcuts.checked);
}

function shown(answer, quiet) {
	if (!answer.ok && !quiet) say(answer.detail);
	return answer;
}

export function makeTable(first, names, sendMove, recent) {
	const underWay = new Map();
	const confirms =
		first.pace === "correspondence" && "confirmMoves" in byId("table").dataset;
	keepShortcutChoice();

	const table = {
		match: { ...first, anchor: first.you ?? 0, replay: false },
		settings: byId("game-settings"),
		name: (seat) => names[seat] ?? "",
		onKey: (handler) => onKey(table, handler),
		confirm: async (question, always = false) =>
			!(confirms || always) || Boolean(await ask(question)),
		send: async (move, { step = table.match.step, quiet } = {}) =>
			shown(await sendMove(move, step), quiet),
		request: async (method, path, body) =>
			shown(await call(method, `matches/${first.id}/${path}`, body)),
		play(move, question, always = false) {
			// The step that the member saw, not the one at which they confirm.
			const { step } = table.match;
			const run = async () =>
				!question || (await table.confirm(question, always))
					? table.send(move, { step })
					: WITHDRAWN;
			if (!underWay.has(move))
				underWay.set(
					move,
					run().finally(() => underWay.delete(move)),
				);
			return underWay.get(move);
		},
		openOrders: byId("orders") && (() => byId("orders").showModal()),
		recent,
		say,
		announce,
		sound,
		now,
	};
	return table;
}

/** Fits `table` to a device that holds several seats. Without `covers`, two play at once. */
export function shareTable(table, device, covers) {
	const { id, you } = table.match;
	const { request } = table;
	if (covers) return;
	table.request = async (method, path, body) => {
		if (path !== "cancel") return request(method, path, body);
		let answer;
		for (const query of device.queries) {
			answer = shown(await call(method, `matches/${id}/${path}`, body, query));
			if (!answer.ok) break;
		}
		return answer;
	};
	const seat = 1 - you;
	const send = async (move, { quiet } = {}) =>
		shown(await device.move(move, table.match.step, seat), quiet);
	table.partner = { seat, send, latest: () => device.latest.get(seat) };
}
