// Checks an address that is on trial from this browser: first a page, and then a socket.

const AGAIN_MS = 3000;
const PATIENCE_MS = 15000;

/** @typedef {{ proof?: string, fault?: string }} Answer */

/** @param {string} address @returns {Promise<Answer>} */
async function askPage(address) {
	try {
		const signal = AbortSignal.timeout(PATIENCE_MS);
		return await (await fetch(address, { signal })).json();
	} catch {
		return {};
	}
}

/** @param {string} address @returns {Promise<Answer>} */
function askSocket(address) {
	return new Promise((resolve) => {
		const socket = new WebSocket(address);
		socket.onmessage = ({ data }) => resolve(JSON.parse(data));
		socket.onclose = () => resolve({});
		setTimeout(() => socket.close(), PATIENCE_MS);
	});
}

/** Redraws the state of DNS, ports and certificate, and says whether there is a certificate. */
async function hasCertificate() {
	const shown = document.getElementById("domain-checks");
	if (!shown) return true;
	const page = await fetch(location.href).then(
		(response) => response.text(),
		() => "",
	);
	const fresh = new DOMParser()
		.parseFromString(page, "text/html")
		.getElementById(shown.id);
	if (fresh && !fresh.isEqualNode(shown)) shown.replaceWith(fresh);
	return Boolean(fresh?.hasAttribute("data-ready"));
}

/** @param {HTMLElement} panel @returns {Promise<string>} the state to show */
async function check(panel) {
	if (!(await hasCertificate())) return "waiting";
	for (const [kind, ask] of Object.entries({
		page: askPage,
		socket: askSocket,
	})) {
		const { proof, fault } = await ask(panel.dataset[kind] ?? "");
		if (!proof) return fault ?? kind;
		panel.querySelector(`[name="${kind}"]`)?.setAttribute("value", proof);
	}
	return "passed";
}

/** @param {HTMLElement} panel */
export async function start(panel) {
	const state = await check(panel);
	for (const part of panel.querySelectorAll("[data-when]"))
		part.toggleAttribute("hidden", part.getAttribute("data-when") !== state);
	if (state !== "passed") setTimeout(() => start(panel), AGAIN_MS);
}
