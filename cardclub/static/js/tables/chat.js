// The players' chat.

import { lineElement, PAGE, reporting, sendOnSubmit } from "../chat.js";
import { format, gettext } from "../i18n.js";
import { call } from "./api.js";
import { now } from "./clocks.js";
import { byId } from "./elements.js";
import { announce, flash, say, withdrawNotes } from "./notes.js";
import { closePanel, isShown } from "./panel.js";
import { mountReactions } from "./reactions.js";

const isRemoval = (entry) => entry.events[0]?.code === "chat_removed";

export function mountChat(table, first) {
	const lines = new Map();
	const [box, list, form] = ["chat", "chat-lines", "chat-form"].map(byId);
	const earlier = byId("chat-earlier");
	const isTheirs = (line) => line.seat !== first.you;
	const reactions = mountReactions(byId("reactions"), (text) => {
		closePanel();
		table.request("POST", "chat", { text });
	});
	let readUpTo = 0;
	let names = "";
	let isStale = false;

	function draw(line) {
		const mine = !isTheirs(line);
		const report = (why) =>
			table.request("POST", `chat/${line.revision}/report`, why);
		// Somebody who wrote in the waiting room may have left before the start.
		const name = line.seat === null ? line.name : table.name(line.seat);
		const actions = mine ? [] : [reporting(line, report, say)];
		return lineElement(line, { name, mine, now: now(), actions });
	}

	function keep(batch) {
		const fresh = batch.filter((line) => !lines.has(line.revision));
		for (const line of fresh) lines.set(line.revision, line);
		byId("chat-empty").hidden = lines.size > 0;
		return fresh.sort((a, b) => a.revision - b.revision);
	}

	/** At a live table a reaction has been seen at its seat, and calls for no reading. */
	const isPassing = ({ text }) =>
		first.pace === "live" && reactions.includes(text);

	function countUnread() {
		if (isShown("chat") && !document.hidden)
			readUpTo = Math.max(readUpTo, ...lines.keys());
		const unread = [...lines.values()].filter(
			(line) => isTheirs(line) && line.revision > readUpTo && !isPassing(line),
		).length;
		for (const mark of document.querySelectorAll("[data-unread]")) {
			mark.hidden = unread === 0;
			mark.textContent = unread;
		}
	}

	function toEnd() {
		box.scrollTop = box.scrollHeight;
	}

	function redraw() {
		const inOrder = [...lines.values()].sort((a, b) => a.revision - b.revision);
		list.replaceChildren(...inOrder.map(draw));
		countUnread();
	}

	/** Replaces the lines up to this revision, as some may have been removed. */
	async function reread(revision) {
		isStale = false;
		const path = `matches/${first.id}/chat?before=${revision + 1}`;
		const { ok, data } = await call("GET", path);
		isStale ||= !ok;
		if (!ok) return;
		for (const each of lines.keys()) if (each <= revision) lines.delete(each);
		keep(data.chat);
		earlier.hidden = data.chat.length < PAGE;
		redraw();
	}

	function update(match) {
		const before = names;
		names = JSON.stringify(match.seats.map((seat) => seat.name));
		if (names !== before) redraw();
		readUpTo = Math.max(readUpTo, match.mine?.chat_seen ?? 0);
		// Older lines go, so that "earlier" fetches what lies between them and these.
		if (match.earlier_chat) {
			lines.clear();
			list.replaceChildren();
			earlier.hidden = false;
		}
		const fresh = keep(match.chat ?? []);
		list.append(...fresh.map(draw));
		if (fresh.length) toEnd();
		countUnread();
		if (match === first) return;
		const removed = match.log.some(isRemoval);
		if (removed) withdrawNotes();
		// A log that was cut may have lost the word of a removal.
		if (removed || isStale || (match.earlier_log && !match.earlier_chat))
			reread(match.revision);
		for (const { seat, text } of fresh)
			if (reactions.includes(text)) reactions.show(seat, text);
		for (const { seat, text } of fresh.filter(isTheirs)) {
			const name = table.name(seat);
			const words = format(gettext("%(name)s: %(text)s"), { name, text });
			announce(words);
			if (!isShown("chat") && !reactions.includes(text))
				flash(words.replace(/^(.{90}).+$/su, "$1…"));
		}
	}

	sendOnSubmit(form, (saying) => table.request("POST", "chat", saying));
	earlier.hidden = true;
	earlier.addEventListener("click", async () => {
		const path = `chat?before=${Math.min(table.match.revision + 1, ...lines.keys())}`;
		const { ok, data } = await table.request("GET", path);
		if (!ok) return;
		list.prepend(...keep(data.chat).map(draw));
		box.focus();
		earlier.hidden = data.chat.length < PAGE;
	});
	new ResizeObserver(toEnd).observe(box);
	byId("side").addEventListener("shown", countUnread);
	document.addEventListener("visibilitychange", countUnread);
	return update;
}
