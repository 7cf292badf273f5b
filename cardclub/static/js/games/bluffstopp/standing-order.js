// By correspondence: which cards the member wants to be asked about.

import { gettext } from "../../i18n.js";
import { button, el, icon } from "../../table/elements.js";

export function standingOrder(table) {
	const title = gettext("When to ask me");
	const [sometimes, always] = [false, true].map((ask_always) => {
		const input = el("input");
		Object.assign(input, { type: "radio", name: "standing-order" });
		input.addEventListener("change", async () => {
			const body = { ask_always };
			const answer = await table.request("PUT", "standing-order", body);
			if (!answer.ok) draw(table.match);
		});
		return input;
	});
	const dialog = el(
		"dialog",
		"bluff-order",
		el(
			"div",
			"stack",
			el("h2", "", title),
			el(
				"label",
				"choice",
				sometimes,
				gettext(
					"Only when I am next, an ace is claimed, or the player is down to two cards or fewer",
				),
			),
			el("label", "choice", always, gettext("About every card")),
			el(
				"p",
				"help",
				gettext(
					"Other cards are let go for you, unless nobody else would be asked. You can still challenge a card while it is on top. The others are not told what you choose.",
				),
			),
			button(gettext("Close"), "button primary", () => dialog.close()),
		),
	);
	dialog.setAttribute("aria-label", title);
	// Outside the stage, whose felt would give it the wrong colours.
	document.body.append(dialog);
	const element = button(
		[icon("bell"), el("span", "", title)],
		"button quiet bluff-order-button",
		() => dialog.showModal(),
	);
	element.title = title;

	function draw({ mine, pace, wait }) {
		element.hidden = !mine || !wait || pace !== "correspondence";
		(mine?.ask_always ? always : sometimes).checked = true;
	}

	return { element, draw };
}
