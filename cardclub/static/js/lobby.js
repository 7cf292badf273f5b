import "./entropy.js";
import { refresher, showConnection } from "./live-regions.js";
import { refreshTurnCount } from "./site.js";
import { openSocket } from "./socket.js";

// Nothing announces who comes and goes.
const PRESENCE_MS = 30000;

const refresh = refresher(() => location.href);
const refreshIfSeen = () => document.hidden || refresh();
const rereadChat = () => document.dispatchEvent(new Event("chat-changed"));

// Beside the lobby's main column there is room for what a phone keeps folded.
const columns = getComputedStyle(document.querySelector(".lobby"));
if (columns.gridTemplateColumns.includes(" "))
	for (const fold of document.querySelectorAll(".club-folds details"))
		fold.open = true;

openSocket({
	path: "/ws/lobby/?chat=club",
	onMessage({ type }) {
		if (type === "chat") rereadChat();
		if (type !== "changed") return;
		if (document.hidden) refreshTurnCount();
		else refresh();
	},
	onState(state) {
		if (state === "refused") return location.reload();
		showConnection(state);
		// Changes made while there was no socket were announced to nobody.
		if (state !== "open") return;
		refreshIfSeen();
		rereadChat();
	},
});

setInterval(refreshIfSeen, PRESENCE_MS);
document.addEventListener("visibilitychange", refreshIfSeen);
