// Against bots only: a hint on request, and in a first match a tip for each new situation.

import { gettext } from "../i18n.js";
import { byId, enable, setText } from "./elements.js";
import { recall, remember } from "./memory.js";

const READ_MS = 3000;
const KEEP_MS = 9000;

export function mountCoach(table, board, tipsFor) {
	const words = byId("coach-words");
	const key = `tips:${table.match.game}`;
	const stored = recall(key, {});
	const read = new Set(stored.match === table.match.id ? stored.read : []);
	let tip = null;
	let hintStep = null;
	let timer = 0;

	function clearHint() {
		hintStep = null;
		for (const element of document.querySelectorAll(".hinted"))
			element.classList.remove("hinted");
	}

	function showTip(events) {
		const { match } = table;
		if (match.replay || !match.wait || hintStep !== null) return;
		const shownFor = tip ? Date.now() - tip.at : 0;
		// A tip that was swept away before it could be read comes back next time.
		if (shownFor > READ_MS) read.add(tip.id);
		remember(key, { match: match.id, read: [...read] });
		const fitting = tipsFor(match, events);
		const stillFits = fitting.some(({ id }) => id === tip?.id);
		const next = fitting.find(({ id }) => !read.has(id));
		const mayGo = shownFor > KEEP_MS;
		if (next && (!stillFits || mayGo)) tip = { ...next, at: Date.now() };
		else if (mayGo && !stillFits) tip = null;
		setText(words, tip?.text ?? gettext("Practice against bots."));
		clearTimeout(timer);
		if (tip) timer = setTimeout(showTip, READ_MS, []);
	}

	byId("hint").addEventListener("click", async () => {
		const { ok, data } = await table.request("GET", "hint");
		if (!ok || table.match.replay) return;
		clearHint();
		hintStep = table.match.step;
		setText(words, data.reason);
		board.hint(data.move);
	});

	return (match, events) => {
		if (hintStep !== match.step) clearHint();
		enable(byId("hint"), match.legal.length > 1);
		showTip(events);
	};
}
