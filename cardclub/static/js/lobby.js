import "./entropy.js";
import { refresher, showConnection } from "./live-regions.js";
import { refreshTurnCount } from "./site.js";
import { openSocket } from "./socket.js";

// Nothing announces who comes and goes.
const PRESENCE_MS = 30000;

const refresh = refresher(() => location.href);
const refreshIfSeen = () => document.hidden || refresh();

openSocket({
	path: "/ws/lobby/",
	onMessage({ type }) {
		if (type !== "changed") return;
		if (document.hidden) refreshTurnCount();
		else refresh();
	},
	onState(state) {
		if (state === "refused") return location.reload();
		showConnection(state);
		// Changes made while there was no socket were announced to nobody.
		if (state === "open") refreshIfSeen();
	},
});

setInterval(refreshIfSeen, PRESENCE_MS);
document.addEventListener("visibilitychange", refreshIfSeen);
