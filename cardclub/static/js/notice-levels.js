// The notice settings page: keeps the three levels and the boxes under them in step.

/** @param {HTMLFormElement} form */
export function start(form) {
	const inputs = [...form.querySelectorAll("input")];
	const levels = inputs.filter((input) => input.name === "level");
	const boxes = inputs.filter((input) => input.closest("table"));
	const ticked = () => new Set(boxes.filter((box) => box.checked));
	// Remembered, so that trying a level loses nothing before it is saved.
	let own = ticked();

	/** @type {Record<string, (box: HTMLInputElement) => boolean>} */
	const ticks = {
		everything: () => true,
		needed: (box) => !("news" in box.dataset),
		nothing: () => false,
		own: (box) => own.has(box),
	};

	function showLevel() {
		own = ticked();
		const level = levels.find(({ value }) =>
			boxes.every((box) => box.checked === ticks[value](box)),
		);
		if (!level) return;
		level.checked = true;
		form
			.querySelector("label:has([value=own])")
			?.toggleAttribute("hidden", level.value !== "own");
	}

	for (const box of boxes) box.addEventListener("change", showLevel);
	for (const level of levels) {
		level.addEventListener("change", () => {
			for (const box of boxes) box.checked = ticks[level.value](box);
		});
	}
}
