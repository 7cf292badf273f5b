// The players' chat.

import { format, gettext } from "../i18n.js";
import { HOUR_AND_MINUTE, moment, now } from "./clocks.js";
import { button, byId, el, icon } from "./elements.js";
import { announce, ask, flash, say } from "./notes.js";
import { isShown } from "./panel.js";

const PAGE = 100;
const HALF_A_DAY_MS = 12 * 3600 * 1000;

export function mountChat(table, first) {
	const lines = new Map();
	const [box, list, form] = ["chat", "chat-lines", "chat-form"].map(byId);
	const earlier = byId("chat-earlier");
	const field = form.elements.text;
	const isTheirs = (line) => line.seat !== first.you;
	let readUpTo = 0;
	let sending = false;

	async function report(line) {
		const answer = await ask(gettext("Report this message to the staff?"), {
			detail: line.text,
			yes: gettext("Report"),
			withReason: true,
		});
		if (!answer) return;
		const path = `chat/${line.revision}/report`;
		if ((await table.request("POST", path, answer)).ok)
			say(gettext("The staff have your report."));
	}

	function lineElement(line) {
		const day = now() - line.at > HALF_A_DAY_MS && {
			month: "short",
			day: "numeric",
		};
		const time = moment(line.at, { ...day, ...HOUR_AND_MINUTE });
		const from = el("span", "chat-from", `${table.name(line.seat)} · ${time}`);
		const bubble = el("p", "", from, el("bdi", "", line.text));
		if (!isTheirs(line)) return el("li", "mine", bubble);
		const flag = button(icon("flag"), "button quiet square", () =>
			report(line),
		);
		flag.title = gettext("Report");
		flag.setAttribute("aria-label", gettext("Report"));
		return el("li", "", bubble, flag);
	}

	function keep(batch) {
		const fresh = batch.filter((line) => !lines.has(line.revision));
		for (const line of fresh) lines.set(line.revision, line);
		byId("chat-empty").hidden = lines.size > 0;
		return fresh.sort((a, b) => a.revision - b.revision);
	}

	function countUnread() {
		if (isShown("chat") && !document.hidden)
			readUpTo = Math.max(readUpTo, ...lines.keys());
		const unread = [...lines.values()].filter(
			(line) => isTheirs(line) && line.revision > readUpTo,
		).length;
		for (const mark of document.querySelectorAll("[data-unread]")) {
			mark.hidden = unread === 0;
			mark.textContent = unread;
		}
	}

	function toEnd() {
		box.scrollTop = box.scrollHeight;
	}

	function update(match) {
		readUpTo = Math.max(readUpTo, match.mine?.chat_seen ?? 0);
		// Older lines go, so that "earlier" fetches what lies between them and these.
		if (match.earlier_chat) {
			lines.clear();
			list.replaceChildren();
			earlier.hidden = false;
		}
		const fresh = keep(match.chat ?? []);
		list.append(...fresh.map(lineElement));
		if (fresh.length) toEnd();
		countUnread();
		if (match === first) return;
		for (const { seat, text } of fresh.filter(isTheirs)) {
			const name = table.name(seat);
			const words = format(gettext("%(name)s: %(text)s"), { name, text });
			announce(words);
			if (!isShown("chat")) flash(words.replace(/^(.{90}).+$/su, "$1…"));
		}
	}

	form.addEventListener("submit", async (event) => {
		event.preventDefault();
		const text = field.value;
		if (sending || !text.trim()) return;
		sending = true;
		const { ok } = await table.request("POST", "chat", { text });
		sending = false;
		// What was refused stays to be mended, and so does what was typed meanwhile.
		if (ok && field.value.startsWith(text))
			field.value = field.value.slice(text.length);
	});
	earlier.hidden = true;
	earlier.addEventListener("click", async () => {
		const path = `chat?before=${Math.min(table.match.revision + 1, ...lines.keys())}`;
		const { ok, data } = await table.request("GET", path);
		if (!ok) return;
		list.prepend(...keep(data.chat).map(lineElement));
		box.focus();
		earlier.hidden = data.chat.length < PAGE;
	});
	new ResizeObserver(toEnd).observe(box);
	byId("side").addEventListener("shown", countUnread);
	document.addEventListener("visibilitychange", countUnread);
	return update;
}
