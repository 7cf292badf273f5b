// Fetches a table's scripts and styles ahead, or a whole field would ask for them at the first deal.

const IMPORT = /(?:from|^import) "(\.[^"]+)"/gm;

/**
 * One at a time, as the page itself comes first. They stay in the browser's cache.
 * @param {string[]} addresses
 */
export async function fetchAhead(addresses) {
	const wanted = new Set(
		addresses.map((each) => new URL(each, location.href).href),
	);
	for (const address of wanted) {
		const text = await (await fetch(address)).text();
		if (address.endsWith(".js"))
			for (const [, path] of text.matchAll(IMPORT))
				wanted.add(new URL(path, address).href);
	}
}
