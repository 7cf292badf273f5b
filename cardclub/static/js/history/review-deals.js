// Fetches a deal's turns when it is unfolded. A long match has too many cards to send at once.

/** @param {HTMLElement} list */
export function start(list) {
	for (const deal of list.querySelectorAll("details"))
		deal.addEventListener("toggle", () => fill(deal));
}

/** @param {HTMLDetailsElement} deal */
async function fill(deal) {
	const link = deal.querySelector("a[data-turns]");
	if (!deal.open || !(link instanceof HTMLAnchorElement)) return;
	try {
		const text = await (await fetch(link.href)).text();
		const page = new DOMParser().parseFromString(text, "text/html");
		const turns = page.querySelector(`#${deal.id} > .deal-turns`);
		if (turns) link.replaceWith(turns);
	} catch {
		// The link stays, and leads to the same turns.
	}
}
