// The method of docs/players/shuffle.md, written again for the browser. It needs crypto.subtle.

const METHOD = "hmac-sha256-v1";
const WORD = 2 ** 32;
const DECK = [..."CDHS"].flatMap((suit) =>
	[..."23456789TJQKA"].map((rank) => rank + suit),
);

const bytes = (text) => new TextEncoder().encode(text);
const sha256 = (text) => crypto.subtle.digest("SHA-256", bytes(text));
const hex = (buffer) =>
	Array.from(new Uint8Array(buffer), (byte) =>
		byte.toString(16).padStart(2, "0"),
	).join("");

async function* words(key, number) {
	for (let block = 0; ; block++) {
		const message = bytes(`${number}:${block}`);
		const view = new DataView(await crypto.subtle.sign("HMAC", key, message));
		for (let at = 0; at < view.byteLength; at += 4) yield view.getUint32(at);
	}
}

async function shuffled(key, number, cards) {
	const order = DECK.filter((card) => cards.includes(card));
	const stream = words(key, number);
	for (let last = order.length - 1; last > 0; last--) {
		const choices = last + 1;
		let word;
		do word = (await stream.next()).value;
		while (word >= WORD - (WORD % choices));
		const picked = word % choices;
		[order[last], order[picked]] = [order[picked], order[last]];
	}
	return order;
}

/** Whether the record's seed has its hash, and every shuffle follows from the proof. */
export async function shufflesFollow({ proof, shuffles }) {
	if (proof.method !== METHOD) return false;
	if (hex(await sha256(proof.seed)) !== proof.commitment) return false;
	const key = await crypto.subtle.importKey(
		"raw",
		await sha256([proof.seed, ...proof.entropy].join(":")),
		{ name: "HMAC", hash: "SHA-256" },
		false,
		["sign"],
	);
	for (const [number, text] of shuffles.entries()) {
		const expected = await shuffled(key, number, text.split(" "));
		if (expected.join(" ") !== text) return false;
	}
	return true;
}
