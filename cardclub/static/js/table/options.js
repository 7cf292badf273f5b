// The players, what one may do about a late one, and the ways out of a match.

import { format, gettext, ngettext } from "../i18n.js";
import { isOffered, untilNextAction } from "./actions.js";
import { now } from "./clocks.js";
import { button, byId, el, setText } from "./elements.js";
import { ask } from "./notes.js";
import { closePanel } from "./panel.js";
import { awayWords } from "./seats.js";
import { listed } from "./words.js";

// A browser fires a timer at once if it is set for more than 24 days.
const LONGEST_TIMER_MS = 24 * 3600 * 1000;

/** A member's name leads to their profile. */
export function playerName(table, seat) {
	const { name, bot } = table.match.seats[seat];
	if (!name || bot) return el("span", "", table.name(seat));
	const link = el("a", "", name);
	link.href = `/members/${encodeURIComponent(name)}/`;
	return link;
}

function playerRow(table, seat) {
	const facts = el("span", "help");
	const give = button(gettext("Give time"), "button small", () =>
		table.request("POST", `seats/${seat}/time`),
	);
	const remove = button(gettext("Remove"), "button small danger", async () => {
		const question = format(gettext("Remove %(name)s from the match?"), {
			name: table.name(seat),
		});
		if (await ask(question, { yes: gettext("Remove"), grave: true }))
			table.request("DELETE", `seats/${seat}`);
	});
	const who = el("div", "grow", playerName(table, seat), facts);
	byId("players").append(el("li", "", who, give, remove));

	return (match) => {
		const { away_until, missed } = match.seats[seat];
		const missedWords = ngettext(
			"%(count)s turn missed",
			"%(count)s turns missed",
			missed,
		);
		const parts = [
			away_until > now() && awayWords(away_until),
			missed && format(missedWords, { count: missed }),
		];
		setText(facts, match.wait ? parts.filter(Boolean).join(" · ") : "");
		give.hidden = !isOffered(match, "give_time", seat);
		remove.hidden = !isOffered(match, "remove", seat);
	};
}

function waysOut(table) {
	const [cancel, answer] = ["cancel", "offer-answer"].map(byId);
	let offered = false;
	let mayEndIt = false;

	byId("resign").addEventListener("click", async () => {
		const agreed = await ask(gettext("Resign this match?"), {
			detail: gettext("You give up your seat and cannot come back."),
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
		if (offered) setText(cancel, gettext("Withdraw the offer"));
		else if (match.practice) setText(cancel, gettext("Cancel the match"));
		else if (others.length) setText(cancel, gettext("Agree to cancel"));
		else setText(cancel, gettext("Offer to cancel"));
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
			setText(answer, offered ? gettext("Withdraw") : gettext("Agree"));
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
