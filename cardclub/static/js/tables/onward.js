// At correspondence pace: when this move is due, and the way to the next match that waits.

import { format, gettext, ngettext } from "../i18n.js";
import { call } from "./api.js";
import { HOUR_AND_MINUTE, moment } from "./clocks.js";
import { byId, setText } from "./elements.js";
import { recall } from "./memory.js";

// Long enough to see what the move did.
const LINGER_MS = 2000;

/** Not in a race, where being awaited would tell the player that a card fits. */
export const waitsForYou = ({ wait, you, seats }) =>
	Boolean(wait?.seats.includes(you)) &&
	wait.kind !== "race" &&
	!seats[you].stand_in;

/** Whether this message brings a move of the member's own. */
export const hasMoved = ({ log, you }) =>
	log.some(
		({ events: [first], missed, stand_in: byStandIn }) =>
			!missed && !byStandIn && first?.seat === you && first.code !== "stand_in",
	);

export function mountOnward(first) {
	const link = byId("next-match");
	let match = first;
	let others = null;
	let leaving = 0;

	function words() {
		const due = match.clocks.find(({ seat }) => seat === match.you)?.due;
		if (waitsForYou(match) && due) {
			const day = { weekday: "short", day: "numeric", month: "short" };
			const time = moment(due, { ...day, ...HOUR_AND_MINUTE });
			return format(gettext("Move by %(time)s."), { time });
		}
		if (!others) return "";
		if (!others.length) return gettext("No other match waits for you.");
		const count = others.length;
		const waiting = ngettext(
			"%(count)s other match waits for you.",
			"%(count)s other matches wait for you.",
			count,
		);
		return format(waiting, { count });
	}

	function draw() {
		setText(byId("onward-words"), words());
		link.hidden = !others?.length;
		link.classList.toggle("gold", !waitsForYou(match));
	}

	async function refresh() {
		const { ok, data } = await call("GET", "me");
		if (ok) others = data.turns.filter((id) => id !== match.id);
		draw();
	}

	function goOn() {
		const free = !waitsForYou(match) && match.status === "playing";
		if (free && others?.length && !document.hidden) link.click();
	}

	// Whoever touches the page after their move has something more to do here.
	for (const type of ["pointerdown", "keydown"])
		addEventListener(type, () => clearTimeout(leaving));
	document.addEventListener("visibilitychange", () => {
		if (!document.hidden) refresh();
	});
	return (next) => {
		const changed = next === first || waitsForYou(next) !== waitsForYou(match);
		if (
			waitsForYou(match) &&
			changed &&
			next !== first &&
			hasMoved(next) &&
			recall("onward", false)
		)
			leaving = setTimeout(goOn, LINGER_MS);
		match = next;
		draw();
		if (changed) refresh();
	};
}
