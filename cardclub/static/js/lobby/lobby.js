import "../tables/entropy.js";
import { refresher, showConnection, showPushed } from "../live-regions.js";
import { takeOwnNews } from "../site.js";
import { openSocket } from "../socket.js";
import { takeLines } from "./room-chat.js";

// Only the member's own part is fetched. The socket brings the rest.
const refresh = refresher(() => location.href);
const refreshIfSeen = () => document.hidden || refresh();
const page = new URLSearchParams(location.search).get("page") || "1";

// Beside the lobby's main column there is room for what a phone keeps folded.
const columns = getComputedStyle(document.querySelector(".lobby"));
if (columns.gridTemplateColumns.includes(" "))
	for (const fold of document.querySelectorAll(
		".club-folds details:not(.promise), #chat-fold, #together",
	))
		fold.open = true;

// The browser's share in the shuffle is kept under the seal of the table that the tap leads to.
document
	.getElementById("together-form")
	.addEventListener("submit", ({ target, submitter }) => {
		const { commitment, own, pace } = target.elements;
		const ofNewTable = document.querySelector(
			"#next-shuffle [name=commitment]",
		).value;
		commitment.value =
			(!own?.checked && submitter?.getAttribute(`data-seal-${pace.value}`)) ||
			ofNewTable;
	});

openSocket({
	path: `/ws/lobby/?${new URLSearchParams({ page, lines: "club" })}`,
	onMessage(message) {
		if (message.type === "regions") showPushed(message);
		if (message.type === "lines") takeLines(message.chat);
		if (message.type !== "own") return;
		takeOwnNews(message);
		if (message.stamp !== document.getElementById("own-stamp").textContent)
			refreshIfSeen();
	},
	onState(state) {
		if (state === "refused") return location.reload();
		showConnection(state);
		if (state !== "lost") return;
		takeOwnNews(null);
		takeLines(null);
	},
});

document.addEventListener("visibilitychange", refreshIfSeen);
