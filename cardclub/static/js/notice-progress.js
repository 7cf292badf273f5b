// Keeps the line that says how a message's sending goes up to date.

/** @type {Record<string, string>} */
const LOOKS = { sent: "success", refused: "error", delayed: "warning" };
/** How long to wait before asking again. The other states are final.
 * @type {Record<string, number>} */
const PAUSE_MS = { sending: 1000, delayed: 5000 };

/** @param {HTMLElement} line */
export async function start(line) {
	let { state = "", progress: address = "" } = line.dataset;
	while (state in PAUSE_MS) {
		await new Promise((resolve) => setTimeout(resolve, PAUSE_MS[state]));
		try {
			const found = await (await fetch(address)).json();
			if (found.state === state) continue;
			state = line.dataset.state = found.state;
			line.hidden = !state;
			line.className = `message ${LOOKS[state] ?? ""}`;
			line.textContent = found.text;
		} catch {
			// The club is out of reach: the line stands until the next try.
		}
	}
}
