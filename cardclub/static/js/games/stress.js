// The Stress table.

import { format, gettext, ngettext } from "../i18n.js";
import { el } from "../table/elements.js";
import { tableCentre } from "./stress/centre.js";
import { listenForKeys } from "./stress/keys.js";
import { motion } from "./stress/motion.js";
import { nudger } from "./stress/nudge.js";
import { listenForPointers } from "./stress/pointers.js";
import { Race } from "./stress/race.js";
import { tableSide } from "./stress/side.js";
import { sortSwitch } from "./stress/sorting.js";

export { tips } from "./stress/tips.js";
export { describe } from "./stress/words.js";

export function score(match, seat) {
	const { work, draw } = match.view.seats[seat];
	const count = draw + work.filter(Boolean).length;
	if (!count) return gettext("All cards played");
	const words = ngettext("%(count)s card left", "%(count)s cards left", count);
	return format(words, { count });
}

export function mount(stage, table) {
	const sorting = sortSwitch(redraw);
	const far = tableSide(table, "far", sorting);
	const near = tableSide(table, "near", sorting);
	const centre = tableCentre(table, () => near.slots[0].focus());
	const moving = motion(table, { far, near, centre });
	const race = new Race(table, { redraw, ...moving });
	const nudge = nudger(near.slotOf);
	near.shelf.append(sorting.element);
	far.shelf.append(centre.reserve);
	const element = el(
		"div",
		"stress",
		far.element,
		centre.element,
		near.element,
	);
	stage.append(element);
	listenForPointers(race, near, centre);
	listenForKeys(table, race, near, centre);

	function redraw(match = table.match, hasPlayed = false) {
		far.draw(match, 1 - match.anchor, race);
		near.draw(match, match.anchor, race);
		centre.draw(match, race);
		nudge(match, hasPlayed);
		element.classList.toggle("playable", race.open);
		element.classList.toggle("locked", race.locked);
		element.dataset.wait = match.wait?.kind ?? "";
	}

	function draw(match, events) {
		const overtaken = race.follow(match, events);
		const isOwnPlay = ({ code, seat }) => code === "play" && seat === match.you;
		redraw(match, events.some(isOwnPlay));
		for (const play of overtaken) moving.slideBack(play);
		moving.show(events, race);
	}

	function hint(move) {
		const [word, card, , on] = move.split(" ");
		const pointed =
			word === "ready"
				? [centre.ready]
				: [near.slotOf(card), centre.pileOf(on)];
		for (const element of pointed) element?.classList.add("hinted");
	}

	return { draw, hint };
}
