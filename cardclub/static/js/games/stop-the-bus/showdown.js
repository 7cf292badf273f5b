// Every hand, named. The next deal has already begun, so this lies over it until it has been read.

import { cardElement } from "../../cards.js";
import { format, gettext } from "../../i18n.js";
import { clockElement } from "../../tables/clocks.js";
import { button, el, icon, setText } from "../../tables/elements.js";
import { nameElement } from "../../tables/names.js";
import { memberNames } from "../../tables/seats.js";
import { clearTheAir, turnOver } from "../../tables/travel.js";
import { handName } from "./hand-names.js";
import { tokens } from "./tokens.js";
import { verdict } from "./words.js";

const READING_MS = 6000;
const READING_EACH_MS = 600;
const PLAY = ["swap", "swap_all", "stop", "stand", "leave", "showdown"];

function handRow(table, { seat, cards, kind }, { lowest }) {
	const { view, anchor } = table.match;
	const lost = lowest.includes(seat);
	const loss = view.seats[seat].in_play ? gettext("Lowest") : gettext("Out");
	const row = el(
		"li",
		"",
		el("span", "cards", ...cards.map(cardElement)),
		el(
			"span",
			"bus-who",
			el("strong", "", nameElement(table.name(seat), memberNames(table))),
			el("span", "", handName(kind, cards)),
		),
		el(
			"span",
			"bus-loss",
			lost && el("span", "bus-mark", loss),
			tokens(table.match, seat),
		),
	);
	row.classList.toggle("lowest", lost);
	row.classList.toggle("yours", seat === anchor);
	return row;
}

/** `beneath` is out of reach while the showdown is open. */
export function mountShowdown(table, beneath, onClose) {
	const title = el("h2");
	const outcome = el("p", "bus-outcome");
	const list = el("ul");
	const onWords = el("span");
	const { you } = table.match;
	const on = button(
		[icon("play"), onWords, you !== null && clockElement(you)],
		"button gold large",
		close,
	);
	const ranking = el("button", "button quiet small", gettext("Hand ranking"));
	ranking.dataset.rules = "ranking";
	const head = el("header", "", title, ranking);
	const element = el("section", "bus-showdown", head, list, outcome, on);
	const opener = button(icon("eye"), "button quiet square", () => {
		open();
		on.focus();
	});
	opener.title = opener.ariaLabel = gettext("Last showdown");
	element.ariaLabel = gettext("Showdown");
	element.hidden = true;
	list.tabIndex = 0;
	let timer = 0;
	let cameFrom = null;
	let drawnStep = null;

	function open() {
		const { showdown, ranking: hands } = table.match.view;
		const words = gettext("Showdown of deal %(deal)s");
		setText(title, format(words, { deal: showdown.deal }));
		setText(outcome, verdict(showdown, table.name));
		list.replaceChildren(
			...hands.map((hand) => handRow(table, hand, showdown)),
		);
		element.classList.toggle("many", hands.length > 7);
		element.classList.toggle("few", hands.length < 5);
		const hadFocus = beneath.contains(document.activeElement);
		if (hadFocus) cameFrom = document.activeElement;
		clearTimeout(timer);
		clearTheAir();
		element.hidden = false;
		// Where not all fit, the lowest hand is the one to see.
		list.scrollTop = list.scrollHeight;
		beneath.inert = true;
		// Not the button, which a key still held from the last move would press.
		if (hadFocus) list.focus();
	}

	function close() {
		clearTimeout(timer);
		if (element.hidden) return;
		const hadFocus = element.contains(document.activeElement);
		element.hidden = true;
		beneath.inert = false;
		const back =
			cameFrom === opener ? opener : beneath.querySelector(".bus-hand button");
		if (hadFocus) (back ?? opener).focus({ preventScroll: true });
		cameFrom = null;
		onClose();
	}

	function reveal(match) {
		const { hands, lowest } = match.view.showdown;
		open();
		list.querySelectorAll(".cards").forEach((cards, index) => {
			for (const card of cards.children)
				turnOver(card, { delay: (index * 700) / hands.length });
		});
		if (match.wait) table.sound(lowest.includes(match.you) ? "bad" : "card");
		// With a clock running, or no turn to come, the table must come back by itself.
		const unhurried =
			match.legal.length && (match.pace !== "live" || match.practice);
		if (match.wait && !match.replay && !unhurried)
			timer = setTimeout(close, READING_MS + READING_EACH_MS * hands.length);
	}

	function endsWithShowdown(match) {
		const last = table.recent().findLast(({ code }) => PLAY.includes(code));
		// A link into a replay leads to a position, which the deal before it must not cover.
		const isWanted = !match.wait || (match.replay && !match.entered);
		return last?.code === "showdown" && isWanted;
	}

	/** Returns whether the table is covered. */
	function draw(match, justNow) {
		const step = `${match.replay} ${match.step}`;
		const jumped = match.replay || drawnStep?.startsWith("true") !== false;
		opener.hidden = !match.view.showdown;
		if (justNow) reveal(match);
		else if (jumped && step !== drawnStep && endsWithShowdown(match)) open();
		else if (jumped && step !== drawnStep) close();
		drawnStep = step;
		const next = match.wait
			? gettext("Continue")
			: gettext("Back to the table");
		const myTurn = match.wait?.seats.includes(match.you);
		setText(onWords, myTurn ? gettext("Your turn") : next);
		on.classList.toggle("gold", Boolean(match.wait) && !match.replay);
		return !element.hidden;
	}

	// Whoever touches it is reading, and closes it themselves.
	for (const type of ["pointerdown", "wheel", "keydown"])
		element.addEventListener(type, () => clearTimeout(timer), {
			passive: true,
		});
	element.addEventListener("keydown", ({ key }) => key === "Escape" && close());
	return { element, opener, draw, close };
}
