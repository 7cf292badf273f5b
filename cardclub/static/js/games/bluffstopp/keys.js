// Single keys for the buttons and the claim. Tab, the arrows and Enter do everything too.

import { rankText } from "../../cards.js";
import { gettext } from "../../i18n.js";
import { el } from "../../tables/elements.js";
import { keyOf } from "../../tables/letters.js";
import { SUITS } from "./hand.js";

const BUTTONS = { C: "challenge", G: "allow", P: "pass", L: "lay" };

function rankFor(key, code) {
	// By its place on the keyboard, as a French one needs Shift for a digit.
	const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
	if (digit) return digit < 2 ? "T" : digit;
	// The letters on the court cards differ by language, and go before the English ones.
	return [..."JQKA"].find((rank) => rankText(rank) === key) ?? key;
}

export function listenForKeys(table, choice, actions) {
	if (table.match.you === null) return;
	const help = gettext(
		"Keys: L lays, P passes, C challenges, G lets it go. With a card picked, type the rank that you say; S changes the suit.",
	);
	table.settings.append(el("p", "help keyboard-help", help));
	table.onKey((event) => {
		const key = keyOf(event);
		if (event.repeat || actions.element.hidden) return false;
		if (BUTTONS[key]) {
			actions.buttons[BUTTONS[key]].click();
			return true;
		}
		if (!choice.card) return false;
		if (key === "ESCAPE") {
			choice.clear();
			return true;
		}
		if (key === "S") {
			const next = (SUITS.indexOf(choice.suit) + 1) % SUITS.length;
			return choice.say({ suit: SUITS[next] });
		}
		return key.length === 1 && choice.say({ rank: rankFor(key, event.code) });
	});
}
