import "./entropy.js";
import { refresher } from "./live-regions.js";

const form = document.getElementById("table-form");

const refresh = refresher(() => {
	const address = new URL(location);
	for (const [name, value] of new FormData(form)) {
		if (name !== "csrfmiddlewaretoken") address.searchParams.set(name, value);
	}
	return address;
}, 100);

/** Put away the choices that others have made pointless. */
function tidy() {
	const { rated, visibility } = form.elements;
	rated.disabled = visibility.value === "private";
	if (rated.disabled) rated.checked = false;
	for (const select of form.querySelectorAll("[data-replaces]")) {
		const replaced = form.elements[select.dataset.replaces];
		replaced.closest(".option").hidden = select.value !== "null";
	}
}

form.addEventListener("change", () => {
	tidy();
	refresh();
});

form.addEventListener("click", ({ target }) => {
	const choices = target.closest("[data-choose]")?.dataset.choose;
	if (!choices) return;
	for (const [name, value] of Object.entries(JSON.parse(choices))) {
		form.elements[name].value = value;
		form.elements[name].focus();
	}
	refresh();
});

// Another tab may have used the promised seed meanwhile.
document.addEventListener(
	"visibilitychange",
	() => document.hidden || refresh(),
);
tidy();
