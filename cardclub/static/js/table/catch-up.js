// "Since you last looked": lies over the far seats, and gives way as soon as one plays.

import { byId } from "./elements.js";
import { lineElement } from "./words.js";

const RECENT_LINES = 6;
const LIVE_MS = 10000;
const card = byId("catch-up");
const list = card.querySelector("ol");

let timer = 0;

export function hideCatchUp() {
	clearTimeout(timer);
	const hadFocus = card.contains(document.activeElement);
	card.hidden = true;
	if (hadFocus) byId("stage").focus();
}

export function showCatchUp(match, unseen) {
	const lines = unseen
		.filter((line) => !line.quiet)
		.filter(
			(line, index, all) => line.major || all.length - index <= RECENT_LINES,
		);
	// At a live table the cloth says enough, unless something decisive has come and gone.
	const worthIt =
		match.pace === "live"
			? lines.some((line) => line.major && line.step > match.size)
			: lines.length > 0;
	if (!worthIt || match.status !== "playing") return;
	list.replaceChildren(...lines.map(lineElement));
	card.hidden = false;
	list.scrollTop = 0;
	clearTimeout(timer);
	if (match.pace === "live") timer = setTimeout(hideCatchUp, LIVE_MS);
}

card.querySelector("button").addEventListener("click", hideCatchUp);
card.addEventListener(
	"keydown",
	({ key }) => key === "Escape" && hideCatchUp(),
);
for (const type of ["click", "focusin"])
	byId("cloth").addEventListener(type, ({ target }) => {
		if (!card.contains(target)) hideCatchUp();
	});
