// What a match means for the member who looks at it.

export function parseLay(move) {
	const [word, card, , claim] = move?.split(" ") ?? [];
	return word === "lay" ? { card, claim } : null;
}

export const topCard = (match) => match.view.pile.at(-1);

/** Differs from one top card, or empty pile, to the next. */
export function pileMark({ view }) {
	return [view.deal, view.talon, view.discards, view.pile.length].join();
}

export const isOneDeal = ({ options }) =>
	(options.first_to ?? options.deals) === 1;

export const onHold = (match) => match.wait?.kind === "hold";

/** To lay now, or to queue while the hold lasts. */
export const hasTurn = (match) =>
	Boolean(match.wait) && match.you !== null && match.view.turn === match.you;

export const isClaimable = ({ claims }, [rank, suit]) =>
	claims.suits.includes(suit) && claims.ranks.includes(rank);

export const queuedLay = (match) => parseLay(match.mine?.queued);

export function holdsClaimedCard(match) {
	const top = topCard(match);
	if (!match.legal.includes("challenge") || top.seat === match.you)
		return false;
	return match.view.seats[match.you].hand.includes(top.claim);
}

export function isLastCard(match) {
	const top = topCard(match);
	return Boolean(top) && match.view.seats[top.seat].cards === 0;
}
