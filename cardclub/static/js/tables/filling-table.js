// Calls a member back when their live table fills while they are on another page of the club.
// Mail and push may be off, and are too slow for a clock of seconds.

import { format, gettext } from "../i18n.js";
import { hearsOwnNews } from "../site.js";
import { recall, remember } from "./memory.js";

const KEY = "filling-table";
const POLL_MS = 3000;

let call = null;
let shown = "";
let asking = false;
// Whether news came while a question was on its way, or the question failed.
let owed = false;

export const watchTable = (id, game) => remember(KEY, { id, game });

function forget() {
	remember(KEY, null);
	hideCall();
}

function hideCall() {
	call?.remove();
	call = null;
	shown = "";
}

function element(tag, className, textContent = "") {
	return Object.assign(document.createElement(tag), { className, textContent });
}

function showCall(address, words) {
	const link = element("a", "button gold", gettext("Go to the table"));
	const dismiss = element("button", "button quiet", gettext("Dismiss"));
	link.href = address;
	dismiss.addEventListener("click", forget);
	call = element("div", "panel table-call");
	shown = words;
	call.setAttribute("role", "alert");
	call.append(element("strong", "table-call-words", words), link, dismiss);
	document.getElementById("main").before(call);
}

/** Why the member is wanted at the table, or "" if they are not. */
async function whyCalled({ id, game }) {
	const response = await fetch(`/api/v1/matches/${id}?covered=1`);
	if (!response.ok && response.status !== 404) throw new Error("No answer");
	const match = await response.json();
	const { status, you = null, seats, size } = match;
	const going = you !== null && ["open", "playing"].includes(status);
	if (!going && recall(KEY)?.id === id) forget();
	if (going && status === "playing")
		return format(gettext("Your %(game)s match has started"), { game });
	const isFull = going && match.anybody_starts_at && seats.length === size;
	return isFull ? format(gettext("Your %(game)s table is full"), { game }) : "";
}

async function look() {
	const table = recall(KEY);
	if (!table) return hideCall();
	owed = asking;
	if (document.hidden || asking) return;
	const address = `/matches/${table.id}/`;
	if (location.pathname === address) {
		if (!document.getElementById("waiting-room")) forget();
		return;
	}
	asking = true;
	const words = await whyCalled(table).catch(() => {
		owed = true;
		return shown;
	});
	asking = false;
	if (words === shown) return;
	hideCall();
	if (words) showCall(address, words);
}

setInterval(() => (owed || !hearsOwnNews()) && look(), POLL_MS);
document.addEventListener("own-news", look);
document.addEventListener("visibilitychange", look);
look();
