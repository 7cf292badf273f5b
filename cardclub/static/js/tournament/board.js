// Keeps a tournament's page or its big screen current.

import { refresher, showConnection } from "../live-regions.js";
import { asClock, follow, secondsUntil } from "./follow.js";

const TICK_MS = 250;
const LEAST_GAP_MS = 700;
// Every player's page redraws for the same news, so a large field takes turns.
const MS_FOR_EACH_PLAYER = 60;

/** @param {string} selector */
const all = (selector) =>
	/** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

/** @param {() => void} refresh */
function tick(refresh) {
	for (const timer of all("[data-until]")) {
		const seconds = secondsUntil(Date.parse(timer.dataset.until ?? ""));
		if (timer.textContent !== asClock(seconds))
			timer.textContent = asClock(seconds);
		if (!seconds && "redraw" in timer.dataset) {
			timer.remove();
			setTimeout(refresh, 1000);
		}
	}
	for (const time of all("time[data-local]")) {
		delete time.dataset.local;
		const moment = new Date(time.getAttribute("datetime") ?? "");
		time.textContent = moment.toLocaleString(document.documentElement.lang, {
			weekday: "short",
			day: "numeric",
			month: "short",
			hour: "numeric",
			minute: "2-digit",
		});
	}
}

/**
 * @param {HTMLElement} root
 * @param {(news: import("./follow.js").News) => boolean} [leaves] True if the page is leaving.
 */
export function keepCurrent(root, leaves = () => false) {
	const spread = Number(root.dataset.players ?? 0) * MS_FOR_EACH_PLAYER;
	const refresh = refresher(() => location.pathname, LEAST_GAP_MS + spread);
	// A page that nobody looks at must not check its member in.
	const refreshIfSeen = () => document.hidden || refresh();
	follow(
		root.dataset.id ?? "",
		(news) => leaves(news) || setTimeout(refreshIfSeen, Math.random() * spread),
		showConnection,
	);
	document.addEventListener("visibilitychange", refreshIfSeen);
	setInterval(() => tick(refreshIfSeen), TICK_MS);
	// So that a countdown that has just been redrawn is never seen empty.
	new MutationObserver(() => tick(refreshIfSeen)).observe(root, {
		childList: true,
		subtree: true,
	});
	tick(refreshIfSeen);
}

/** A phone that falls asleep during the break would miss the next round. */
export function stayAwake() {
	const ask = () => navigator.wakeLock?.request("screen").catch(() => {});
	document.addEventListener("visibilitychange", () => document.hidden || ask());
	// WebKit grants the first lock only after a tap.
	addEventListener("click", ask, { once: true });
	ask();
}
