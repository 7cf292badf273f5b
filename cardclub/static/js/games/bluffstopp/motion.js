// Cards on their way, and the sounds that go with them.

import { cardName } from "../../cards.js";
import { format, gettext } from "../../i18n.js";
import { travel, turnOver } from "../../tables/travel.js";
import { bySuit } from "./hand.js";
import { describe } from "./words.js";

const DEALING_MS = 32;
const DRAWING_MS = 140;
const VERDICT_MS = 650;

/** Where a seat's card lies, or would lie. */
function placeOf({ match, seats, hand }, seat, card) {
	if (seat !== match.anchor) return seats.cardsOf(seat);
	return (card && hand.cardOf(card)) ?? hand.cards().at(-1) ?? hand.element;
}

function sweep({ match, centre }) {
	if (match.view.winning_card) {
		const [card, verdict] = centre.pile.children;
		turnOver(card, { duration: 420 });
		turnOver(verdict, { delay: 380 });
		return;
	}
	for (const delay of [0, 70])
		travel(null, centre.pile, centre.discards, { delay });
}

function deal(scene, { known }) {
	const { table, match, centre, hand } = scene;
	const seats = match.view.seats.flatMap((seat, at) =>
		seat.in_play ? at : [],
	);
	let delay = scene.delay;
	const { hand_size: size, head_start: fewer } = match.options;
	for (let round = 0; round < size; round += 1)
		for (const seat of seats) {
			if (round >= size - (fewer?.[seat] ?? 0)) continue;
			const near = seat === match.anchor;
			const to = near ? hand.cards()[round] : placeOf(scene, seat);
			travel(null, centre.talon, to, { delay, duration: 320, reveal: near });
			delay += DEALING_MS;
		}
	table.sound("deal");
	if (!known?.[match.you]) return;
	const cards = bySuit(known[match.you]).map(cardName).join(", ");
	table.announce(format(gettext("Your hand: %(cards)s."), { cards }));
}

function lay(scene, { seat, known }) {
	const { table, centre, before } = scene;
	const from = before.get(known?.[seat]?.[0]) ?? placeOf(scene, seat);
	const duration = 300;
	travel(null, from, centre.pile, { duration });
	turnOver(centre.pile.querySelector(".bluff-said"), { delay: duration - 60 });
	table.sound("card");
}

function challenge(scene, { seat, layer, loser }) {
	const { table, match, centre } = scene;
	const [card, verdict] = centre.pile.children;
	turnOver(card, { duration: 420 });
	turnOver(verdict, { delay: 380 });
	scene.delay = VERDICT_MS;
	if (![seat, layer].includes(match.you)) table.sound("alert");
	else table.sound(loser === match.you ? "bad" : "good");
}

function draw(scene, { seat, count, known }) {
	for (let index = 0; index < count; index += 1) {
		const card = seat === scene.match.anchor ? known?.[seat]?.[index] : null;
		travel(card ?? null, scene.centre.talon, placeOf(scene, seat, card), {
			delay: scene.delay,
			reveal: Boolean(card),
		});
		scene.delay += DRAWING_MS;
	}
}

function newTalon(scene) {
	for (let index = 0; index < 4; index += 1) {
		const { centre, delay } = scene;
		travel(null, centre.discards, centre.talon, { delay });
		scene.delay += 70;
	}
	scene.delay += 300;
}

function dealOver({ table, match }, { winner }) {
	if (match.wait) table.sound(winner === match.you ? "good" : "alert");
}

const SHOWS = {
	deal,
	lay,
	challenge,
	draw,
	new_talon: newTalon,
	round_over: sweep,
	deal_over: dealOver,
	pass: ({ table }) => table.sound("tick"),
	queue_dropped: ({ table }, event) => table.say(describe(event).text),
};

export function showEvents(table, match, events, parts) {
	const scene = { table, match, delay: 0, ...parts };
	for (const event of events) SHOWS[event.code]?.(scene, event);
}
