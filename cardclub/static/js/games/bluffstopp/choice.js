// The card that the member has picked, and what they will say it is. Nothing leaves the browser
// until both are sent as one move, so a bluff looks like any other card from outside.

import { hasTurn, isClaimable, pileMark } from "./situation.js";

export class Choice {
	card = null;
	rank = null;
	suit = null;
	#match;
	#onChange;

	constructor(onChange) {
		this.#onChange = onChange;
	}

	get claim() {
		return this.card && this.rank ? this.rank + this.suit : null;
	}

	get move() {
		return this.claim && `lay ${this.card} as ${this.claim}`;
	}

	/** A pick outlasts the hold, but not the card that it was to cover. */
	follow(match) {
		const samePile = this.#match && pileMark(this.#match) === pileMark(match);
		if (!samePile || !hasTurn(match)) this.card = null;
		this.#match = match;
	}

	/** A card is claimed as itself wherever that is legal. */
	pick(card, claim = card) {
		if (!hasTurn(this.#match)) return;
		const { view } = this.#match;
		this.card = card;
		[this.rank, this.suit] = isClaimable(view, claim)
			? claim
			: [null, view.claims.suits[0]];
		this.#onChange();
	}

	/** Change the rank or the suit that is claimed. False if that is not a legal claim. */
	say({ rank = this.rank, suit = this.suit }) {
		if (!this.card || !isClaimable(this.#match.view, [rank, suit]))
			return false;
		Object.assign(this, { rank, suit });
		this.#onChange();
		return true;
	}

	clear() {
		this.card = null;
		this.#onChange();
	}
}
