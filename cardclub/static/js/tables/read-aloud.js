// "Read aloud". The whole room hears it, so neither its words nor its silences depend on a hidden card.

import { format, gettext } from "../i18n.js";
import { recall, remember } from "./memory.js";
import { Voice } from "./voice.js";
import { spoken, wordsWith } from "./words.js";

/**
 * @typedef {{ code: string }} GameEvent
 * @typedef {{ id: string, you: number | null, status: string, paused_until: number | null,
 *   wait: { kind: string, seats: number[], since: number } | null }} Match
 * @typedef {{ aloud?: (event: GameEvent, words: object) => string | undefined,
 *   tips: (match: Match, events: GameEvent[]) => { aloud?: string }[] }} Game
 */

/**
 * @param {HTMLInputElement} choice
 * @param {{ match: Match, name: (seat: number) => string }} table
 * @param {Game} game
 * @param {() => boolean} hasTips
 * @returns {(match: Match, events: GameEvent[]) => void}
 */
export function mountReadAloud(choice, table, game, hasTips) {
	// The browser inside a chat app may have no voice.
	if (!("speechSynthesis" in window)) {
		choice.closest("label")?.remove();
		return () => {};
	}
	const { id } = table.match;
	const stored = recall("tips-said", {});
	/** @type {string[]} */
	const said = stored.match === id ? stored.said : [];
	const voice = new Voice((topic, text) => {
		if (topic !== "tip") return;
		said.push(text);
		remember("tips-said", { match: id, said });
	});
	const words = wordsWith(table.name);
	let turn = "";
	let lastWait = "";

	/** @param {GameEvent[]} events */
	function newsIn(events) {
		const sentences = events.flatMap(
			// `known` holds what only this seat may see.
			(event) => game.aloud?.({ ...event, ...{ known: null } }, words) ?? [],
		);
		return spoken({ text: sentences.join(" ") });
	}

	/** @param {Match} match */
	function turnIn({ wait, you, status, paused_until }) {
		if (wait?.kind !== "turn" || status !== "playing" || paused_until)
			return "";
		const [seat] = wait.seats;
		const sentence =
			seat === you
				? gettext("Your turn, %(name)s.")
				: gettext("%(name)s to play.");
		return format(sentence, { name: table.name(seat) });
	}

	/**
	 * Not the tip on the screen, whose choice depends on the hand.
	 * @param {Match} match
	 * @param {GameEvent[]} events
	 */
	function newTip(match, events) {
		const { wait, you } = match;
		if (you === null || !wait?.seats.includes(you) || !hasTips()) return "";
		const tip = game
			.tips(match, events)
			.find(({ aloud }) => aloud && !said.includes(aloud))?.aloud;
		return tip ?? "";
	}

	choice.addEventListener("change", () => {
		voice.hush();
		if (choice.checked)
			voice.say({ news: gettext("I will read aloud."), turn });
	});
	const untilWoken = new AbortController();
	for (const type of ["click", "keydown"])
		addEventListener(
			type,
			() => {
				if (!choice.checked) return;
				untilWoken.abort();
				voice.wake(turn);
			},
			{ signal: untilWoken.signal },
		);
	// A hint's reason names the cards in the hand.
	document.getElementById("coach")?.addEventListener("hinted", () => {
		if (choice.checked)
			voice.say({ tip: gettext("The hint is marked on the table.") });
	});
	document.addEventListener("visibilitychange", () => voice.hush());
	addEventListener("pagehide", () => voice.hush());

	return (match, events) => {
		turn = turnIn(match);
		const wait = [match.wait?.kind, match.wait?.since, turn].join();
		const movedOn = wait !== lastWait;
		lastWait = wait;
		if (!choice.checked || document.hidden) return;
		voice.say({
			news: newsIn(events) || undefined,
			...(movedOn && { turn, tip: newTip(match, events) }),
		});
	};
}
