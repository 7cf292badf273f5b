// The match's socket: keeps the table current, says when it is not, and sees each move through.

import { gettext } from "../i18n.js";
import { openSocket } from "../socket.js";
import { randomHex } from "./api.js";
import { setClubTime } from "./clocks.js";
import { byId, el } from "./elements.js";

const GRACE_MS = 700;
const FIRST_GRACE_MS = 3000;
const ANSWER_MS = 4000;
const RETRY_MS = 1000;

function showState(state, cause) {
	const link = el("a", "", gettext("Reload"));
	link.href = location.pathname;
	const words = {
		current: [],
		lost: [cause ?? gettext("Connection lost. Reconnecting…")],
		refused: [gettext("This table is no longer kept up to date."), " ", link],
	};
	if (byId("table").dataset.connection === state && !cause) return;
	byId("table").dataset.connection = state;
	byId("connection").replaceChildren(...words[state]);
}

/** `onMatch` gets each match that is not older than the last, with only what is new in its log. */
export function connect(first, onMatch) {
	// Moves without an answer, by key, in the order made.
	const unanswered = new Map();
	let revision = first.revision;
	let current = false;
	let refusal = null;
	let warning = setTimeout(showState, FIRST_GRACE_MS, "lost");
	let overdue = 0;

	function expectAnswer() {
		overdue ||= setTimeout(socket.reconnect, ANSWER_MS);
	}

	function stopExpecting() {
		clearTimeout(overdue);
		overdue = 0;
	}

	function transmit(message) {
		if (current && socket.send(message)) expectAnswer();
	}

	const sync = () => transmit({ type: "sync" });

	function settle(key, answer) {
		unanswered.get(key)?.resolve(answer);
		unanswered.delete(key);
	}

	function receiveMatch(match) {
		const isFirst = !current;
		current = true;
		clearTimeout(warning);
		warning = 0;
		showState("current");
		if (match.revision >= revision) {
			const log = (match.log ?? []).filter((each) => each.revision > revision);
			revision = match.revision;
			onMatch({ ...match, log });
			// Only the players have a chat and a rematch to wait for.
			if (match.status !== "playing" && match.you === null) socket.close();
		} else if (isFirst) {
			// The club has been restored from a backup: what we hold never happened.
			return location.reload();
		}
		if (isFirst)
			for (const { message } of unanswered.values()) transmit(message);
	}

	function onMessage(message) {
		const { type, key, code, detail } = message;
		stopExpecting();
		if (message.now) setClubTime(message.now);
		if (type === "match") receiveMatch(message);
		else if (type === "heartbeat" && message.revision > revision) sync();
		else if (type === "ack") settle(key, { ok: true });
		else if (code === "too_many_sockets") showState("lost", detail);
		else if (type === "refused" && code === "try_again") retry(key);
		else if (type === "refused") settle(key, { ok: false, code, detail });
	}

	function retry(key) {
		const again = () =>
			unanswered.has(key) && transmit(unanswered.get(key).message);
		setTimeout(again, RETRY_MS);
	}

	function onState(state) {
		current = false;
		stopExpecting();
		if (state === "lost") warning ||= setTimeout(showState, GRACE_MS, "lost");
		if (state !== "refused") return;
		clearTimeout(warning);
		showState("refused");
		const detail = gettext("This table is no longer kept up to date.");
		refusal = { ok: false, code: "closed", detail };
		for (const key of unanswered.keys()) settle(key, refusal);
	}

	const path = () => `/ws/matches/${first.id}/?since=${revision}`;
	const socket = openSocket({ path, onMessage, onState });
	document.addEventListener("visibilitychange", () => {
		if (!document.hidden) sync();
	});

	return {
		sync,
		/** For what may be lost. False if it was not sent. */
		tell: (message) => current && socket.send(message),
		move(move, step) {
			if (refusal) return Promise.resolve(refusal);
			const message = { type: "move", move, step, key: randomHex() };
			return new Promise((resolve) => {
				unanswered.set(message.key, { message, resolve });
				transmit(message);
			});
		},
	};
}
