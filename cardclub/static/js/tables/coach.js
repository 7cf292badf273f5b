// In a first match, a tip for each new situation. Advice and hints need bots for opponents,
// or a seat that the host has given hints.

import { gettext } from "../i18n.js";
import { isOffered } from "./actions.js";
import { call } from "./api.js";
import { byId, enable, setText } from "./elements.js";
import { recall, remember } from "./memory.js";

const READ_MS = 3000;
/** How long a tip stays at most once its situation has passed, and before a lesser tip. */
const LINGER_MS = 5000;
const KEEP_MS = 9000;
const RECHECK_MS = 1000;

/** The bots' moves do not spoil a hint while its own can still be made, for the same purpose. */
function stillHolds({ move, asked }, match) {
	if (match.replay || match.you !== asked.you) return false;
	if (match.step === asked.step) return true;
	if (!match.legal.includes(move)) return false;
	return match.wait.kind === "race" || match.wait.since === asked.wait.since;
}

export function mountCoach(table, board, tipsFor) {
	const words = byId("coach-words");
	const key = `tips:${table.match.game}`;
	const stored = recall(key, {});
	const read = new Set(stored.match === table.match.id ? stored.read : []);
	const mayAsk = () => !table.match.replay && isOffered(table.match, "hint");
	let tip = null;
	let hint = null;
	let timer = 0;
	const hasHints = () => table.match.seats?.[table.match.you]?.hints;

	function idle() {
		if (table.match.practice) return gettext("Practice against bots.");
		return hasHints()
			? gettext("Ask for a hint whenever you like.")
			: gettext("The rules are explained here as they come up.");
	}

	function clearHint() {
		hint = null;
		for (const element of document.querySelectorAll(".hinted"))
			element.classList.remove("hinted");
	}

	function showTip(events) {
		const { match } = table;
		if (match.replay || !match.wait || hint) return;
		const unseen = document.hidden || !words.getClientRects().length;
		if (tip && unseen) tip.at = performance.now();
		const shownFor = tip ? performance.now() - tip.at : 0;
		// A tip that was swept away before it could be read comes back next time.
		if (shownFor > READ_MS && !read.has(tip.id)) {
			read.add(tip.id);
			remember(key, { match: match.id, read: [...read] });
		}
		const fitting = tipsFor(match, events).filter(
			({ advice }) => match.practice || hasHints() || !advice,
		);
		const current = fitting.findIndex(({ id }) => id === tip?.id);
		const next = fitting.findIndex(({ id }) => !read.has(id));
		const mayGo = current < 0 || next < current || shownFor > KEEP_MS;
		if (next >= 0 && next !== current && mayGo)
			tip = { ...fitting[next], at: performance.now() };
		else if (current < 0 && shownFor > LINGER_MS) tip = null;
		setText(words, tip?.text ?? idle());
		clearTimeout(timer);
		if (tip) timer = setTimeout(showTip, RECHECK_MS, []);
	}

	async function askForHint() {
		const asked = table.match;
		const { ok, data, code, detail } = await call(
			"GET",
			`matches/${asked.id}/hint`,
		);
		// A bot may have moved while the question was on its way, which is nobody's fault.
		if (!ok && code !== "no_hint") table.say(detail);
		if (!ok || !mayAsk()) return;
		if (!stillHolds({ ...data, asked }, table.match)) return askForHint();
		clearHint();
		hint = { ...data, asked };
		setText(words, data.reason);
		board.hint(data.move);
		words.dispatchEvent(new Event("hinted", { bubbles: true }));
	}

	byId("hint")?.addEventListener("click", askForHint);
	byId("hide-coach")?.addEventListener("click", () => {
		remember(`no-${key}`, true);
		byId("coach").remove();
		byId("stage").focus({ preventScroll: true });
	});
	if (byId("hide-coach") && recall(`no-${key}`, false)) byId("coach").remove();

	return (match, events) => {
		if (match.cover) {
			clearHint();
			clearTimeout(timer);
			tip = null;
			return setText(words, "");
		}
		const hasMoved = events.some(({ seat }) => seat === match.you);
		if (hint && (hasMoved || !stillHolds(hint, match))) clearHint();
		if (byId("hint")) {
			enable(byId("hint"), mayAsk());
			// On a shared device, only some of the seats may have hints.
			byId("hint").hidden = !match.practice && !hasHints();
		}
		showTip(events);
	};
}
