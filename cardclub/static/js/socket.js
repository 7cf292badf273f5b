// A socket to the club that comes back by itself.

// The club sends a heartbeat every 5 s.
const SILENCE_MS = 12000;
const LONGEST_PAUSE_MS = 5000;
const FINAL_CODES = [4401, 4404];

/** `onState` gets "open", "lost", or "refused" with the close code, after which nothing is tried. */
export function openSocket({ path, onMessage, onState = () => {} }) {
	let socket = null;
	let timer = 0;
	let failures = 0;
	let heardAt = 0;
	let ended = false;
	const listening = new AbortController();
	const { signal } = listening;

	function drop() {
		clearTimeout(timer);
		if (!socket) return;
		socket.onopen = socket.onmessage = socket.onclose = null;
		socket.close();
		socket = null;
	}

	function lose() {
		drop();
		onState("lost");
		// Spread out, so that a restarted club is not met by everybody at once.
		const pause = Math.min(LONGEST_PAUSE_MS, 400 * 2 ** failures++);
		timer = setTimeout(connect, pause * (0.5 + Math.random() / 2));
	}

	function listen() {
		clearTimeout(timer);
		heardAt = Date.now();
		timer = setTimeout(lose, SILENCE_MS);
	}

	function connect() {
		if (ended) return;
		drop();
		const url = new URL(typeof path === "function" ? path() : path, location);
		url.protocol = url.protocol.replace("http", "ws");
		socket = new WebSocket(url);
		listen();
		socket.onopen = () => onState("open");
		socket.onmessage = ({ data }) => {
			const message = JSON.parse(data);
			// Being turned away at the door is no reason to come back sooner.
			if (message.type !== "refused") failures = 0;
			listen();
			onMessage(message);
		};
		socket.onclose = ({ code }) => {
			if (!FINAL_CODES.includes(code)) return lose();
			close();
			onState("refused", code);
		};
	}

	function reconnect() {
		if (ended) return;
		onState("lost");
		connect();
	}

	function close() {
		ended = true;
		listening.abort();
		drop();
	}

	addEventListener("online", reconnect, { signal });
	addEventListener("offline", reconnect, { signal });
	// A sleeping phone runs no timers, and its socket may have died without a word.
	document.addEventListener(
		"visibilitychange",
		() => {
			const doubtful = !socket || Date.now() - heardAt > SILENCE_MS;
			if (!document.hidden && doubtful) reconnect();
		},
		{ signal },
	);
	connect();

	return {
		/** False if the socket is not open: nothing is queued. */
		send(message) {
			if (socket?.readyState !== WebSocket.OPEN) return false;
			socket.send(JSON.stringify(message));
			return true;
		},
		reconnect,
		close,
	};
}
