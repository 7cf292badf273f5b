// The member's part in the race: the picked card, the plays on their way, and the lock.

import { fits, predict, UNSEEN } from "./prediction.js";

const LOCK_MS = 1000;
/** A card covered this recently is what the member was still looking at. */
const REACTION_MS = 700;

export class Race {
	view = null;
	picked = null;
	#table;
	#show;
	#match;
	#plays = [];
	#made = [];
	#covered = [];
	#pickedAt = 0;
	#lockedUntil = 0;
	#unlocking;

	/** `show` has `redraw()`, and `played`, `slideBack` and `bounce`, which each take a play. */
	constructor(table, show) {
		this.#table = table;
		this.#show = show;
	}

	get open() {
		const { you, wait } = this.#match;
		return you !== null && Boolean(wait) && Boolean(this.view.centre[0].top);
	}

	get locked() {
		return this.#lockedUntil > this.#table.now();
	}

	/** Whether the picked card fits on that pile. */
	wouldFit(pile) {
		const { top } = this.view.centre[pile];
		return Boolean(this.picked && top) && fits(this.view, this.picked, top);
	}

	/** Whether this card has already been moved here, ahead of the club's word. */
	sent(card) {
		return this.#plays.some((play) => play.card === card);
	}

	/** Take in the club's view. Gives the plays shown as made that it has overtaken. */
	follow(match, events) {
		this.#match = match;
		const at = this.#table.now();
		for (const { code, seat, on, pile } of events) {
			if (code === "turn") this.#covered = [];
			if (code === "play" && seat !== match.you)
				this.#covered = [{ on, pile, at }, ...this.#covered.slice(0, 5)];
		}
		this.#lock(match.mine?.locked_until ?? 0);
		return this.#predict();
	}

	pick(card) {
		if (!this.open || card === UNSEEN) return;
		this.picked = card;
		this.#pickedAt = this.#table.now();
		this.#show.redraw();
	}

	/** Play the picked card, which is now at the rectangle `from`. False if nothing was sent. */
	play(pile, from) {
		const card = this.picked;
		if (!card || !this.open || this.locked) return false;
		const play = { card, pile, from, on: this.#aim(card, pile) };
		const misfit = !fits(this.view, card, play.on);
		this.picked = null;
		this.#plays.push(play);
		this.#covered = this.#covered.filter((old) => old.pile !== pile);
		if (misfit) this.#lock(this.#table.now() + LOCK_MS);
		this.#predict();
		this.#show.redraw();
		if (this.#made.includes(play)) this.#show.played(play);
		else this.#show.bounce(play);
		this.#send(play);
		return true;
	}

	/** Losing a race by a blink must not count as a misfit on the card that won it. */
	#aim(card, pile) {
		const { top } = this.view.centre[pile];
		if (fits(this.view, card, top)) return top;
		const since = Math.min(this.#pickedAt, this.#table.now() - REACTION_MS);
		const lost = this.#covered.find(
			(old) =>
				old.pile === pile && old.at >= since && fits(this.view, card, old.on),
		);
		return lost?.on ?? top;
	}

	async #send(play) {
		const move = `play ${play.card} on ${play.on}`;
		const answer = await this.#table.send(move, { quiet: true });
		// The club's second began when the card reached it, which is later than ours did.
		if (answer.code === "misfit") this.#lock(this.#table.now() + LOCK_MS);
		this.#plays = this.#plays.filter((other) => other !== play);
		const undone = this.#predict();
		this.#show.redraw();
		for (const each of undone) this.#show.slideBack(each);
		// The rest of a run falls with its first card, whose reason is the one to read.
		if (answer.ok || ["not_on_a_pile", "match_over"].includes(answer.code))
			return;
		// A misfit is written on the cloth for as long as its lock lasts.
		if (answer.code === "misfit") this.#table.announce(answer.detail);
		else this.#table.say(answer.detail);
	}

	#predict() {
		const { view, you, wait } = this.#match;
		const before = this.#made;
		const ahead = predict(view, you, wait && you !== null ? this.#plays : []);
		const held = view.seats[you]?.work ?? [];
		this.view = ahead.view;
		this.#made = ahead.made;
		if (!this.open || !held.includes(this.picked)) this.picked = null;
		return before.filter(
			(play) => !ahead.made.includes(play) && held.includes(play.card),
		);
	}

	#lock(until) {
		if (until <= Math.max(this.#lockedUntil, this.#table.now())) return;
		this.#lockedUntil = until;
		clearTimeout(this.#unlocking);
		this.#unlocking = setTimeout(() => {
			this.#lockedUntil = 0;
			this.#show.redraw();
		}, until - this.#table.now());
	}
}
