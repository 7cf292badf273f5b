// The players, what one may do about a late one, and the ways out of a match.

import { format, gettext, ngettext } from "../i18n.js";
import { now } from "./clocks.js";
import { button, byId, el, setText } from "./elements.js";
import { ask } from "./notes.js";
import { closePanel } from "./panel.js";
import { awayWords } from "./seats.js";
import { listed } from "./words.js";

const SILENCE_MS = 14 * 24 * 3600 * 1000;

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
		const { bot, away_until, missed } = match.seats[seat];
		const clock = match.clocks.find((each) => each.seat === seat);
		const opponent = match.you !== null && seat !== match.you && !bot;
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
		const runsOut = clock && !match.remind_only && match.wait?.kind !== "race";
		give.hidden = !(opponent && runsOut && match.legal.includes("leave"));
		const silent = match.remind_only && now() - clock?.started > SILENCE_MS;
		// Also for a player who is out, or the match could stick for ever.
		remove.hidden = !(opponent && silent);
	};
}

function waysOut(table) {
	const cancel = byId("cancel");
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
	cancel.addEventListener("click", async () => {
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
	});

	return (match) => {
		const inPlay = match.legal.includes("leave");
		const others = [...match.seats.keys()].filter(
			(seat) => match.seats[seat].wants_cancel && seat !== match.you,
		);
		offered = match.seats[match.you].wants_cancel;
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
		setText(byId("cancel-words"), format(offers, { names }));
		byId("cancel-words").hidden = !others.length;
		for (const mark of document.querySelectorAll("[data-offer]"))
			mark.hidden = !(inPlay && others.length && !offered);
	};
}

export function mountOptions(table) {
	const parts = table.match.seats.map((_, seat) => playerRow(table, seat));
	if (table.match.you !== null) parts.push(waysOut(table));
	return (match) => {
		for (const update of parts) update(match);
	};
}
