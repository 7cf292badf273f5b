// At correspondence pace: when this move is due, and the way to the next match that waits.

import { format, gettext, ngettext } from "../i18n.js";
import { call } from "./api.js";
import { HOUR_AND_MINUTE, moment } from "./clocks.js";
import { byId, setText } from "./elements.js";

/** Not in a race, where being awaited would tell the player that a card fits. */
export const waitsForYou = ({ wait, you }) =>
	Boolean(wait?.seats.includes(you)) && wait.kind !== "race";

export function mountOnward(first) {
	const link = byId("next-match");
	let match = first;
	let others = null;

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

	document.addEventListener("visibilitychange", () => {
		if (!document.hidden) refresh();
	});
	return (next) => {
		const changed = next === first || waitsForYou(next) !== waitsForYou(match);
		match = next;
		draw();
		if (changed) refresh();
	};
}
