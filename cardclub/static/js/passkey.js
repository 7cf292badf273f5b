// A button that adds a passkey or signs in with one. It stays hidden where that cannot work.

import { gettext } from "./i18n.js";

/** @param {string} text Base64 as URLs have it. */
function bytesOf(text) {
	const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
	return Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
}

/** @param {ArrayBuffer | null} bytes */
function textOf(bytes) {
	if (!bytes) return undefined;
	return btoa(String.fromCharCode(...new Uint8Array(bytes)))
		.replaceAll("+", "-")
		.replaceAll("/", "_")
		.replaceAll("=", "");
}

/**
 * Browsers have their own conversions to and from JSON, but Safari only from 18.4.
 * @param {any} options The club's challenge. It names a user when a passkey is to be made.
 */
async function answer(options) {
	const publicKey = { ...options, challenge: bytesOf(options.challenge) };
	for (const each of options.excludeCredentials ?? [])
		each.id = bytesOf(each.id);
	if (options.user) options.user.id = bytesOf(options.user.id);
	/** @type {any} */
	const credential = await (options.user
		? navigator.credentials.create({ publicKey })
		: navigator.credentials.get({ publicKey }));
	const { response } = credential;
	return JSON.stringify({
		id: credential.id,
		rawId: textOf(credential.rawId),
		type: credential.type,
		clientExtensionResults: credential.getClientExtensionResults(),
		response: {
			clientDataJSON: textOf(response.clientDataJSON),
			attestationObject: textOf(response.attestationObject),
			authenticatorData: textOf(response.authenticatorData),
			signature: textOf(response.signature),
			userHandle: textOf(response.userHandle),
		},
	});
}

/**
 * @param {HTMLFormElement} form
 * @param {string} address
 * @returns {Promise<string>} Why it did not go ahead, or nothing.
 */
async function send(form, address) {
	try {
		const body = new FormData(form);
		const reply = await fetch(address, { method: "POST", body });
		const { publicKey, refusal } = await reply.json();
		if (refusal) return refusal;
		const value = await answer(publicKey);
		const input = document.createElement("input");
		form.append(
			Object.assign(input, { type: "hidden", name: "credential", value }),
		);
		form.action = address;
		form.submit();
		return "";
	} catch (error) {
		if (!(error instanceof DOMException))
			return gettext("The club did not answer. Reload the page and try again.");
		return error.name === "InvalidStateError"
			? gettext("This device has a passkey for you already.")
			: gettext("No passkey was used. Try again, or choose another way.");
	}
}

/** @param {HTMLElement} box Holds the button, and a place for a refusal. */
export function start(box) {
	const button = box.querySelector("button");
	/** @type {HTMLElement | null} */
	const refusal = box.querySelector("[role=alert]");
	const form = button?.form;
	if (!window.PublicKeyCredential || !button || !form || !refusal) return;
	box.hidden = false;
	button.addEventListener("click", async (event) => {
		event.preventDefault();
		refusal.textContent = await send(form, button.formAction);
		refusal.hidden = !refusal.textContent;
	});
}
