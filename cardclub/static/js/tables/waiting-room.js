import { refresher, showConnection } from "../live-regions.js";
import { openSocket } from "../socket.js";
import { entropyFor } from "./entropy.js";
import { watchTable } from "./filling-table.js";
import { sendChanges } from "./terms.js";

// Nothing announces that the host has gone.
const PRESENCE_MS = 30000;

const room = document.getElementById("waiting-room");
const { match, address, game } = room.dataset;
const refresh = refresher(() => address, 100);
const seated = "seated" in room.dataset;

// A form that is on its way leads to the right page by itself, and a reload would cut it off.
let submitted = false;
addEventListener("submit", ({ target, defaultPrevented }) => {
	if (!defaultPrevented && target.method !== "dialog") submitted = true;
});
const reload = () => submitted || location.replace(address);

// A refused invitation is shown under the form's address.
history.replaceState(null, "", address);

// When the host has kept a full table waiting, everybody gets the Start button.
let hostsTime = 0;

openSocket({
	// The message that tells of the start would bring a hand, which may have to stay covered.
	path: `/ws/matches/${match}/?covered=1`,
	onMessage(message) {
		const {
			type,
			status,
			pace,
			you,
			now,
			anybody_starts_at: anybodyAt,
		} = message;
		if (type !== "match") return;
		if (seated && pace === "live") watchTable(match, game);
		clearTimeout(hostsTime);
		if (anybodyAt > now) hostsTime = setTimeout(refresh, anybodyAt - now);
		const isOtherGame = message.game !== room.dataset.gameKey;
		if (status !== "open" || (you !== null) !== seated || isOtherGame) reload();
		else refresh();
		document.dispatchEvent(new Event("chat-changed"));
	},
	onState(state, code) {
		showConnection(state);
		if (submitted) return;
		if (code === 4404) showStartedWithoutYou();
		else if (state === "refused") reload();
	},
});

function showStartedWithoutYou() {
	const notice = document.getElementById("started-without-you");
	room.hidden = true;
	notice.hidden = false;
	notice.focus();
}

// Whoever signs up is seated on coming back, so their share of the shuffle goes with them.
const signUp = document.getElementById("sign-up");
if (signUp) signUp.href += entropyFor(signUp.dataset.commitment);

const terms = document.getElementById("table-form");
if (terms) sendChanges(terms);
if (seated) {
	if (room.dataset.pace === "live") watchTable(match, game);
	setInterval(() => document.hidden || refresh(), PRESENCE_MS);
	// The form is no live region, so a member who becomes host needs the page anew.
	const part = document.getElementById("your-part");
	new MutationObserver(() => {
		if (!part.querySelector("[data-sets-terms]") !== !terms) reload();
	}).observe(part, { childList: true });
}
