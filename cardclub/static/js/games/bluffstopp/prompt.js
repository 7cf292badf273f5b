// One or two lines above the hand that say what is asked of the member.

import { gettext } from "../../i18n.js";
import { button, el, pictured } from "../../tables/elements.js";
import { setSentence } from "./claim.js";
import {
	hasTurn,
	holdsClaimedCard,
	isClaimable,
	isLastCard,
	onHold,
	queuedLay,
	topCard,
} from "./situation.js";

export const layWords = () => gettext("You lay %(card)s and say %(claim)s.");

function aboutChoice({ card, claim }) {
	if (claim) return [layWords(), { cards: { card, claim } }];
	const question = gettext("You lay %(card)s. What do you say it is?");
	return [question, { cards: { card } }];
}

function aboutTurn(match) {
	const top = topCard(match);
	if (!top) return [gettext("You lead. Pick any card.")];
	const facts = { cards: { claim: top.claim } };
	const { hand } = match.view.seats[match.you];
	if (!hand.some((card) => isClaimable(match.view, card)))
		return [gettext("No card of yours beats %(claim)s. Bluff or pass."), facts];
	if (onHold(match))
		return [gettext("You are next. Pick a card to beat %(claim)s."), facts];
	if (!match.legal.includes("pass"))
		return [
			gettext("A card of yours beats %(claim)s, so you cannot pass."),
			facts,
		];
	return [gettext("Your turn. Pick a card to beat %(claim)s."), facts];
}

function aboutQuestion(table, match) {
	const { seat, claim } = topCard(match);
	const sentence = isLastCard(match)
		? gettext("%(name)s wins the deal unless %(claim)s is challenged.")
		: gettext("%(name)s says %(claim)s. Do you believe it?");
	return [sentence, { name: table.name(seat), cards: { claim } }];
}

function aboutOthers(table, match) {
	if (!match.wait) return [""];
	if (onHold(match)) return [gettext("Will anybody challenge?")];
	return [
		gettext("Waiting for %(name)s."),
		{ name: table.name(match.view.turn) },
	];
}

function wordsFor(table, match, choice) {
	const queued = queuedLay(match);
	if (choice.card) return aboutChoice(choice);
	if (queued)
		return [
			gettext("Queued: you lay %(card)s and say %(claim)s."),
			{ cards: queued },
		];
	if (match.mine?.queued === "pass")
		return [gettext("You pass, unless a bot challenges first.")];
	if (holdsClaimedCard(match))
		return [
			gettext("You hold the %(claim)s yourself: it is a bluff!"),
			{ cards: { claim: topCard(match).claim } },
		];
	if (hasTurn(match)) return aboutTurn(match);
	if (match.legal.includes("allow")) return aboutQuestion(table, match);
	return aboutOthers(table, match);
}

export function promptLine(table, choice) {
	const line = el("p");
	const withdraw = button(
		pictured("undo", gettext("Withdraw")),
		"button small",
		() => table.request("DELETE", "queued"),
	);
	const element = el("div", "bluff-prompt", line, withdraw);
	let spoken = null;

	function draw(match) {
		const queued = Boolean(queuedLay(match));
		const asked = hasTurn(match) || match.legal.includes("allow");
		const [sentence, facts] = wordsFor(table, match, choice);
		setSentence(line, sentence, facts);
		element.classList.toggle("asks", asked && !queued);
		if (!queued && withdraw === document.activeElement)
			element.closest(".bluff").querySelector(".bluff-lay").focus();
		withdraw.hidden = !queued || Boolean(choice.card);

		const matters = asked || holdsClaimedCard(match);
		if (matters && spoken !== line.dataset.sentence)
			table.announce(inSpeech(line));
		spoken = line.dataset.sentence;
	}

	return { element, draw };
}

const inSpeech = (line) =>
	[...line.childNodes]
		.map((part) => part.getAttribute?.("aria-label") ?? part.textContent)
		.join("");
