// Keeps each element that has `data-live` and an id current, from its socket or by fetching.

import { setTurnCount } from "./site.js";
import { keepingFieldInView } from "./typing.js";
import { leaveIfAnothers } from "./who.js";

// A busy club changes many times a second, and a list that never rests cannot be read.
const LEAST_GAP_MS = 700;
const RETRY_MS = 5000;
const LONGEST_ANSWER_MS = 30000;

/** What the club last sent for each region: the page itself changes as people use it. */
const sent = new Map(
	Array.from(document.querySelectorAll("[data-live]"), (region) => [
		region.id,
		markup(region),
	]),
);

/** The regions that a socket keeps current, each with what waits to be drawn.
 * @type {Map<string, Element | null>}
 */
const pushed = new Map();

// A press on a button that is replaced before its release is no click.
let released = Promise.resolve();
addEventListener("pointerdown", () => {
	released = new Promise((resolve) => {
		for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
			addEventListener(type, () => setTimeout(resolve, 50), { once: true });
		}
	});
});

// The page stands still while a form is on its way, so that a second tap sends the same form.
let stillUntil = 0;
addEventListener("submit", ({ target, defaultPrevented }) => {
	if (!defaultPrevented && target.method === "post")
		stillUntil = Date.now() + LONGEST_ANSWER_MS;
});
addEventListener("pageshow", () => {
	stillUntil = 0;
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

/**
 * Redraws the regions of a socket's "regions" message: games/live/feeds.py.
 * @param {{ html: string }} message
 */
export async function showPushed({ html }) {
	const token = /** @type {HTMLInputElement} */ (
		document.querySelector("footer [name=csrfmiddlewaretoken]")
	);
	const page = parse(html);
	for (const field of page.querySelectorAll("[name=csrfmiddlewaretoken]"))
		field.setAttribute("value", token.value);
	for (const fresh of page.querySelectorAll("[data-live]"))
		pushed.set(fresh.id, fresh);
	await drawPushed();
}

let drawAgain = 0;

async function drawPushed() {
	await released;
	if (leaveIfAnothers()) return;
	clearTimeout(drawAgain);
	if (Date.now() < stillUntil) {
		drawAgain = setTimeout(drawPushed, LEAST_GAP_MS);
		return;
	}
	for (const [id, fresh] of pushed)
		if (fresh && show(fresh)) pushed.set(id, null);
	if ([...pushed.values()].some(Boolean))
		drawAgain = setTimeout(drawPushed, LEAST_GAP_MS);
}

/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** @param {string} address */
async function refresh(address) {
	const response = await fetch(address, { headers: { "X-Live-Regions": "1" } });
	if (!response.ok) return response.status < 500;
	const page = parse(await response.text());
	await released;
	if (leaveIfAnothers()) return true;
	if (Date.now() < stillUntil) return false;
	const count = page.querySelector("[data-turn-count]");
	if (count) setTurnCount(Number(count.getAttribute("data-turn-count")));
	// An answer can be older than what was pushed while it was on its way.
	return [...page.querySelectorAll("[data-live]")]
		.filter((fresh) => !pushed.has(fresh.id))
		.map(show)
		.every(Boolean);
}

/** False if the region must wait. @param {Element} fresh */
function show(fresh) {
	const region = document.getElementById(fresh.id);
	if (!region || sent.get(fresh.id) === markup(fresh)) return true;
	if (hasOpenList(region)) return false;
	sent.set(fresh.id, markup(fresh));
	keepingFieldInView(() => redraw(region, fresh));
	return true;
}

/** A redraw would shut the list under the finger. @param {Element} region */
function hasOpenList(region) {
	const open = CSS.supports("selector(:open)") ? ":open" : ":focus";
	return region.querySelector(`select${open}`) !== null;
}

/** What takes the place of a control after a redraw.
 * @param {Element} control
 * @param {Element} region
 */
function successorOf(control, region) {
	if (control.id) return document.getElementById(control.id);
	const purpose = (/** @type {Element} */ each) =>
		["href", "name", "value"].map((name) => each.getAttribute(name)).join();
	const alike = [...region.querySelectorAll(control.localName)].filter(
		(each) => purpose(each) === purpose(control),
	);
	return alike.length === 1 ? alike[0] : null;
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
	const folds = [...region.querySelectorAll("details > summary[id]")];
	region.hidden = fresh.hidden;
	region.replaceChildren(...fresh.childNodes);
	for (const { id, value, checked } of chosen) {
		Object.assign(
			document.getElementById(id) ?? {},
			checked ? { checked } : { value },
		);
	}
	for (const { id, parentElement } of folds) {
		const fold = document.getElementById(id)?.parentElement;
		fold?.toggleAttribute("open", parentElement.open);
	}
	if (!focused) return;
	region.tabIndex = -1;
	const nearest = region.hidden ? document.getElementById("main") : region;
	(successorOf(focused, region) ?? nearest).focus({ preventScroll: true });
}
