// Taps and drags. Pointer events, because a second thumb makes no click while the first is down.

const DRAG_FROM_PX = 10;
/** How far up a card must have been carried, as a share of its height, to count as thrown. */
const THROWN = 0.6;

const middleOf = (box) => box.left + box.width / 2;

/** The pile that a card at `box` is meant for, if it has left its place at `home`. */
function pileFor(box, home, piles) {
	const boxes = piles.map((pile) => pile.getBoundingClientRect());
	const lifted = home.top - box.top > home.height * THROWN;
	if (!lifted || box.bottom < boxes[0].top) return null;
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

function follow(slot, down, { race, near, piles }) {
	const face = slot.firstChild;
	const card = slot.dataset.code;
	const home = slot.getBoundingClientRect();
	const wasPicked = race.picked === card;
	const listening = new AbortController();
	let dragging = false;
	const target = () => pileFor(face.getBoundingClientRect(), home, piles);

	function markTarget(index) {
		for (const pile of piles)
			pile.classList.toggle("target", pile === piles[index]);
	}

	function move({ clientX, clientY }) {
		const [x, y] = [clientX - down.clientX, clientY - down.clientY];
		dragging ||= Math.hypot(x, y) > DRAG_FROM_PX;
		if (!dragging) return;
		slot.classList.add("dragged");
		face.style.translate = `${x}px ${y}px`;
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
		if (held && wasPicked && !dragging) race.pick(null);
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

export function listenForPointers(race, near, { piles }) {
	for (const slot of near.slots) {
		slot.addEventListener("pointerdown", (event) => {
			if (event.button === 0 && race.open && slot.dataset.code)
				follow(slot, event, { race, near, piles });
		});
		onPlainClick(slot, () => {
			const card = slot.dataset.code;
			race.pick(card && card !== race.picked ? card : null);
		});
	}
	piles.forEach((pile, index) => {
		pile.addEventListener("pointerup", (event) => {
			if (event.button === 0) playPicked(race, near, index);
		});
		onPlainClick(pile, () => playPicked(race, near, index));
	});
}
