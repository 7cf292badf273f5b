// One key for each work card and each pile, by their place on the keyboard whatever its layout.

import { cardName } from "../../cards.js";
import { gettext } from "../../i18n.js";
import { el } from "../../tables/elements.js";
import { playPicked } from "./pointers.js";

const CARDS = [
	["Digit1", "Numpad1", "KeyA"],
	["Digit2", "Numpad2", "KeyS"],
	["Digit3", "Numpad3", "KeyD"],
	["Digit4", "Numpad4", "KeyF"],
];
const PILES = [
	["ArrowLeft", "KeyJ"],
	["ArrowRight", "KeyK"],
];

function readOut(table, near, centre) {
	const labels = [...centre.piles, ...near.slots].map((element) =>
		element.getAttribute("aria-label"),
	);
	table.announce(labels.join(". "));
}

export function listenForKeys(table, race, near, centre) {
	if (table.match.you === null) return;
	const help = gettext(
		"Keys: 1 to 4 pick a card, and the left or right arrow plays it. R says that you are ready, and after that reads out the table.",
	);
	table.settings.append(el("p", "help keyboard-help", help));
	table.onKey(({ code, repeat }) => {
		if (!table.match.wait) return false;
		const slot = near.slots[CARDS.findIndex((keys) => keys.includes(code))];
		const pile = PILES.findIndex((keys) => keys.includes(code));
		if (repeat) return Boolean(slot) || pile >= 0;
		if (slot) {
			race.pick(slot.dataset.code || null);
			if (race.picked) table.announce(cardName(race.picked));
		} else if (pile >= 0) playPicked(race, near, pile);
		else if (code === "KeyR" && !centre.ready.hidden) centre.ready.click();
		else if (code === "KeyR") readOut(table, near, centre);
		else if (code === "Escape" && race.picked) race.pick(null);
		else return false;
		return true;
	});
}
