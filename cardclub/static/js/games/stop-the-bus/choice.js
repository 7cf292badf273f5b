// Choosing a move: one card of yours, one from the middle, then a button.

import { cardText } from "../../cards.js";
import { format, gettext } from "../../i18n.js";
import {
	button,
	el,
	enable,
	icon,
	pictured,
	setText,
} from "../../tables/elements.js";
import { cardButtons, showCards } from "../../tables/hand.js";
import { keyOf } from "../../tables/letters.js";

const NOTHING = { give: null, take: null, all: false };

function cardRow(className, label) {
	const row = el("div", className);
	row.setAttribute("role", "group");
	row.setAttribute("aria-label", label);
	return row;
}

function question(move) {
	if (move === "stop") return gettext("Stop the bus without swapping?");
	if (move === "stand") return gettext("Keep your hand?");
	if (move === "swap all")
		return gettext("Swap your whole hand for the middle?");
	if (move === "swap all stop")
		return gettext("Swap your whole hand for the middle, and stop the bus?");
	const [, give, take, stop] = move.split(" ");
	const words = stop
		? gettext("Swap your %(give)s for the %(take)s, and stop the bus?")
		: gettext("Swap your %(give)s for the %(take)s?");
	return format(words, { give: cardText(give), take: cardText(take) });
}

function promptFor(table, { give, take, all }) {
	const { view, you, wait } = table.match;
	if (!wait) return "";
	if (view.turn !== you) {
		const out = you !== null && !view.seats[you].in_play;
		const words = out
			? gettext("You are out. %(name)s to play.")
			: gettext("%(name)s to play.");
		return format(words, { name: table.name(view.turn) });
	}
	if (all) return question("swap all");
	if (give && take) return question(`swap ${give} ${take}`);
	if (give) return gettext("Now pick a card from the middle.");
	if (take) return gettext("Now pick a card of yours.");
	return view.stopper === null
		? gettext("Your turn: pick two cards to swap.")
		: gettext("Your last turn: pick two cards to swap.");
}

export function mountChoice(table) {
	const hand = cardRow("bus-hand", gettext("Your hand"));
	const middle = cardRow("bus-middle", gettext("The middle"));
	const prompt = el("p", "bus-prompt");
	const otherWords = el("span");
	const [bus, keep] = ["bus", "thumb"].map(icon);
	const swap = button(pictured("swap", gettext("Swap")), "button", () =>
		play(swapMove()),
	);
	const other = button([bus, keep, otherWords], "button", () =>
		play(otherMove()),
	);
	const all = button(
		pictured("three", gettext("All three")),
		"button",
		pickAll,
	);
	const actions = el("div", "bus-actions", swap, other);
	if (table.match.options.swap_all) actions.prepend(all);
	const picked = { ...NOTHING };
	let turn = "";

	const isLegal = (move) => table.match.legal.includes(move);
	const isMyTurn = () =>
		table.match.legal.some((move) => move.startsWith("swap"));
	const swapMove = () =>
		picked.all ? "swap all" : `swap ${picked.give} ${picked.take}`;

	function otherMove() {
		if (isLegal("stand")) return "stand";
		const untouched = !picked.give && !picked.take && !picked.all;
		return untouched && isLegal("stop") ? "stop" : `${swapMove()} stop`;
	}

	const play = (move) => table.play(move, question(move));

	function pick(which, code) {
		picked[which] = picked[which] === code ? null : code;
		picked.all = false;
		draw(table.match);
	}

	function pickAll() {
		Object.assign(picked, NOTHING, { all: !picked.all });
		draw(table.match);
	}

	function drawRow(row, codes, which) {
		for (const card of cardButtons(row, codes, (code) => pick(which, code))) {
			const pressed = picked.all || card.dataset.code === picked[which];
			card.setAttribute("aria-pressed", pressed);
			enable(card, isMyTurn());
		}
	}

	function draw(match) {
		const { view, anchor, wait } = match;
		const thisTurn = `${isMyTurn()} ${wait?.since}`;
		if (turn !== thisTurn) Object.assign(picked, NOTHING);
		turn = thisTurn;
		const seat = view.seats[anchor];
		const held = seat.in_play ? (seat.hand ?? [null, null, null]) : [];
		const playing = match.legal.length > 0;
		const mine = anchor === match.you;
		hand.ariaLabel = mine ? gettext("Your hand") : table.name(anchor);
		if (playing) {
			drawRow(hand, held, "give");
			drawRow(middle, view.middle, "take");
		} else {
			showCards(hand, held);
			showCards(middle, view.middle);
		}
		setText(prompt, promptFor(table, picked));
		prompt.classList.toggle("yours", isMyTurn());
		actions.hidden = !playing;
		enable(all, isLegal("swap all"));
		all.setAttribute("aria-pressed", picked.all);
		enable(swap, isLegal(swapMove()));
		swap.classList.toggle("gold", isLegal(swapMove()));
		enable(other, isLegal(otherMove()));
		const labels = { stand: gettext("Stand"), stop: gettext("Stop the bus") };
		setText(otherWords, labels[otherMove()] ?? gettext("Swap and stop"));
		bus.toggleAttribute("hidden", otherMove() === "stand");
		keep.toggleAttribute("hidden", otherMove() !== "stand");
	}

	function hint(move) {
		const [verb, give = null, take = null] = move.split(" ");
		const stop = move.endsWith("stop");
		Object.assign(
			picked,
			NOTHING,
			give === "all" ? { all: true } : { give, take },
		);
		draw(table.match);
		(verb === "swap" && !stop ? swap : other).classList.add("hinted");
	}

	table.onKey(({ key, code, repeat }) => {
		if (!isMyTurn() || repeat || hand.closest("[inert]")) return false;
		// By its place on the keyboard, as a French one needs Shift for a digit.
		const digit = /^(?:Digit|Numpad)([1-6])$/.exec(code)?.[1];
		const target = digit
			? [...hand.children, ...middle.children][digit - 1]
			: { S: swap, B: other, A: all }[keyOf({ key, code })];
		target?.focus();
		target?.click();
		return Boolean(target);
	});
	if (table.match.you !== null) {
		const keys = gettext(
			"Keys: 1 to 3 pick your cards, 4 to 6 the middle. S swaps, B stops the bus.",
		);
		const more = table.match.options.swap_all
			? ` ${gettext("A picks all three.")}`
			: "";
		table.settings.append(el("p", "help keyboard-help", keys + more));
	}

	return { hand, middle, prompt, actions, draw, hint };
}
