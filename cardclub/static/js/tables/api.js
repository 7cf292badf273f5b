// Calls to the club that are not moves.

import { gettext } from "../i18n.js";

const PATIENCE_MS = 20000;

export const csrfHeader = () => ({
	"X-CSRFToken": document.querySelector("[data-csrf]").dataset.csrf,
});

let actor = "";

/** On a device that holds several seats: the query that says whose the table's calls are. */
export function actAs(query) {
	actor = query;
}

/** Resolves to { ok: true, data } or { ok: false, code, detail }, and never rejects. */
export async function call(method, path, body, query = actor) {
	const rest = query && `${path.includes("?") ? "&" : "?"}${query}`;
	try {
		const response = await fetch(`/api/v1/${path}${rest}`, {
			method,
			headers: { ...csrfHeader(), "Content-Type": "application/json" },
			body: body && JSON.stringify(body),
			signal: AbortSignal.timeout(PATIENCE_MS),
		});
		const data = response.status === 204 ? null : await response.json();
		if (response.ok) return { ok: true, data };
		return { ok: false, code: data.code, detail: data.detail };
	} catch {
		const detail = gettext("The club could not be reached. Try again.");
		return { ok: false, code: "unreachable", detail };
	}
}

export const randomHex = () =>
	[...crypto.getRandomValues(new Uint8Array(16))]
		.map((byte) => byte.toString(16).padStart(2, "0"))
		.join("");
