// "Since you last looked": what matters most in a strip above the table, and every missed move a
// tap away. No timer closes it, and the cards do not shift under a finger that is choosing.

import { gettext } from "../i18n.js";
import { lineElement, wordsWith, written } from "./words.js";

/**
 * @typedef {{ revision: number, step: number, missed?: boolean, events: { code: string, seat?: number }[] }} Entry
 * @typedef {{ text: string, code?: string, major?: boolean, quiet?: boolean }} Line
 * @typedef {object} Shell
 * @property {(entries: Entry[]) => Line[]} narrate
 * @property {(step: number) => void} watch plays the moves after a step on the table
 * @property {(step: number) => void} lookBack opens the replay at a step
 */

const MOST_SENTENCES = 2;
// The result says these itself.
const IN_THE_RESULT = ["end", "cancelled"];

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {Line} line */
const firstLine = ({ text }) => text.split("\n")[0];
/** @param {Line} line */
const isMissed = ({ code }) => code === "missed";

/**
 * @param {{ name: (seat: number) => string, match: { you: number | null, pace: string } }} table
 * @param {{ gist?: Function }} game
 * @param {Shell} shell
 */
export function mountCatchUp(table, game, { narrate, watch, lookBack }) {
	const strip = part("catch-up");
	const all = /** @type {HTMLDialogElement} */ (part("catch-up-all"));
	const list = part("catch-up-moves");
	/** @type {number} */
	let shownAfter = history.state?.shownAfter ?? Infinity;
	let firstStep = 0;

	/**
	 * The tab's history keeps it too, as a phone is often reloaded before the strip has been read.
	 * @param {number} revision
	 */
	function tellFrom(revision) {
		if (revision === shownAfter) return;
		shownAfter = revision;
		if (table.match.pace !== "live")
			history.replaceState({ ...history.state, shownAfter }, "");
	}

	/**
	 * @param {Entry} entry
	 * @param {Entry[]} log
	 * @param {number | null} you
	 * @returns {{ text: string, yours?: boolean }[]} what was decisive in it
	 */
	function gistOf(entry, log, you) {
		const words = wordsWith(table.name);
		const own = entry.events
			.map((event) => game.gist?.(event, words, you, entry.events))
			.filter(Boolean);
		// Only the rest of the step shows whether it was the host who had the move made.
		const ranOut =
			entry.missed &&
			narrate(log.filter(({ step }) => step === entry.step)).some(isMissed);
		if (ranOut && entry.events[0].seat === you) {
			const text = gettext("You ran out of time, so the club moved for you.");
			return [{ text, yours: true }, ...own];
		}
		if (own.length) return own;
		const major = narrate([entry]).filter(
			(line) => line.major && (ranOut || !isMissed(line)),
		);
		return major.map((line) => ({ ...line, text: firstLine(line) }));
	}

	/**
	 * What happened to the member comes first, and then the latest news.
	 * @param {Entry[]} entries
	 * @param {Entry[]} log
	 * @param {number | null} you
	 */
	function gist(entries, log, you) {
		const told = entries.flatMap((entry) => gistOf(entry, log, you));
		const yours = told.filter((each) => each.yours).slice(-MOST_SENTENCES);
		const chosen = [...yours, ...told.slice(-1)].map(({ text }) => text);
		return [...new Set(chosen)].join(" ");
	}

	/** Closes the strip. The list of moves stays for whoever is reading it. */
	function hide() {
		const hadFocus = strip.contains(document.activeElement);
		strip.hidden = true;
		tellFrom(Infinity);
		if (hadFocus) part("stage").focus();
	}

	part("catch-up-open").addEventListener("click", () => all.showModal());
	part("catch-up-close").addEventListener("click", hide);
	part("catch-up-watch").addEventListener("click", () => watch(firstStep));
	part("catch-up-earlier").addEventListener("click", () => lookBack(firstStep));
	strip.addEventListener("keydown", ({ key }) => key === "Escape" && hide());

	return {
		hide,
		/** Leaves nothing in the page, as the lines name cards that only their reader may know. */
		forget() {
			all.close();
			hide();
			list.replaceChildren();
			part("catch-up-gist").replaceChildren();
		},
		/**
		 * Tells what followed the revision `seen`, along with whatever the strip already tells.
		 * @param {Entry[]} log
		 * @param {number} seen
		 */
		show(log, seen) {
			const after = Math.min(seen, shownAfter);
			const unseen = log.filter((entry) => entry.revision > after);
			const lines = narrate(unseen).filter((line) => !line.quiet);
			if (!lines.length) return;
			// The page holds only the latest part of a long log. The replay has all of it.
			part("catch-up-earlier").hidden = unseen[0] !== log[0] || !log[0].step;
			firstStep = Math.max(0, unseen[0].step - 1);
			tellFrom(after);
			const text =
				gist(unseen, log, table.match.you) ||
				firstLine(lines[lines.length - 1]);
			part("catch-up-gist").replaceChildren(...written({ text }));
			list.replaceChildren(...lines.map(lineElement));
			strip.hidden = false;
		},
		/**
		 * Says in the result what the last step brought.
		 * @param {Entry[]} log
		 * @param {number | null} you
		 */
		tellEnding(log, you) {
			const move = log.find(({ step }) => step === log.at(-1)?.step);
			if (!move || move.events.some(({ code }) => IN_THE_RESULT.includes(code)))
				return;
			part("verdict-how").replaceChildren(
				...written({ text: gist([move], log, you) }),
			);
		},
	};
}
