import "./entropy.js";
import { refresher } from "./live-regions.js";

const form = document.getElementById("table-form");

const refresh = refresher(() => location.href, 100);

const ticked = () => new FormData(form).getAll("invitees").filter(Boolean);

/** A choice stands in the address, and so outlasts a reload or a change of game. */
function keep({ name, type, value, checked }) {
	const withChoice = (href) => {
		const address = new URL(href);
		const { searchParams } = address;
		if (name === "invitees") {
			searchParams.set(name, "");
			for (const each of ticked()) searchParams.append(name, each);
		} else searchParams.set(name, type === "checkbox" ? checked : value);
		return address;
	};
	history.replaceState(null, "", withChoice(location));
	for (const link of form.querySelectorAll("#games a")) {
		link.href = withChoice(link.href);
	}
	refresh();
}

/** Makes the other choices fit the one that was just made. */
function follow({ name, checked }) {
	const { rated, seats, visibility } = form.elements;
	if (rated?.checked && visibility.value === "private") {
		if (name === "rated") visibility.value = "members";
		else rated.checked = false;
		keep(rated);
		keep({ name: "visibility", value: visibility.value });
	}
	if (name !== "invitees") return;
	document.getElementById("ticked").textContent = ticked().join(", ");
	const enough = [...seats.options].findLast(
		({ value }) => value <= ticked().length + 1,
	);
	if (checked && Number(enough?.value) > Number(seats.value)) {
		seats.value = enough.value;
		keep(seats);
	}
}

/** Puts away the house rules that others have made pointless. */
function tidy() {
	for (const select of form.querySelectorAll("[data-replaces]")) {
		const replaced = form.elements[select.dataset.replaces];
		replaced.closest(".option").hidden = select.value !== "null";
	}
}

form.addEventListener("change", ({ target }) => {
	if (target.name === "rules_name") return;
	keep(target);
	follow(target);
	tidy();
});

form.addEventListener("click", ({ target }) => {
	const choices = target.closest("[data-choose]")?.dataset.choose;
	if (!choices) return;
	for (const [name, value] of Object.entries(JSON.parse(choices))) {
		const field = form.elements[name];
		if (field.type === "checkbox") field.checked = value === "true";
		else field.value = value;
		keep(field);
	}
	tidy();
	// The advice goes away once it is taken, and its button with it.
	if (target.closest("#advice")) document.getElementById("open-table").focus();
});

document.getElementById("rules-name").addEventListener("keydown", (event) => {
	if (event.key !== "Enter") return;
	event.preventDefault();
	document.getElementById("save-rules").click();
});

// The address must name the game, as another tab may change which was played last.
const here = new URL(location);
here.searchParams.set("game", form.elements.game.value);
history.replaceState(null, "", here);

// Another tab may have used the promised seed meanwhile.
document.addEventListener(
	"visibilitychange",
	() => document.hidden || refresh(),
);
follow({});
tidy();
