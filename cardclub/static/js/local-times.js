// Shows times on this device's clock, for a reader whose time zone the club does not know.

/** What each word in `data-local` shows.
 * @type {Record<string, Intl.DateTimeFormatOptions>}
 */
const PARTS = {
	day: { day: "numeric", month: "short" },
	date: { day: "numeric", month: "short", year: "numeric" },
	weekday: { weekday: "short", day: "numeric", month: "short" },
	time: { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
};

function rewrite() {
	const { lang } = document.documentElement;
	for (const time of document.querySelectorAll("time[data-local]")) {
		const parts = time.getAttribute("data-local")?.split(" ") ?? [];
		time.removeAttribute("data-local");
		const moment = new Date(time.getAttribute("datetime") ?? "");
		// The club's English puts the day before the month.
		time.textContent = moment.toLocaleString(
			lang === "en" ? "en-GB" : lang,
			Object.assign({}, ...parts.map((part) => PARTS[part])),
		);
	}
}

export function start() {
	rewrite();
	new MutationObserver(rewrite).observe(document.body, {
		childList: true,
		subtree: true,
	});
}
