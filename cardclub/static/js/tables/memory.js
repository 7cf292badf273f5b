// Small choices that this browser remembers, where it is allowed to.

// On a shared device each person has their own, and starts from what was chosen there before.
function ownKey(key) {
	const { member, shared } = document.body.dataset;
	const own = `${member}:${key}`;
	return shared !== undefined || localStorage.getItem(own) ? own : key;
}

export function recall(key, otherwise) {
	try {
		return (
			JSON.parse(
				localStorage.getItem(ownKey(key)) ?? localStorage.getItem(key),
			) ?? otherwise
		);
	} catch {
		return otherwise;
	}
}

export function remember(key, value) {
	try {
		localStorage.setItem(ownKey(key), JSON.stringify(value));
	} catch {
		// The choice then lasts as long as the page.
	}
}
