// The middle of the table: the round's claims, the talon, the pile, the discards and the news.

import { cardElement, cardName, cardText } from "../../cards.js";
import { format, gettext } from "../../i18n.js";
import { clockElement } from "../../tables/clocks.js";
import { el, setText } from "../../tables/elements.js";
import { shortName } from "../../tables/seats.js";
import { claimElement, setSentence } from "./claim.js";
import { pileMark, topCard } from "./situation.js";
import { describe } from "./words.js";

const NEWS = ["challenge", "draw", "round_over", "deal_over", "lead"];
const MOST_BACKS = 4;

function sideStack(name, label) {
	const spot = el("div", "bluff-spot", cardElement(null));
	const count = el("b");
	const caption = el("p", "", label, " ", count);
	spot.setAttribute("aria-hidden", "true");
	function draw(size) {
		setText(count, size);
		spot.dataset.size = Math.min(size, 2);
	}
	return {
		element: el("div", `bluff-stack ${name}`, spot, caption),
		spot,
		draw,
	};
}

function claimInTrail(table, { seat, claim, card }) {
	const name = el("small", "", shortName(table, seat));
	const item = el("li", "", claimElement(claim), name);
	item.title = table.name(seat);
	if (!card || card === claim) return item;
	const really = format(gettext("really %(card)s"), { card: cardName(card) });
	item.classList.add("bluffed");
	item.title = `${table.name(seat)}: ${really}`;
	item.append(el("span", "visually-hidden", really));
	return item;
}

function dealWords({ view: { deal }, options: { deals, first_to } }) {
	if (first_to > 1)
		return format(gettext("Deal %(deal)s · first to %(wins)s"), {
			deal,
			wins: first_to,
		});
	if (first_to || deals === 1) return "";
	return format(gettext("Deal %(deal)s of %(deals)s"), { deal, deals });
}

/** How the last round ended, until a card is laid in the next. */
function news(table) {
	const events = table.recent();
	const since = events.findLastIndex((event) => event.code === "lay");
	const words = { name: table.name, card: cardText };
	return events
		.slice(since + 1)
		.filter((event) => NEWS.includes(event.code))
		.map((event) => {
			const said = describe({ ...event, known: null }, words);
			return el("span", `news-${event.code}`, said.text ?? said, " ");
		});
}

function faceDown({ view: { pile } }) {
	const { claim, card } = pile.at(-1);
	const backs = pile.slice(-MOST_BACKS).map(() => cardElement(null));
	const cards = el("div", "bluff-backs", ...backs);
	cards.setAttribute("aria-hidden", "true");
	const said = el("div", "bluff-said", claimElement(claim));
	if (!card) return [cards, said];
	const peek = el("div", "bluff-peek", cardElement(card));
	const really = format(gettext("really %(card)s"), { card: cardName(card) });
	peek.firstChild.setAttribute("aria-label", really);
	peek.title = really;
	return [cards, said, peek];
}

function turnedUp({ card, claim }) {
	const verdict =
		card === claim
			? el("strong", "bluff-verdict true", gettext("True!"))
			: el("strong", "bluff-verdict", gettext("Bluff!"));
	return [cardElement(card), verdict];
}

function winningLay(table, card) {
	const lay = table.recent().findLast((event) => event.code === "lay");
	return { card, claim: lay?.claim, seat: lay?.seat };
}

export function tableCentre(table) {
	const trail = el("ol", "bluff-trail");
	trail.setAttribute("aria-label", gettext("Claims in this round"));
	const talon = sideStack("talon", gettext("Talon"));
	const discards = sideStack("discards", gettext("Discards"));
	const pile = el("div", "bluff-pile");
	const caption = el("p", "bluff-news");
	const deal = el("p", "bluff-deal");
	const timer = el("p", "bluff-timer", clockElement(null));
	const stacks = el(
		"div",
		"bluff-stacks",
		el("div", "bluff-row", talon.element, pile, discards.element),
	);
	const element = el(
		"div",
		"bluff-centre",
		deal,
		trail,
		stacks,
		timer,
		caption,
	);
	let drawn = null;

	function drawPile(match) {
		const { view } = match;
		const top = topCard(match);
		const mark = JSON.stringify([
			pileMark(match),
			view.pile,
			view.challenge,
			view.winning_card,
		]);
		if (mark === drawn) return;
		drawn = mark;
		trail.replaceChildren(
			...view.pile.map((laid) => claimInTrail(table, laid)),
		);
		if (top) pile.replaceChildren(...faceDown(match));
		else if (view.challenge) pile.replaceChildren(...turnedUp(view.challenge));
		else if (view.winning_card) {
			const lay = winningLay(table, view.winning_card);
			pile.replaceChildren(...turnedUp(lay));
			if (lay.claim) trail.append(claimInTrail(table, lay));
		} else pile.replaceChildren();
	}

	function draw(match) {
		const top = topCard(match);
		drawPile(match);
		talon.draw(match.view.talon);
		discards.draw(match.view.discards);
		setText(deal, dealWords(match));
		timer.hidden = match.replay || match.pace !== "live";
		element.classList.toggle("between-rounds", !top);
		if (top)
			setSentence(caption, gettext("%(name)s says %(claim)s."), {
				name: table.name(top.seat),
				cards: { claim: top.claim },
			});
		else {
			delete caption.dataset.sentence;
			caption.replaceChildren(...news(table));
		}
	}

	return { element, draw, pile, talon: talon.spot, discards: discards.spot };
}
