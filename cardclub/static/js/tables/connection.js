// The match's socket: keeps the table current, says when it is not, and sees each move through.

import { gettext } from "../i18n.js";
import { setTurnCount } from "../site.js";
import { openSocket } from "../socket.js";
import { randomHex } from "./api.js";
import { setClubTime } from "./clocks.js";
import { byId, el } from "./elements.js";

const GRACE_MS = 700;
const FIRST_GRACE_MS = 3000;
const ANSWER_MS = 4000;
const RETRY_MS = 1000;
const SIGNED_OUT = 4401;

// A shared device has several, and the table is current only while all of them are.
const troubled = new Set();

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

/** The table goes, as none of its buttons would work and its hand is not for this browser. */
function showSignedOut() {
	for (const dialog of document.querySelectorAll("dialog[open]"))
		dialog.close();
	for (const part of document.querySelectorAll(
		"#table, [data-open], [data-rules]",
	))
		part.hidden = true;
	setTurnCount(0);
	byId("signed-out").hidden = false;
	byId("signed-out").focus();
}

/**
 * `onMatch` gets each match that is not older than the last, with only what is new in its log.
 * It is `belated` if its news may have come about while the page was asleep or cut off.
 * `query` says whose socket it is, and `onRefused` replaces the word that they are signed out.
 * A screen has a `route` of its own, and a page that came early has its own way to `open`.
 */
export function connect(first, onMatch, options = {}) {
	const { member } = document.body.dataset;
	// Else the socket of a forgotten tab would come back as the next person on the device.
	const { query = member ? `as=${member}` : "", onRefused } = options;
	const listening = new AbortController();
	// Moves without an answer, by key, in the order made.
	const unanswered = new Map();
	let revision = first.revision;
	let current = false;
	let refusal = null;
	let warning = setTimeout(warn, FIRST_GRACE_MS);
	let overdue = 0;
	let wokeAt = -Infinity;

	function warn() {
		troubled.add(socket);
		showState("lost");
	}

	function stopWarning() {
		clearTimeout(warning);
		warning = 0;
		troubled.delete(socket);
		if (!troubled.size) showState("current");
	}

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
		// A sign-in that ended while there was no socket makes the next one an onlooker's.
		if (first.you !== null && match.you === null) {
			socket.close();
			return onState("refused", SIGNED_OUT);
		}
		const isFirst = !current;
		current = true;
		stopWarning();
		if (match.revision >= revision) {
			const log = (match.log ?? []).filter((each) => each.revision > revision);
			revision = match.revision;
			// A socket that outlived a locked screen brings what it had held back.
			const belated = isFirst || performance.now() - wokeAt < ANSWER_MS;
			onMatch({ ...match, log, belated });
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

	function onState(state, code) {
		current = false;
		stopExpecting();
		if (state === "lost") warning ||= setTimeout(warn, GRACE_MS);
		if (state !== "refused") return;
		if (onRefused) return onRefused();
		clearTimeout(warning);
		showState("refused");
		// A player may always see their own table, so only signing out gets them refused.
		if (code === SIGNED_OUT || first.you !== null) showSignedOut();
		const detail = gettext("This table is no longer kept up to date.");
		refusal = { ok: false, code: "closed", detail };
		for (const key of unanswered.keys()) settle(key, refusal);
	}

	const path = () =>
		`/ws/${options.route ?? "matches"}/${first.id}/?since=${revision}${query && `&${query}`}`;
	const socket = (options.open ?? openSocket)({ path, onMessage, onState });
	document.addEventListener(
		"visibilitychange",
		() => {
			if (document.hidden) return;
			wokeAt = performance.now();
			sync();
		},
		{ signal: listening.signal },
	);

	return {
		sync,
		close() {
			socket.close();
			listening.abort();
			stopExpecting();
			stopWarning();
		},
		/** For what may be lost. False if it was not sent. */
		tell: (message) => current && socket.send(message),
		move(move, step) {
			if (refusal) return Promise.resolve(refusal);
			wokeAt = -Infinity;
			const message = { type: "move", move, step, key: randomHex() };
			return new Promise((resolve) => {
				unanswered.set(message.key, { message, resolve });
				transmit(message);
			});
		},
	};
}
