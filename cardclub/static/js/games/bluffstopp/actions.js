// The four buttons. Each keeps its place for the whole match, whether it can be used or not.

import { cardText } from "../../cards.js";
import { format, gettext, pgettext } from "../../i18n.js";
import {
	button,
	byId,
	el,
	enable,
	pictured,
	setText,
} from "../../tables/elements.js";
import { say, withdrawQuestion } from "../../tables/notes.js";
import { layWords } from "./prompt.js";
import { holdsClaimedCard, onHold, pileMark, topCard } from "./situation.js";

/** A finger already on its way to one card must not challenge the card that covers it. */
const SETTLING_MS = 350;
const PICTURES = {
	challenge: "look",
	allow: "thumb",
	pass: "skip",
	lay: "lay",
};

function whyTooLate(events) {
	const last = events.findLast(({ code }) =>
		["lay", "challenge"].includes(code),
	);
	return last?.code === "challenge"
		? gettext("Somebody else challenged first. Yours costs you nothing.")
		: gettext(
				"That card is no longer on top. Your challenge costs you nothing.",
			);
}

function action(name, key, label, onClick) {
	const cap = el("kbd", "", key);
	cap.setAttribute("aria-hidden", "true");
	const className = `button bluff-${name}`;
	const element = button(
		[...pictured(PICTURES[name], label), cap],
		className,
		onClick,
	);
	element.setAttribute("aria-keyshortcuts", key);
	return element;
}

export function actionBar(table, choice) {
	const buttons = {
		challenge: action("challenge", "C", gettext("Challenge"), challenge),
		allow: action("allow", "G", gettext("Let it go"), () =>
			table.play("allow"),
		),
		pass: action("pass", "P", pgettext("move", "Pass"), () =>
			table.play("pass"),
		),
		lay: action("lay", "L", "", lay),
	};
	const element = el("div", "bluff-actions", ...Object.values(buttons));
	let mark = null;
	let settling = null;
	let laying = false;
	let askedAbout = null;
	const careful = byId("confirm-challenges");
	if (careful) careful.parentElement.hidden = false;

	async function challenge() {
		const { seat, claim } = topCard(table.match);
		const question =
			seat === table.match.you
				? gettext("Challenge your own card? You draw three cards.")
				: gettext(
						"Challenge the %(claim)s? Whoever is wrong draws three cards.",
					);
		askedAbout = mark;
		await table.play(
			"challenge",
			format(question, { claim: cardText(claim) }),
			careful.checked,
		);
		askedAbout = null;
	}

	async function queue(move, question) {
		const { step } = table.match;
		if (question && !(await table.confirm(question))) return;
		const answer = await table.request("PUT", "queued", { move, step });
		if (answer.ok && choice.move === move) choice.clear();
	}

	async function lay() {
		// A true card risks nothing, so only a bluff is asked about.
		const question =
			choice.card !== choice.claim &&
			format(layWords(), {
				card: cardText(choice.card),
				claim: cardText(choice.claim),
			});
		laying = true;
		draw(table.match);
		if (onHold(table.match)) await queue(choice.move, question);
		else await table.play(choice.move, question);
		laying = false;
		draw(table.match);
	}

	function settleAfterNewCard(match) {
		const covered = mark && mark !== pileMark(match) && match.view.pile[1];
		mark = pileMark(match);
		if (!covered) return;
		clearTimeout(settling);
		settling = setTimeout(() => {
			settling = null;
			draw(table.match);
		}, SETTLING_MS);
	}

	function draw(match) {
		const can = (move) => match.legal.includes(move);
		settleAfterNewCard(match);
		if (askedAbout && askedAbout !== mark && withdrawQuestion())
			say(whyTooLate(table.recent()));
		element.hidden = !match.wait || !match.view.seats[match.you]?.in_play;
		enable(buttons.challenge, can("challenge") && !settling);
		enable(buttons.allow, can("allow") && !settling);
		enable(buttons.pass, can("pass"));
		enable(buttons.lay, Boolean(choice.move) && !laying);
		buttons.challenge.classList.toggle("sure", holdsClaimedCard(match));
		setText(
			buttons.lay.querySelector("span"),
			onHold(match) && match.view.turn === match.you
				? gettext("Lay next")
				: gettext("Lay"),
		);
	}

	return { element, draw, buttons };
}
