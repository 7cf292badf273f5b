import { format, ngettext } from "../../i18n.js";
import { el } from "../../tables/elements.js";

const LONGEST_ROW = 5;

/** A seat's tokens, with a ring for each that it has lost. Too many for a row are a number. */
export function tokens({ view, options }, seat) {
	const count = view.seats[seat].tokens;
	const atStart =
		(options.deals ?? options.tokens) + (options.head_start?.[seat] ?? 0);
	const discs = Array.from({ length: atStart }, (_, index) =>
		el("span", index < count ? "token" : "token lost"),
	);
	const shown = atStart > LONGEST_ROW ? [discs[0], el("b", "", count)] : discs;
	const row = el("span", "tokens", ...shown);
	const words = ngettext("%(count)s token", "%(count)s tokens", count);
	row.setAttribute("role", "img");
	row.setAttribute("aria-label", format(words, { count }));
	return row;
}
