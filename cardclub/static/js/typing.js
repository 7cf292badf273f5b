// Keeps the field that somebody types in from being pushed off the screen.

/** @param {() => void} change Something that may add to the page above the field. */
export function keepingFieldInView(change) {
	const field = document.activeElement;
	const before = field?.matches("input, textarea") && boxInView(field);
	change();
	if (!field?.isConnected || !before || boxInView(field)) return;
	const top = field.getBoundingClientRect().top - before.top;
	scrollBy({ top, behavior: "instant" });
}

/** A phone's keyboard covers part of the window. @param {Element} field */
function boxInView(field) {
	const { offsetTop = 0, height = innerHeight } = visualViewport ?? {};
	const box = field.getBoundingClientRect();
	const seen = box.bottom > offsetTop && box.bottom <= offsetTop + height + 1;
	return seen ? box : null;
}
