// Single keys for the buttons and the claim. Tab, the arrows and Enter do everything too.

import { rankText } from "../../cards.js";
import { SUITS } from "./hand.js";

const BUTTONS = { C: "challenge", G: "allow", P: "pass", L: "lay" };

/** The letters on the court cards differ by language, and go before the English ones. */
const rankFor = (key) =>
	[..."JQKA"].find((rank) => rankText(rank) === key) ??
	("01".includes(key) ? "T" : key);

export function listenForKeys(table, choice, actions) {
	table.onKey((event) => {
		const key = event.key.toUpperCase();
		if (event.repeat) return false;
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
		return key.length === 1 && choice.say({ rank: rankFor(key) });
	});
}
