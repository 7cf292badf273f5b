// The players, what one may do about a late one, and the ways out of a match.

import { format, gettext, ngettext } from "../i18n.js";
import { isOffered, untilNextAction } from "./actions.js";
import { now } from "./clocks.js";
import { button, byId, el, pictured, setText } from "./elements.js";
import { ask } from "./notes.js";
import { closePanel } from "./panel.js";
import { helpOf } from "./seat-help.js";
import { awayWords, seatPicture } from "./seats.js";
import { listed } from "./words.js";

// A browser fires a timer at once if it is set for more than 24 days.
const LONGEST_TIMER_MS = 24 * 3600 * 1000;

/** A member's name leads to their profile. */
export function playerName(table, seat) {
	const { name, bot } = table.match.seats[seat];
	// A replay's seats may be from before a change of name.
	if (name !== table.name(seat) || bot) return el("span", "", table.name(seat));
	const link = el("a", "", name);
	link.href = `/members/${encodeURIComponent(name)}/`;
	return link;
}

function playerRow(table, seat) {
	const facts = el("span", "help");
	const give = button(
		pictured("clock", gettext("Give time")),
		"button small",
		() => table.request("POST", `seats/${seat}/time`),
	);
	const remove = button(
		pictured("close", gettext("Remove")),
		"button small danger",
		async () => {
			const question = format(gettext("Remove %(name)s from the match?"), {
				name: table.name(seat),
			});
			if (await ask(question, { yes: gettext("Remove"), grave: true }))
				table.request("DELETE", `seats/${seat}`);
		},
	);
	const callStandIn = button(
		pictured("bot", gettext("Call the stand-in")),
		"button small",
		() => table.request("DELETE", `seats/${seat}`),
	);
	const who = el("div", "grow");
	const help = helpOf(seat);
	let named = null;
	const picture = el("span");
	byId("players").append(el("li", "", picture, who, give, callStandIn, remove));

	return (match) => {
		if (named !== table.name(seat))
			who.replaceChildren(playerName(table, seat), facts);
		named = table.name(seat);
		picture.replaceChildren(seatPicture(match.seats[seat]));
		const { away_until, missed, link_made, stand_in } = match.seats[seat];
		const missedWords = ngettext(
			"%(count)s turn missed",
			"%(count)s turns missed",
			missed,
		);
		const parts = [
			help?.words,
			away_until > now() && awayWords(away_until),
			stand_in && gettext("Stand-in"),
			missed && format(missedWords, { count: missed }),
			link_made && gettext("Has a link from the host"),
		];
		setText(facts, match.wait ? parts.filter(Boolean).join(" · ") : "");
		give.hidden = !isOffered(match, "give_time", seat);
		const isSilent = isOffered(match, "remove", seat);
		remove.hidden = !isSilent || !match.rated;
		callStandIn.hidden = !isSilent || match.rated;
	};
}

function waysOut(table) {
	const [cancel, answer] = ["cancel", "offer-answer"].map(byId);
	let offered = false;
	let mayEndIt = false;

	byId("resign").addEventListener("click", async () => {
		const agreed = await ask(gettext("Resign this match?"), {
			detail:
				byId("resign").dataset.detail ??
				gettext("You give up your seat and cannot come back."),
			yes: gettext("Resign"),
			grave: true,
		});
		if (agreed && (await table.send("leave")).ok) closePanel();
	});
	async function toggleOffer() {
		const mustAsk = mayEndIt && !offered;
		const question = [
			gettext("Cancel this match?"),
			{
				detail: gettext("A cancelled match has no result."),
				yes: gettext("Cancel the match"),
				grave: true,
			},
		];
		if (!mustAsk || (await ask(...question)))
			table.request(offered ? "DELETE" : "PUT", "cancel");
	}
	cancel.addEventListener("click", toggleOffer);
	answer?.addEventListener("click", toggleOffer);

	return (match) => {
		offered = isOffered(match, "withdraw_cancel");
		const inPlay = offered || isOffered(match, "offer_cancel");
		const others = [...match.seats.keys()].filter(
			(seat) => match.seats[seat].wants_cancel && seat !== match.you,
		);
		mayEndIt = match.practice || others.length > 0;
		byId("ways-out").hidden = !inPlay;
		if (offered) setText(cancel.lastChild, gettext("Withdraw the offer"));
		else if (match.practice)
			setText(cancel.lastChild, gettext("Cancel the match"));
		else if (others.length)
			setText(cancel.lastChild, gettext("Agree to cancel"));
		else setText(cancel.lastChild, gettext("Offer to cancel"));
		const offers = ngettext(
			"%(names)s offers to cancel. It takes every player to agree.",
			"%(names)s offer to cancel. It takes every player to agree.",
			others.length,
		);
		const names = listed(others.map(table.name));
		const words = offered
			? gettext("You offer to cancel. The offer ends with your next move.")
			: format(offers, { names });
		const stands = inPlay && (offered || others.length > 0);
		setText(byId("cancel-words"), words);
		byId("cancel-words").hidden = !stands;
		if (answer) {
			byId("offer").hidden = !stands;
			setText(byId("offer-words"), words);
			setText(
				answer.lastChild,
				offered ? gettext("Withdraw") : gettext("Agree"),
			);
		}
		for (const mark of document.querySelectorAll("[data-offer]"))
			mark.hidden = !(inPlay && others.length && !offered);
	};
}

export function mountOptions(table) {
	const parts = table.match.seats.map((_, seat) => playerRow(table, seat));
	if (table.match.you !== null) parts.push(waysOut(table));
	let timer = 0;
	return function draw(match) {
		for (const update of parts) update(match);
		clearTimeout(timer);
		const wait = Math.min(untilNextAction(match), LONGEST_TIMER_MS);
		timer = setTimeout(draw, wait, match);
	};
}
