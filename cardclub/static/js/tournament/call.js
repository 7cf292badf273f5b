// Follows a member's evening while they are on another page, such as the rules.

import { recall, remember } from "../table/memory.js";
import { follow, note } from "./follow.js";

const KEY = "evening";

/** @param {string | null} id The evening that this browser's member is checked in to. */
export const expectCalls = (id) => remember(KEY, id);

/** @param {(match: string, game: string) => void} call */
export function callToTables(call) {
	const id = recall(KEY, null);
	// The evening's own pages carry the player themselves.
	if (document.querySelector(`[data-id="${CSS.escape(id)}"]`)) return;
	follow(
		id,
		({ status, match, game }) => {
			if (!["planned", "running"].includes(status)) expectCalls(null);
			else if (match && note("carried-to") !== match) call(match, game);
		},
		(state) => state === "refused" && expectCalls(null),
	);
}
