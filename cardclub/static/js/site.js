// What every page does: the turn count, dismissing messages, confirming forms, and starting scripts.

const TURN_COUNT_MS = 30000;

const turnLink = document.querySelector(".turn-link");

/** Show how many matches wait for this member, in the header and the tab's title. */
export function setTurnCount(count) {
	if (!turnLink) return;
	turnLink.hidden = count === 0;
	turnLink.querySelector(".count").textContent = count;
	const title = document.title.replace(/^\(\d+\) /, "");
	document.title = count ? `(${count}) ${title}` : title;
}

// At a table the count leads on from that table, unless it may be the only one that waits.
turnLink?.addEventListener("click", () => {
	const { here } = turnLink.dataset;
	const several = Number(turnLink.querySelector(".count").textContent) > 1;
	turnLink.search = here && several ? `?after=${here}` : "";
});

let asked = 0;
let pushed = null;

/** Takes what a page's socket says of its member, or null while it is lost. */
export function takeOwnNews(news) {
	pushed = news;
	if (!news) return;
	asked++;
	setTurnCount(news.turns);
	document.dispatchEvent(new Event("own-news"));
}

/** Whether the page hears of changes to its member's tables, and so need not ask. */
export const hearsOwnNews = () => pushed !== null;

async function attend(evenings) {
	if (evenings.length)
		await (await import("./tournaments/attend.js")).attend(evenings);
}

export async function refreshTurnCount() {
	if (!turnLink) return;
	const question = ++asked;
	try {
		const response = await fetch("/api/v1/me");
		if (response.status === 401) return clearInterval(polling);
		const { turns, evenings } = await response.json();
		if (question === asked) setTurnCount(turns.length);
		await attend(evenings);
	} catch {
		// The club is out of reach: the count stands until the next try.
	}
}

const polling = setInterval(() => {
	// A socket knows nothing of the other people on a shared device.
	if (!pushed || "shared" in document.body.dataset) refreshTurnCount();
	else attend(pushed.evenings).catch(() => {});
}, TURN_COUNT_MS);
document.addEventListener(
	"visibilitychange",
	() => document.hidden || refreshTurnCount(),
);
addEventListener(
	"pageshow",
	({ persisted }) => persisted && refreshTurnCount(),
);

document.body.addEventListener("click", ({ target }) => {
	target.closest("[data-dismiss]")?.closest(".message").remove();
});

document.body.addEventListener("submit", (event) => {
	const question = event.target.dataset.confirm;
	if (question && !confirm(question)) event.preventDefault();
});

// A script does nothing on import. The element that names it is what starts it.
for (const element of document.querySelectorAll("[data-script]:not(#table)"))
	import(element.dataset.script).then(({ start }) => start(element));
