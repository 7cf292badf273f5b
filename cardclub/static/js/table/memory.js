// Small choices that this browser remembers, where it is allowed to.

export function recall(key, otherwise) {
	try {
		return JSON.parse(localStorage.getItem(key)) ?? otherwise;
	} catch {
		return otherwise;
	}
}

export function remember(key, value) {
	try {
		localStorage.setItem(key, JSON.stringify(value));
	} catch {
		// The choice then lasts as long as the page.
	}
}
