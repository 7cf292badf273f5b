// This browser's share in a table's shuffles. See docs/players/shuffle.md.

const made = new Map();

/** Made once for each seed, and kept, so that the match page can find it in the proof. */
export function entropyFor(commitment) {
	const key = `entropy:${commitment}`;
	if (!made.has(key)) made.set(key, randomHex());
	try {
		if (!localStorage.getItem(key)) localStorage.setItem(key, made.get(key));
		return localStorage.getItem(key);
	} catch {
		// Storage is off or full: the share still counts, but cannot be looked for afterwards.
		return made.get(key);
	}
}

function randomHex() {
	const bytes = crypto.getRandomValues(new Uint8Array(16));
	return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(
		"",
	);
}

document.addEventListener("submit", ({ target }) => {
	const { commitment, entropy } = target.elements;
	if (commitment && entropy) entropy.value = entropyFor(commitment.value);
});
