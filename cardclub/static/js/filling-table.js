// Calls a member back when their live table fills while they are on another page of the club.
// Mail and push may be off, and are too slow for a clock of seconds.

import { format, gettext } from "./i18n.js";
import { recall, remember } from "./table/memory.js";

const KEY = "filling-table";
const POLL_MS = 3000;

let call = null;
let asking = false;

export const watchTable = (id, game) => remember(KEY, { id, game });

function forget() {
	remember(KEY, null);
	hideCall();
}

function hideCall() {
	call?.remove();
	call = null;
}

function element(tag, className, textContent = "") {
	return Object.assign(document.createElement(tag), { className, textContent });
}

function showCall(address, game) {
	const words = format(gettext("Your %(game)s match has started"), { game });
	const link = element("a", "button gold", gettext("Go to the table"));
	const dismiss = element("button", "button quiet", gettext("Dismiss"));
	link.href = address;
	dismiss.addEventListener("click", forget);
	call = element("div", "panel table-call");
	call.setAttribute("role", "alert");
	call.append(element("strong", "table-call-words", words), link, dismiss);
	document.getElementById("main").before(call);
}

async function isCalled(id) {
	const response = await fetch(`/api/v1/matches/${id}`);
	if (!response.ok && response.status !== 404) return Boolean(call);
	const { status, you = null } = await response.json();
	const going = you !== null && ["open", "playing"].includes(status);
	if (!going && recall(KEY)?.id === id) forget();
	return going && status === "playing";
}

async function look() {
	const table = recall(KEY);
	if (!table) return hideCall();
	if (document.hidden || asking) return;
	const address = `/matches/${table.id}/`;
	if (location.pathname === address) {
		if (!document.getElementById("waiting-room")) forget();
		return;
	}
	asking = true;
	const called = await isCalled(table.id).catch(() => Boolean(call));
	asking = false;
	if (!called) hideCall();
	else if (!call) showCall(address, table.game);
}

setInterval(look, POLL_MS);
document.addEventListener("visibilitychange", look);
look();

if (recall("evening"))
	import("./tournament/call.js").then(({ callToTables }) =>
		callToTables(watchTable),
	);
