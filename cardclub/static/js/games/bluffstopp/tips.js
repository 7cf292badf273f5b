// What the coach explains in a member's first match, as each situation comes up.

import { gettext } from "../../i18n.js";
import {
	hasTurn,
	holdsClaimedCard,
	isClaimable,
	isLastCard,
	onHold,
	topCard,
} from "./situation.js";

const TEXTS = {
	goal: gettext(
		"Be first to get rid of your cards. They go face down, so you may lie.",
	),
	lead: gettext("You lead: lay any card face down, and say which card it is."),
	opening: gettext("A low card of your longest suit is a good start."),
	follow: gettext("Lay a higher card of the same suit. Those with a tick fit."),
	stuck: gettext(
		"Nothing fits. Pass, or bluff: pick any card, then what you say it is.",
	),
	hold: gettext(
		"Challenge the card or let it go. Whoever is wrong draws three.",
	),
	queue: gettext(
		"Pick your card now, and it is laid once the others have answered.",
	),
	caught: gettext(
		"You hold the very card that was claimed, so it must be a bluff. Challenge it!",
	),
	last: gettext(
		"That is their last card. If nobody challenges it, they win the deal.",
	),
	ace: gettext(
		"Nothing beats an ace. Unless it is challenged, the same player leads again.",
	),
	passed: gettext(
		"You have passed, so you sit out this round. You can still challenge.",
	),
	bound: gettext(
		"At this table you cannot pass while you hold a card that fits.",
	),
	verdict: gettext(
		"A challenge ends the round. Whoever was right leads the next.",
	),
};
const ADVICE = ["opening", "caught"];
const FOLLOWING = gettext(
	"Lay a higher card of the same suit, or bluff, or pass.",
);
/** These tips tell what is in the hand, so the room hears other words or none. */
const ALOUD = { follow: FOLLOWING, stuck: FOLLOWING, caught: "", bound: "" };

export function tips(match) {
	if (match.you === null || !match.wait) return [];
	const { view, legal } = match;
	const own = view.seats[match.you];
	const top = topCard(match);
	const asked = legal.includes("allow");
	const following = hasTurn(match) && top;
	const fits = own.hand.some((card) => isClaimable(view, card));
	const applies = {
		caught: holdsClaimedCard(match),
		last: asked && isLastCard(match),
		goal: true,
		lead: hasTurn(match) && !top,
		opening: hasTurn(match) && !top,
		follow: following && fits,
		stuck: following && !fits,
		bound: following && !legal.includes("pass"),
		hold: asked,
		ace: asked && top.claim[0] === "A",
		queue: hasTurn(match) && onHold(match),
		passed: own.passed,
		verdict: view.challenge,
	};
	return Object.keys(applies)
		.filter((id) => applies[id])
		.map((id) => ({
			id,
			text: TEXTS[id],
			advice: ADVICE.includes(id),
			aloud: ALOUD[id] ?? TEXTS[id],
		}));
}
