// Fetches the review's lessons again until the worker has finished them.

const PAUSE_MS = 700;

/** @param {HTMLElement} section */
export async function start(section) {
	const { address = "", ready = "" } = section.dataset;
	const status = () =>
		section.querySelector("[data-status]")?.getAttribute("data-status");
	if (status() !== "working") return;
	while (status() === "working") {
		await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
		if (document.hidden) continue;
		try {
			const response = await fetch(address);
			// Signed out, or the match is gone: the whole page says which.
			if (response.redirected || response.status === 404)
				return location.reload();
			const page = new DOMParser().parseFromString(
				await response.text(),
				"text/html",
			);
			const fresh = page.querySelector("[data-status]");
			if (fresh) section.querySelector("[data-status]")?.replaceWith(fresh);
		} catch {
			// The club is out of reach: the progress stands until the next try.
		}
	}
	if (status() === "done")
		section.querySelector("[role=status]")?.append(ready);
}
