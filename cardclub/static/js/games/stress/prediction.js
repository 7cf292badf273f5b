// The table as it will be once the plays that are still on their way have landed.

/** A work card's place whose refill the club has not shown yet. */
export const UNSEEN = "unseen";

export const fits = (view, card, on) =>
	view.neighbours[on[0]].includes(card[0]);

/**
 * `plays` are `{ card, on, pile }` in the order sent. Gives the view with them made, and those
 * that made a difference: not one that the view already shows, or whose target is covered.
 */
export function predict(view, seat, plays) {
	const ahead = structuredClone(view);
	const own = ahead.seats[seat];
	const made = plays.filter(({ card, on, pile }) => {
		const place = own.work.indexOf(card);
		const centre = ahead.centre[pile];
		if (place < 0 || centre.top !== on || !fits(view, card, on)) return false;
		own.work[place] = own.draw ? UNSEEN : null;
		own.draw = Math.max(0, own.draw - 1);
		ahead.centre[pile] = { top: card, size: centre.size + 1 };
		return true;
	});
	return { view: ahead, made };
}
