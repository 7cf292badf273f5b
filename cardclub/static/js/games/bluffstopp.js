// The Bluffstopp table.

import { format, ngettext } from "../i18n.js";
import { el } from "../tables/elements.js";
import { actionBar } from "./bluffstopp/actions.js";
import { tableCentre } from "./bluffstopp/centre.js";
import { Choice } from "./bluffstopp/choice.js";
import { ownHand } from "./bluffstopp/hand.js";
import { listenForKeys } from "./bluffstopp/keys.js";
import { showEvents } from "./bluffstopp/motion.js";
import { claimPicker } from "./bluffstopp/picker.js";
import { promptLine } from "./bluffstopp/prompt.js";
import { seating } from "./bluffstopp/seats.js";
import { isOneDeal, parseLay } from "./bluffstopp/situation.js";
import { standingOrder } from "./bluffstopp/standing-order.js";

export { tips } from "./bluffstopp/tips.js";
export { aloud, describe, gist } from "./bluffstopp/words.js";

export function score(match, seat) {
	const { wins, cards_left: left, in_play: stayed } = match.view.seats[seat];
	const won = ngettext("%(count)s deal won", "%(count)s deals won", wins);
	const held = ngettext("%(count)s card left", "%(count)s cards left", left);
	return [
		!isOneDeal(match) && format(won, { count: wins }),
		stayed && left && format(held, { count: left }),
	]
		.filter(Boolean)
		.join(" · ");
}

export function mount(stage, table) {
	const choice = new Choice(drawChoice);
	const seats = seating(table);
	const centre = tableCentre(table);
	const hand = ownHand(choice);
	const picker = claimPicker(choice);
	const prompt = promptLine(table, choice);
	const actions = actionBar(table, choice);
	const order = standingOrder(table);
	stage.append(
		el(
			"div",
			"bluff",
			el("div", "bluff-cloth", seats.others, centre.element),
			el("div", "bluff-own", seats.own, prompt.element, order.element),
			hand.element,
			picker.element,
			actions.element,
		),
	);
	listenForKeys(table, choice, actions);

	function drawChoice(match = table.match) {
		for (const part of [hand, picker, prompt, actions]) part.draw(match);
	}

	function draw(match, events) {
		const before = hand.boxes();
		choice.follow(match);
		for (const part of [seats, centre, order]) part.draw(match);
		drawChoice(match);
		showEvents(table, match, events, { seats, centre, hand, before });
	}

	function hint(move) {
		const lay = parseLay(move);
		if (lay) choice.pick(lay.card, lay.claim);
		const pointed = lay
			? [hand.cardOf(lay.card), actions.buttons.lay]
			: [actions.buttons[move]];
		for (const element of pointed) element?.classList.add("hinted");
	}

	return { draw, hint };
}
