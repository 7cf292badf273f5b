// The Stress table.

import { format, gettext, ngettext } from "../i18n.js";
import { el } from "../tables/elements.js";
import { tableCentre } from "./stress/centre.js";
import { listenForKeys } from "./stress/keys.js";
import { motion } from "./stress/motion.js";
import { nudger } from "./stress/nudge.js";
import { partnerOf } from "./stress/partner.js";
import { listenForPointers } from "./stress/pointers.js";
import { Race } from "./stress/race.js";
import { tableSide } from "./stress/side.js";
import { sortSwitch } from "./stress/sorting.js";

export { tips } from "./stress/tips.js";
export { aloud, describe } from "./stress/words.js";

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
	const partner = table.partner && partnerOf(table, far, moving, redraw);
	const nudge = nudger(near.slotOf);
	const nudgeAcross = nudger(far.slotOf);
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
	listenForPointers([{ race, side: near }, partner].filter(Boolean), centre);
	listenForKeys(table, race, near, centre);

	function redraw(match = table.match, players = []) {
		far.draw(match, 1 - match.anchor, partner?.race ?? race);
		near.draw(match, match.anchor, race);
		centre.draw(match, race, partner);
		element.classList.toggle("facing", Boolean(partner) && !match.replay);
		element.classList.toggle("locked-far", Boolean(partner?.race.locked));
		nudge(match, players.includes(match.you));
		if (partner)
			nudgeAcross(
				partner.seenFromAcross(match),
				players.includes(table.partner.seat),
			);
		element.classList.toggle("playable", race.open);
		element.classList.toggle("locked", race.locked);
		element.dataset.wait = match.wait?.kind ?? "";
	}

	function draw(match, events) {
		const overtaken = race.follow(match, events);
		const partners = partner?.follow(match, events) ?? [];
		const plays = events.filter(({ code }) => code === "play");
		redraw(
			match,
			plays.map(({ seat }) => seat),
		);
		for (const play of overtaken) moving.slideBack(play);
		for (const play of partners) moving.slideBack(play, far);
		moving.show(events, partner?.with(race) ?? race);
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
