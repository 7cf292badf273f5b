import { format, ngettext } from "../../i18n.js";
import { el } from "../../table/elements.js";

/** A seat's tokens, with a ring for each that it has lost. */
export function tokens(count, atStart) {
	const discs = Array.from({ length: atStart }, (_, index) =>
		el("span", index < count ? "token" : "token lost"),
	);
	const row = el("span", "tokens", ...discs);
	const words = ngettext("%(count)s token", "%(count)s tokens", count);
	row.setAttribute("role", "img");
	row.setAttribute("aria-label", format(words, { count }));
	return row;
}
