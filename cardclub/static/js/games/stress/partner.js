// The second player on one tablet, who sits across from the first and has a race of their own.

import { Race } from "./race.js";

/**
 * @typedef {{ you: number | null }} Match
 * @typedef {{ card: string, pile: number }} Play
 */

/**
 * @param {{ partner: { seat: number, send: Function, latest: Function } }} table
 * @param {object} side
 * @param {Record<string, (play: Play, side?: object) => void>} moving
 * @param {() => void} redraw
 */
export function partnerOf(table, side, moving, redraw) {
	const { seat, send, latest } = table.partner;
	/** @type {any} */
	const race = new Race(
		{ ...table, send },
		{
			redraw,
			played: moving.played,
			slideBack: (/** @type {Play} */ play) => moving.slideBack(play, side),
			bounce: (/** @type {Play} */ play) => moving.bounce(play, side),
		},
	);

	/** @param {Match} match as the first player has it */
	function seenFromAcross(match) {
		if (match.you === null) return match;
		const { legal = [], actions = [], mine = null } = latest() ?? {};
		return { ...match, you: seat, legal, actions, mine };
	}

	return {
		race,
		side,
		seenFromAcross,
		/**
		 * @param {Match} match
		 * @param {object[]} events
		 */
		follow: (match, events) => race.follow(seenFromAcross(match), events),
		/**
		 * The centre with both players' cards that are on their way.
		 * @param {any} first the first player's race
		 */
		with: (first) => ({
			sent: (/** @type {string} */ card) => first.sent(card) || race.sent(card),
			view: {
				centre: [0, 1].map((index) => {
					const [one, other] = [first, race].map(
						({ view }) => view.centre[index],
					);
					return other.size > one.size ? other : one;
				}),
			},
		}),
	};
}
