// A table's page that came before the end of a break: it holds no cards, and waits for them.

import { openSocket } from "../socket.js";

/** @typedef {{ path: any, onMessage: (message: object) => void, onState?: () => void }} Listener */

/**
 * The match, once it may be seen, and an `openSocket` that hands over the socket that brought it.
 * @param {{ id: string, hidden_ms: number }} early
 * @param {boolean} isShared Such a device has sockets of its own, so it loads the page again.
 * @returns {Promise<{ first: object, open: typeof openSocket }>}
 */
export function awaitCards({ id, hidden_ms }, isShared) {
	return new Promise((resolve) => {
		if (isShared) {
			setTimeout(() => location.reload(), hidden_ms);
			return;
		}
		const { member } = document.body.dataset;
		/** @type {Listener | undefined} */
		let heir;
		/** What came before the table was ready for it.
		 * @type {((heir: Listener) => void)[]} */
		const owed = [];
		const socket = openSocket({
			path: () =>
				heir?.path() ?? `/ws/matches/${id}/${member ? `?as=${member}` : ""}`,
			onMessage(/** @type {{ type: string }} */ message) {
				if (heir) return heir.onMessage(message);
				if (message.type !== "match") return;
				owed.push((to) => to.onMessage(message));
				resolve({ first: message, open });
			},
			onState: /** @type {any} */ (
				(/** @type {any[]} */ ...state) => {
					if (heir) /** @type {any} */ (heir.onState)(...state);
					else if (state[0] === "refused") location.reload();
					else owed.push((to) => /** @type {any} */ (to.onState)(...state));
				}
			),
		});

		/** @param {Listener} listener */
		function open(listener) {
			// The page must be whole before it gets a message.
			setTimeout(() => {
				heir = listener;
				for (const tell of owed) tell(listener);
			});
			return socket;
		}
	});
}
