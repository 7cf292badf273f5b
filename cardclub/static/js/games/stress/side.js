// One seat's side of the table: its plate, its draw pile and its four work cards.

import { cardElement, cardName } from "../../cards.js";
import { format, gettext, ngettext } from "../../i18n.js";
import { el, enable, setText } from "../../tables/elements.js";
import { showCards } from "../../tables/hand.js";
import { seatPlate } from "../../tables/seats.js";
import { UNSEEN } from "./prediction.js";

const IN_PLACE = [0, 1, 2, 3];
const CARDS_EACH = 26;

/** A face-down pile with its size. */
export function facedownPile(label) {
	const spot = el("div", "stress-spot", cardElement(null));
	const count = el("b");
	spot.setAttribute("aria-hidden", "true");
	const element = el(
		"div",
		"stress-stack",
		spot,
		el("p", "", count, " ", label),
	);
	function draw(size) {
		setText(count, size);
		spot.dataset.size = Math.min(size, 2);
	}
	return { element, spot, draw };
}

export function keyCap(key) {
	const cap = el("kbd", "", key);
	cap.setAttribute("aria-hidden", "true");
	return cap;
}

/** The slots stay while their cards change, so that focus and fingers keep their places. */
function workSlot(playable, index, hasKey) {
	const face = el("span", "stress-face");
	if (!playable) return el("div", "stress-slot", face);
	const slot = el("button", "stress-slot card-button", face);
	slot.type = "button";
	if (!hasKey) return slot;
	slot.append(keyCap(index + 1));
	slot.setAttribute("aria-keyshortcuts", index + 1);
	return slot;
}

function drawSlot(slot, card, race) {
	const known = card && card !== UNSEEN;
	slot.dataset.code = known ? card : "";
	showCards(slot.firstChild, card ? [known ? card : null] : []);
	if (!slot.matches("button")) return;
	slot.setAttribute("aria-label", known ? cardName(card) : gettext("No card"));
	slot.setAttribute("aria-pressed", Boolean(known) && card === race.picked);
	enable(slot, Boolean(known) && race.open);
}

export function tableSide(table, side, sorting) {
	const playable =
		side === "near" ? table.match.you !== null : Boolean(table.partner);
	const plates = [0, 1].map((seat) => seatPlate(table, seat));
	const chair = el("div", "stress-chair");
	const stack = facedownPile(gettext("Draw pile"));
	const shelf = el("div", "stress-shelf", stack.element, chair);
	const slots = IN_PLACE.map((index) =>
		workSlot(playable, index, side === "near"),
	);
	const row = el("div", "stress-work", ...slots);
	row.setAttribute("role", "group");
	const element = el("div", `stress-side ${side}`, shelf, row);
	let places = IN_PLACE;

	function drawPlate(match, seat, { work, draw, ready }) {
		const plate = plates[seat];
		const count = draw + work.filter(Boolean).length;
		const getting = match.wait?.kind === "ready";
		if (chair.firstChild !== plate.element)
			chair.replaceChildren(plate.element);
		plate.update(match, { note: getting && ready ? gettext("Ready") : "" });
		const left = ngettext("%(count)s card left", "%(count)s cards left", count);
		setText(plate.detail, format(left, { count }));
		const given = match.options.head_start ?? [0, 0];
		const dealt = CARDS_EACH - given[seat] + given[1 - seat];
		chair.style.setProperty("--done", 1 - count / dealt);
	}

	function draw(match, seat, race) {
		const own = race.view.seats[seat];
		const busy = Boolean(race.picked) || own.work.includes(UNSEEN);
		if (side === "near") places = sorting.order(own.work, busy);
		drawPlate(match, seat, own);
		stack.draw(own.draw);
		row.setAttribute(
			"aria-label",
			format(gettext("Work cards: %(name)s"), { name: table.name(seat) }),
		);
		slots.forEach((slot, index) => {
			drawSlot(slot, own.work[places[index]], race);
		});
	}

	return {
		element,
		shelf,
		slots,
		draw,
		sorting,
		drawPile: stack.spot,
		slotAt: (place) => slots[places.indexOf(place)],
		slotOf: (card) => slots.find((slot) => slot.dataset.code === card),
	};
}
