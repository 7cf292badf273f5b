// By correspondence: the way from the member's own seat to their standing orders.

import { gettext } from "../../i18n.js";
import { button, el, icon } from "../../tables/elements.js";

export function standingOrder(table) {
	const title = gettext("When to ask me");
	const element = button(
		[icon("bell"), el("span", "", title)],
		"button quiet bluff-order-button",
		table.openOrders,
	);
	element.title = title;

	function draw({ wait }) {
		element.hidden = !table.openOrders || !wait;
	}

	return { element, draw };
}
