import "./entropy.js";
import { refresher } from "./live-regions.js";

const form = document.getElementById("table-form");

const refresh = refresher(() => location.href, 100);

/** A choice stands in the address, and so outlasts a reload or a change of game. */
function keep({ name, type, value, checked }) {
	const withChoice = (href) => {
		const address = new URL(href);
		address.searchParams.set(name, type === "checkbox" ? checked : value);
		return address;
	};
	history.replaceState(null, "", withChoice(location));
	for (const link of form.querySelectorAll(".game-tile")) {
		link.href = withChoice(link.href);
	}
	refresh();
}

/** Put away the choices that others have made pointless. */
function tidy() {
	const { rated, visibility } = form.elements;
	rated.disabled = visibility.value === "private";
	if (rated.disabled && rated.checked) {
		rated.checked = false;
		keep(rated);
	}
	for (const select of form.querySelectorAll("[data-replaces]")) {
		const replaced = form.elements[select.dataset.replaces];
		replaced.closest(".option").hidden = select.value !== "null";
	}
}

form.addEventListener("change", ({ target }) => {
	keep(target);
	tidy();
});

form.addEventListener("click", ({ target }) => {
	const choices = target.closest("[data-choose]")?.dataset.choose;
	if (!choices) return;
	for (const [name, value] of Object.entries(JSON.parse(choices))) {
		form.elements[name].value = value;
		form.elements[name].focus();
		keep(form.elements[name]);
	}
});

// Another tab may have used the promised seed meanwhile.
document.addEventListener(
	"visibilitychange",
	() => document.hidden || refresh(),
);
tidy();
