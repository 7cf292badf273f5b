// The header's menu. It is no `popover`, which Safari 16 lacks.

/** @param {HTMLButtonElement} button */
export function start(button) {
	const menu = /** @type {HTMLElement} */ (button.nextElementSibling);
	const isOpen = () => button.getAttribute("aria-expanded") === "true";
	/** @param {boolean} open */
	const show = (open) => button.setAttribute("aria-expanded", String(open));

	/** @param {Event} event */
	function closeIfOutside(event) {
		const path = event.composedPath();
		if (!path.includes(button) && !path.includes(menu)) show(false);
	}

	button.addEventListener("click", () => show(!isOpen()));
	// Not `click`, which iOS does not send for a tap on plain text.
	document.addEventListener("pointerdown", closeIfOutside);
	document.addEventListener("keyup", ({ key }) => {
		const focused = document.activeElement;
		if (key === "Tab" && focused !== button && !menu.contains(focused))
			show(false);
	});
	document.addEventListener("keydown", ({ key }) => {
		if (key !== "Escape" || !isOpen()) return;
		show(false);
		button.focus();
	});
	addEventListener("pagehide", () => show(false));
}
