// The account pages' conveniences. Each form works without them.

import { copy } from "./share.js";

for (const button of document.querySelectorAll("[data-reveals]")) {
	const input = document.getElementById(button.dataset.reveals);
	const reveal = (shown) => {
		input.type = shown ? "text" : "password";
		button.setAttribute("aria-pressed", shown);
	};
	button.hidden = false;
	button.addEventListener("click", () => reveal(input.type === "password"));
	// Otherwise the browser would remember the password as ordinary text.
	input.form.addEventListener("submit", () => reveal(false));
}

for (const button of document.querySelectorAll("[data-copies]")) {
	const input = document.getElementById(button.dataset.copies);
	button.hidden = false;
	button.addEventListener("click", async () => {
		if (!(await copy(input))) return;
		button.querySelector("span").textContent = button.dataset.done;
	});
}

document.querySelector('main [aria-invalid="true"]')?.focus();
