// Keeps a tournament's page current.

import { showConnection, showPushed } from "../live-regions.js";
import { refreshTurnCount } from "../site.js";
import { asClock, follow, secondsUntil } from "./follow.js";

const TICK_MS = 250;

function tick() {
	for (const timer of document.querySelectorAll("[data-until]")) {
		const until = Date.parse(timer.getAttribute("data-until") ?? "");
		const text = asClock(secondsUntil(until));
		if (timer.textContent !== text) timer.textContent = text;
	}
}

/** Check-in has opened while the page was open. The answer about turns leads to checking in. */
function arrive() {
	const mark = document.querySelector("[data-arriving]");
	if (!mark || document.hidden) return;
	mark.removeAttribute("data-arriving");
	refreshTurnCount();
}

/**
 * @param {HTMLElement} root
 * @param {(news: import("./follow.js").News) => void} onNews
 */
export function keepCurrent(root, onNews) {
	const { id = "", query } = root.dataset;
	follow(id, onNews, { query, onState: showConnection, onRegions: showPushed });
	setInterval(tick, TICK_MS);
	// So that a countdown that has just been redrawn is never seen empty.
	new MutationObserver(() => {
		tick();
		arrive();
	}).observe(root, { childList: true, subtree: true });
	tick();
}

/** A phone that falls asleep during the break would miss the next round. */
export function stayAwake() {
	const ask = () => navigator.wakeLock?.request("screen").catch(() => {});
	document.addEventListener("visibilitychange", () => document.hidden || ask());
	// WebKit grants the first lock only after a tap.
	addEventListener("click", ask, { once: true });
	ask();
}
