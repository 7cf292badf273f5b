// Making elements. Text always goes in as text, never as markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);

/** Children that are null, undefined, false or empty are left out. */
export function el(tag, className, ...children) {
	const element = document.createElement(tag);
	if (className) element.className = className;
	element.append(...children.filter((child) => child || child === 0));
	return element;
}

/** Does nothing while `enable` has it off. */
export function button(label, className, onClick) {
	const element = el("button", className, ...[label].flat());
	element.type = "button";
	element.addEventListener("click", (event) => {
		if (element.getAttribute("aria-disabled") !== "true") onClick(event);
	});
	return element;
}

/** Not `disabled`, which would throw the keyboard's focus away. */
export function enable(element, on) {
	element.setAttribute("aria-disabled", String(!on));
}

/** Leaves equal text alone, so that a screen reader keeps its place. */
export function setText(element, text) {
	if (element.textContent !== String(text)) element.textContent = text;
}

function fromSprite(sprite, name, className) {
	const drawing = document.createElementNS(SVG, "svg");
	const use = document.createElementNS(SVG, "use");
	use.setAttribute("href", `${sprite}#${name}`);
	drawing.setAttribute("class", className);
	drawing.setAttribute("viewBox", "0 0 24 24");
	drawing.setAttribute("aria-hidden", "true");
	drawing.append(use);
	return drawing;
}

export const icon = (name) =>
	fromSprite(
		document.querySelector("[data-icons]").dataset.icons,
		name,
		"icon",
	);

/** What an action's button holds: a picture, for those who do not read, and its word. */
export const pictured = (name, word) => [icon(name), el("span", "", word)];

/** A member's face, as a seat's `face` names it. */
export const face = (name) =>
	fromSprite(document.body.dataset.faces, name, "face");
