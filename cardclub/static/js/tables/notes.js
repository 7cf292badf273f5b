// Telling and asking the member.

import { gettext } from "../i18n.js";
import { byId, el, pictured } from "./elements.js";

const KEPT_ANNOUNCEMENTS = 12;
let fading = 0;

/** For a screen reader only. */
export function announce(text) {
	const log = byId("announcer");
	log.append(el("p", "", text));
	if (log.children.length > KEPT_ANNOUNCEMENTS) log.firstChild.remove();
}

/** For the eyes only, for as long as it takes to read. */
export function flash(text) {
	const note = byId("note");
	note.textContent = text;
	note.hidden = false;
	clearTimeout(fading);
	fading = setTimeout(
		() => {
			note.hidden = true;
		},
		2500 + 45 * text.length,
	);
}

/** For when a note may quote a name or a message that has been removed. */
export function withdrawNotes() {
	byId("note").hidden = true;
	for (const id of ["note", "announcer"]) byId(id).replaceChildren();
}

export function say(text) {
	flash(text);
	announce(text);
}

/** Answers no, for a question that the table has overtaken. False if none was being asked. */
export function withdrawQuestion() {
	const { open } = byId("question");
	byId("question").close();
	return open;
}

/** Resolves to null for no; for yes, to an object with the `reason` that was typed. */
export function ask(question, { detail = "", yes, grave, withReason } = {}) {
	const dialog = byId("question");
	if (dialog.open) return Promise.resolve(null);
	const agree = byId("question-yes");
	const reason = byId("question-reason");
	byId("question-text").replaceChildren(question);
	byId("question-detail").textContent = detail;
	byId("question-field").hidden = !withReason;
	byId("question-no").onclick = () => dialog.close();
	agree.replaceChildren(...pictured("check", yes ?? gettext("Confirm")));
	agree.className = grave ? "button danger" : "button primary";
	reason.value = dialog.returnValue = "";
	reason.required = Boolean(withReason);
	dialog.showModal();
	if (!grave && !withReason) agree.focus();
	return new Promise((resolve) => {
		dialog.onclose = () =>
			resolve(dialog.returnValue ? { reason: reason.value } : null);
	});
}
