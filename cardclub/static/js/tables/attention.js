// Telling the club when a person is really looking. A forgotten tab must not silence "your turn".

import { byId } from "./elements.js";
import { isShown } from "./panel.js";

const ATTENTION_MS = 20000;
// Each report is a write, and a live table changes every second.
const LIVE_REPORT_MS = 10000;
const SIGNS = [
	"pointerdown",
	"pointermove",
	"click",
	"keydown",
	"wheel",
	"focus",
];

// Following a link here is a sign of life. A reload may be a script's doing, or the browser's.
const cameByLink =
	performance.getEntriesByType("navigation")[0]?.type === "navigate";
let activeAt = cameByLink ? Date.now() : 0;

export const isLooking = () =>
	!document.hidden &&
	document.hasFocus() &&
	Math.abs(Date.now() - activeAt) < ATTENTION_MS;

/**
 * `onReturn` is called when the member comes back, before what they now see counts as seen.
 * `viewer` gives the seat that has been shown the table as it is, or null.
 */
export function watchAttention(table, tell, onReturn, viewer) {
	const { mine, pace } = table.match;
	const marks = new Map();
	function marksOf(seat) {
		const start = () => ({ table: 0, chat: mine?.chat_seen ?? 0 });
		if (!marks.has(seat)) marks.set(seat, { looked: start(), told: start() });
		const { looked, told } = marks.get(seat);
		const known = table.match.mine?.seen ?? mine?.seen ?? 0;
		if (!looked.table) looked.table = told.table = known;
		return { looked, told };
	}
	let latestChat = 0;
	let resting = 0;
	let absent = false;

	function report() {
		if (viewer() === null) return;
		const { looked, told } = marksOf(viewer());
		const chat = looked.chat > told.chat;
		const revision = chat ? looked.chat : looked.table;
		if (!chat && revision <= told.table) return;
		if (!tell({ type: "seen", revision, chat })) return;
		told.table = Math.max(told.table, revision);
		told.chat = looked.chat;
		if (pace !== "live") return;
		clearTimeout(resting);
		resting = setTimeout(() => {
			resting = 0;
			report();
		}, LIVE_REPORT_MS);
	}

	function look() {
		const { revision, replay, chat = [], wait } = table.match;
		if (!mine || replay) return;
		latestChat = Math.max(latestChat, ...chat.map((line) => line.revision));
		if (viewer() === null) return;
		const { looked, told } = marksOf(viewer());
		if (isLooking()) {
			looked.table = revision;
			if (isShown("chat") && latestChat > looked.chat) looked.chat = revision;
		}
		if (!resting || !wait || looked.chat > told.chat) report();
	}

	function leave() {
		absent = true;
		report();
	}

	function stir() {
		activeAt = Date.now();
		if (absent && isLooking()) {
			absent = false;
			onReturn();
		}
		look();
	}

	for (const type of SIGNS) addEventListener(type, stir, { passive: true });
	addEventListener("blur", leave);
	addEventListener("pagehide", leave);
	document.addEventListener("visibilitychange", () =>
		document.hidden ? leave() : stir(),
	);
	byId("side").addEventListener("shown", look);
	return { look, seen: (seat) => marksOf(seat).looked.table };
}
