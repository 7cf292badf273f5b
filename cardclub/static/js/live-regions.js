// Keeps each element that has `data-live` and an id current, by fetching the page's content again.

import { setTurnCount } from "./site.js";

// A busy club changes many times a second, and a list that never rests cannot be read.
const LEAST_GAP_MS = 700;
const RETRY_MS = 5000;

/** What the club last sent for each region: the page itself changes as people use it. */
const sent = new Map(
	Array.from(document.querySelectorAll("[data-live]"), (region) => [
		region.id,
		markup(region),
	]),
);

// A press on a button that is replaced before its release is no click.
let released = Promise.resolve();
addEventListener("pointerdown", () => {
	released = new Promise((resolve) => {
		for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
			addEventListener(type, () => setTimeout(resolve, 50), { once: true });
		}
	});
});

/** A function that asks for a refresh. Calls made during one lead to a single further one. */
export function refresher(address, gap = LEAST_GAP_MS) {
	let wanted = false;
	let busy = false;
	return async () => {
		wanted = true;
		if (busy) return;
		busy = true;
		while (wanted) {
			wanted = false;
			const done = await refresh(address()).catch(() => false);
			wanted ||= !done;
			await new Promise((resolve) =>
				setTimeout(resolve, done ? gap : RETRY_MS),
			);
		}
		busy = false;
	};
}

export function showConnection(state) {
	document.getElementById("offline").hidden = state !== "lost";
}

async function refresh(address) {
	const response = await fetch(address, { headers: { "X-Live-Regions": "1" } });
	if (!response.ok) return response.status < 500;
	const page = new DOMParser().parseFromString(
		await response.text(),
		"text/html",
	);
	await released;
	const count = page.querySelector("[data-turn-count]")?.dataset.turnCount;
	if (count) setTurnCount(Number(count));
	for (const fresh of page.querySelectorAll("[data-live]")) {
		const region = document.getElementById(fresh.id);
		if (!region || sent.get(fresh.id) === markup(fresh)) continue;
		sent.set(fresh.id, markup(fresh));
		redraw(region, fresh);
	}
	return true;
}

function markup(region) {
	// The token is masked anew in every response.
	return region.outerHTML.replace(
		/name="csrfmiddlewaretoken" value="\w+"/g,
		"",
	);
}

function redraw(region, fresh) {
	const focused =
		region.contains(document.activeElement) && document.activeElement;
	const chosen = [...region.querySelectorAll("select[id], input[id]:checked")];
	const unfolded = [...region.querySelectorAll("details[open] > summary[id]")];
	region.hidden = fresh.hidden;
	region.replaceChildren(...fresh.childNodes);
	for (const { id, value, checked } of chosen) {
		Object.assign(
			document.getElementById(id) ?? {},
			checked ? { checked } : { value },
		);
	}
	for (const { id } of unfolded) {
		document.getElementById(id)?.parentElement.setAttribute("open", "");
	}
	if (!focused) return;
	region.tabIndex = -1;
	const nearest = region.hidden ? document.getElementById("main") : region;
	(document.getElementById(focused.id) ?? nearest).focus({
		preventScroll: true,
	});
}
