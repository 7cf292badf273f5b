// Taps and drags. Pointer events, because a second thumb makes no click while the first is down.

import { DOUBLE_TAP_MS } from "../../tables/double-taps.js";

const DRAG_FROM_PX = 10;
/** How far up a card must have been carried, as a share of its height, to count as thrown. */
const THROWN = 0.6;

const middleOf = (box) => box.left + box.width / 2;

/** The pile that a card at `box` is meant for, if it has left its place at `home`. */
function pileFor(box, home, piles, isTurned) {
	const boxes = piles.map((pile) => pile.getBoundingClientRect());
	const carried = isTurned ? box.top - home.top : home.top - box.top;
	const isBeyond = isTurned
		? box.top > boxes[0].bottom
		: box.bottom < boxes[0].top;
	if (carried <= home.height * THROWN || isBeyond) return null;
	const [left, right] = boxes.map((pile) =>
		Math.abs(middleOf(pile) - middleOf(box)),
	);
	return left <= right ? 0 : 1;
}

/** Keyboards and screen readers click without a pointer having been down. */
function onPlainClick(element, act) {
	let pointedAt = Number.NEGATIVE_INFINITY;
	element.addEventListener("pointerup", (event) => {
		pointedAt = event.timeStamp;
	});
	element.addEventListener("click", (event) => {
		if (!event.detail || event.timeStamp - pointedAt > 500) act();
	});
}

export function playPicked(race, near, pile) {
	const from = near.slotOf(race.picked)?.firstChild.getBoundingClientRect();
	return race.play(pile, from);
}

function follow(slot, down, { race, near, piles, isTurned }) {
	const face = slot.firstChild;
	const card = slot.dataset.code;
	const home = slot.getBoundingClientRect();
	const isSecondTap =
		down.timeStamp - (slot.tappedAt ?? -Infinity) < DOUBLE_TAP_MS;
	const putsBack = race.picked === card && !isSecondTap;
	slot.tappedAt = down.timeStamp;
	const listening = new AbortController();
	let dragging = false;
	const target = () =>
		pileFor(face.getBoundingClientRect(), home, piles, isTurned);

	function markTarget(index) {
		for (const pile of piles)
			pile.classList.toggle("target", pile === piles[index]);
	}

	function move({ clientX, clientY }) {
		const [x, y] = [clientX - down.clientX, clientY - down.clientY];
		dragging ||= Math.hypot(x, y) > DRAG_FROM_PX;
		if (!dragging) return;
		slot.classList.add("dragged");
		face.style.translate = isTurned ? `${-x}px ${-y}px` : `${x}px ${y}px`;
		markTarget(target());
	}

	function release({ type }) {
		const pile = dragging && type === "pointerup" ? target() : null;
		const held = slot.dataset.code === card && race.picked === card;
		const played = held && pile !== null && playPicked(race, near, pile);
		listening.abort();
		markTarget(null);
		// A card that was not played glides home; after one that was, its refill must not.
		slot.classList.toggle("dragged", played);
		face.style.translate = "";
		face.getBoundingClientRect();
		slot.classList.remove("dragged");
		if (held && putsBack && !dragging) race.pick(null);
	}

	const handlers = {
		pointermove: move,
		pointerup: release,
		pointercancel: release,
	};
	for (const [type, handle] of Object.entries(handlers))
		slot.addEventListener(
			type,
			(event) => event.pointerId === down.pointerId && handle(event),
			{ signal: listening.signal },
		);
	slot.setPointerCapture(down.pointerId);
	race.pick(card);
}

/** Of two at one tablet, a tap is from the nearer one, unless only the other's card fits. */
function whoTapped(players, pile, index, clientY) {
	const { top, height } = pile.getBoundingClientRect();
	const byNearness =
		clientY < top + height / 2 ? [...players].reverse() : players;
	return byNearness.find(({ race }) => race.wouldFit(index)) ?? byNearness[0];
}

function listenToSide(race, near, piles, isTurned) {
	for (const slot of near.slots) {
		slot.addEventListener("pointerdown", (event) => {
			if (event.button === 0 && race.open && slot.dataset.code)
				follow(slot, event, { race, near, piles, isTurned });
		});
		onPlainClick(slot, () => {
			const card = slot.dataset.code;
			race.pick(card && card !== race.picked ? card : null);
		});
	}
}

/** `players` has the near player's `race` and `side`, and then their partner's, if any. */
export function listenForPointers(players, { piles }) {
	for (const [across, { race, side }] of players.entries())
		listenToSide(race, side, piles, Boolean(across));
	piles.forEach((pile, index) => {
		const play = ({ race, side }) => playPicked(race, side, index);
		pile.addEventListener("pointerup", ({ button, clientY }) => {
			if (button === 0) play(whoTapped(players, pile, index, clientY));
		});
		onPlainClick(pile, () => players.some(play));
	});
}
