// A shaky finger taps twice. The second tap must not undo the first, or press what it uncovered.

export const DOUBLE_TAP_MS = 600;
const SAME_PLACE_PX = 24;
/** Pressing these again and again is how they are used. */
const REPEATED = "[data-go]";

export function ignoreDoubleTaps() {
	/** @type {PointerEvent | null} */
	let first = null;
	/** @type {PointerEvent | null} */
	let second = null;

	/** @param {PointerEvent} down */
	function noteDown(down) {
		const isSecond =
			first &&
			down.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
			Math.hypot(down.x - first.x, down.y - first.y) < SAME_PLACE_PX;
		second = isSecond ? down : null;
	}

	/** @param {PointerEvent} up */
	function noteUp(up) {
		if (!second) first = up;
	}

	/** @param {MouseEvent} click */
	function judge(click) {
		const target = /** @type {Element} */ (click.target);
		// A click with no count comes from a key.
		if (!second || !click.detail || target.closest(REPEATED)) return;
		const undoes = target.closest(".card-button[aria-pressed=true]");
		// The system knows best what a double click of the mouse is.
		if (second.pointerType === "mouse" && click.detail < 2 && !undoes) return;
		click.preventDefault();
		click.stopPropagation();
	}

	addEventListener("pointerdown", noteDown, true);
	addEventListener("pointerup", noteUp, true);
	addEventListener("click", judge, true);
}
