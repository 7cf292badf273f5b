// The panel of moves, chat, options and result: beside the cloth if there is room, else over it.

import { byId } from "./elements.js";

const beside = matchMedia("(min-width: 896px) and (min-height: 481px)");
const side = byId("side");
let tab = "moves";
let over = false;
let opener = null;

export const isShown = (name) => tab === name && (over || beside.matches);

function draw() {
	for (const pane of side.querySelectorAll("[data-pane]"))
		pane.hidden = pane.dataset.pane !== tab;
	for (const button of side.querySelectorAll("[data-tab]"))
		button.setAttribute("aria-pressed", button.dataset.tab === tab);
	side.classList.toggle("open", over);
	byId("cloth").inert = over && !beside.matches;
	byId("flying").hidden = byId("cloth").inert;
	side.dispatchEvent(new Event("shown"));
}

export function openPanel(name) {
	tab = name;
	over = !beside.matches;
	draw();
}

/** Uncover the cloth; where the panel stands beside it, turn to the tab `name`. */
export function closePanel(name = tab) {
	const hadFocus = over && side.contains(document.activeElement);
	tab = name;
	over = false;
	draw();
	if (hadFocus) (opener ?? byId("stage")).focus();
	opener = null;
}

document.addEventListener("click", ({ target }) => {
	const button = target.closest("[data-open], [data-tab]");
	if (!button) return;
	const { open, tab: name = open } = button.dataset;
	if (open && over && name === tab) return closePanel();
	openPanel(name);
	if (!open) return;
	opener = button;
	side.querySelector(`[data-tab="${name}"]`).focus();
});
for (const id of ["side-close", "side-turn"])
	byId(id).addEventListener("click", () => closePanel());
side.addEventListener("keydown", ({ key }) => key === "Escape" && closePanel());
beside.addEventListener("change", () => closePanel());
draw();
