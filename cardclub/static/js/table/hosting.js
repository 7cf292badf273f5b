// A pause, as everybody sees it, and the host's buttons: pause, resume, and move for the absent.

import { format, gettext } from "../i18n.js";
import { isOffered } from "./actions.js";
import { HOUR_AND_MINUTE, moment } from "./clocks.js";
import { setText } from "./elements.js";

/**
 * @typedef {import("./actions.js").Listing & { paused_until: number | null }} Match
 * @typedef {{ name: (seat: number) => string,
 *   request: (method: string, path: string) => Promise<{ ok: boolean }> }} Table
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {Table} table
 * @param {() => void} uncover closes whatever lies over the cloth
 * @returns {(match: Match) => void}
 */
export function mountHosting(table, uncover) {
	const [pause, resume, moveNow] = ["pause", "resume", "move-now"].map(part);
	/** @type {number | null} */
	let absent = null;

	pause.addEventListener("click", async () => {
		if (!(await table.request("PUT", "pause")).ok) return;
		uncover();
		resume.focus();
	});
	resume.addEventListener("click", async () => {
		if ((await table.request("DELETE", "pause")).ok) part("stage").focus();
	});
	moveNow.addEventListener("click", () =>
		table.request("POST", `seats/${absent}/move`),
	);

	return (match) => {
		const until = match.paused_until;
		pause.hidden = !isOffered(match, "pause");
		resume.hidden = !isOffered(match, "resume");
		part("paused").hidden = !until;
		part("stage").inert = Boolean(until);
		if (until) {
			const time = moment(until, /** @type {any} */ (HOUR_AND_MINUTE));
			const words = gettext("Play goes on at %(time)s at the latest.");
			setText(part("paused-words"), format(words, { time }));
		}
		absent =
			match.actions.find(({ action }) => action === "move_now")?.seat ?? null;
		part("absent").hidden = absent === null;
		if (absent === null) return;
		const words = gettext("%(name)s is not connected.");
		setText(part("absent-words"), format(words, { name: table.name(absent) }));
	};
}
