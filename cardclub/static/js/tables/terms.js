// The host's form in the waiting room. Each change is sent at once, so that none is forgotten.

import { gettext } from "../i18n.js";

/** @typedef {HTMLInputElement} Field A select has all that is used of it here. */

/** @param {HTMLFormElement} form */
export function sendChanges(form) {
	/** @param {string} name */
	const field = (name) => /** @type {Field} */ (form.elements.namedItem(name));
	const refused = /** @type {HTMLElement} */ (
		form.querySelector("#terms-refused")
	);
	const all = /** @type {Field[]} */ ([
		...form.querySelectorAll("select, input:not([type=hidden], #rules-name)"),
	]);
	const asShown = () => all.map(({ value, checked }) => ({ value, checked }));
	let accepted = asShown();
	let sending = Promise.resolve(true);
	let unanswered = 0;

	/** Makes the other choices fit the one that was just made. @param {string} name */
	function follow(name) {
		const [rated, clock] = [field("rated"), field("live_seconds")];
		if (rated?.checked && field("visibility").value === "private") {
			if (name === "rated") field("visibility").value = "members";
			else rated.checked = false;
		}
		if (
			rated?.checked &&
			field("pace").value === "live" &&
			clock.value === "0"
		) {
			if (name === "rated") clock.value = clock.dataset.usual ?? "";
			else rated.checked = false;
		}
	}

	/** Puts away the house rules that others have made pointless. */
	function tidy() {
		for (const { dataset, value } of all) {
			for (const replaced of dataset.replaces?.split(" ").map(field) ?? []) {
				const isOff = value !== "null";
				replaced.closest(".option")?.toggleAttribute("hidden", isOff);
				// A typed number that is out of sight must not be why the form is refused.
				if (isOff && replaced.min) replaced.value = replaced.min;
			}
		}
	}

	/** Resolves to whether the club took the change. If not, the form goes back. */
	async function post() {
		const shown = asShown();
		const cause = await fetch(form.action, {
			method: "POST",
			body: new FormData(form),
			headers: { "X-Live-Regions": "1" },
		})
			.then((answer) => {
				if (answer.status === 204) return "";
				return answer.status === 409 ? answer.text() : Promise.reject();
			})
			.catch(() => gettext("The change was not saved. Try again."));
		unanswered -= 1;
		refused.textContent = cause;
		refused.hidden = !cause;
		if (!cause) {
			accepted = shown;
			return true;
		}
		for (const [at, each] of all.entries()) Object.assign(each, accepted[at]);
		tidy();
		refused.scrollIntoView({ block: "center" });
		return false;
	}

	function send() {
		tidy();
		unanswered += 1;
		sending = sending.then(post);
	}

	form.addEventListener("change", ({ target }) => {
		const { name } = /** @type {Field} */ (target);
		if (name === "rules_name") return;
		follow(name);
		send();
	});

	form.addEventListener("click", ({ target }) => {
		const button = /** @type {Element} */ (target).closest("[data-choose]");
		if (!button) return;
		const choices = JSON.parse(button.getAttribute("data-choose") ?? "{}");
		for (const [name, value] of Object.entries(choices)) {
			if (field(name).type === "checkbox")
				field(name).checked = value === "true";
			else field(name).value = value;
		}
		send();
		// The advice goes away once it is taken, and its button with it.
		if (button.closest("#advice")) field("seats").focus();
	});

	field("rules_name").addEventListener("keydown", (event) => {
		if (event.key !== "Enter") return;
		event.preventDefault();
		field("save_rules").click();
	});

	// Start must not overtake a change that is on its way.
	addEventListener(
		"click",
		async (event) => {
			if (!unanswered || !(event.target instanceof Element)) return;
			if (!event.target.closest("#start")) return;
			event.preventDefault();
			if (await sending) document.getElementById("start")?.click();
		},
		true,
	);

	tidy();
}
