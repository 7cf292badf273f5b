// What every page does: the turn count, dismissing messages, guarding forms, and starting scripts.

const TURN_COUNT_MS = 30000;
const DOUBLE_CLICK_MS = 1000;

const turnLink = document.querySelector(".turn-link");

/** Show how many matches wait for this member, in the header and the tab's title. */
export function setTurnCount(count) {
	if (!turnLink) return;
	turnLink.hidden = count === 0;
	turnLink.querySelector(".count").textContent = count;
	const title = document.title.replace(/^\(\d+\) /, "");
	document.title = count ? `(${count}) ${title}` : title;
}

let asked = 0;

export async function refreshTurnCount() {
	if (!turnLink) return;
	const question = ++asked;
	try {
		const response = await fetch("/api/v1/me");
		if (response.status === 401) return clearInterval(polling);
		const { turns } = await response.json();
		if (question === asked) setTurnCount(turns.length);
	} catch {
		// The club is out of reach: the count stands until the next try.
	}
}

const polling = setInterval(refreshTurnCount, TURN_COUNT_MS);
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

const sentAt = new WeakMap();

document.body.addEventListener("submit", (event) => {
	const form = event.target;
	const question = form.dataset.confirm;
	const again = event.timeStamp - sentAt.get(form) < DOUBLE_CLICK_MS;
	if (again || (question && !confirm(question))) event.preventDefault();
	else if (form.method === "post" && !event.defaultPrevented)
		sentAt.set(form, event.timeStamp);
});

// A script does nothing on import. The element that names it is what starts it.
for (const element of document.querySelectorAll("[data-script]:not(#table)"))
	import(element.dataset.script).then(({ start }) => start(element));
