// The form for a tournament: shows only the choices that matter, and keeps the estimate current.

import { refresher } from "../live-regions.js";

// These change no estimate, and stay out of the address that asks for it.
const WORDS = ["name", "description", "call_url"];

/** @param {HTMLFormElement} form */
function tidy(form) {
	/** @param {string} name */
	const field = (name) =>
		/** @type {HTMLInputElement} */ (form.elements.namedItem(name));
	const mixed = field("game").value === "mixed";
	const rounds =
		Number(field("round_count").value) + Number(field("final").checked);
	const games = new Set(mixed ? [] : [field("game").value]);
	const perRound = /** @type {HTMLElement} */ (
		form.querySelector("#round-games")
	);
	perRound.hidden = !mixed;
	perRound.querySelectorAll("select").forEach((select, index) => {
		/** @type {HTMLElement} */ (select.parentElement).hidden = index >= rounds;
		if (mixed && index < rounds) games.add(select.value);
	});

	for (const part of form.querySelectorAll("div"))
		if (part.dataset.only) part.hidden = !games.has(part.dataset.only);

	let [least, most] = [Infinity, 0];
	for (const rules of form.querySelectorAll("details")) {
		const { game, sizes = "" } = rules.dataset;
		if (!game) continue;
		rules.hidden = !games.has(game);
		if (rules.hidden) continue;
		const [from, to] = sizes.split(" ").map(Number);
		[least, most] = [Math.min(least, from), Math.max(most, to)];
	}
	if (!most) return;
	const size = field("table_size");
	for (const option of size.querySelectorAll("option"))
		option.disabled =
			Number(option.value) < least || Number(option.value) > most;
	const wanted = Number(size.dataset.wanted ?? size.value);
	size.dataset.wanted = String(wanted);
	size.value = String(Math.min(most, Math.max(least, wanted)));
}

/** @param {HTMLFormElement} form */
export function start(form) {
	const refresh = refresher(() => {
		const address = new URL(location.href);
		for (const [name, value] of new FormData(form))
			if (name !== "csrfmiddlewaretoken" && !WORDS.includes(name))
				address.searchParams.set(name, String(value));
		return address;
	}, 100);
	form.addEventListener("input", ({ target }) => {
		const { name, value, dataset } = /** @type {HTMLInputElement} */ (target);
		if (WORDS.includes(name)) return;
		if (name === "table_size") dataset.wanted = value;
		tidy(form);
		refresh();
	});
	tidy(form);
}
