// The notice settings page: turns push on and off for this device.

import { format, gettext, ngettext } from "./i18n.js";
import { needsInstalling, renew } from "./push-renewal.js";

/** A refusal that the club put into words. */
class Refusal extends Error {}

const panel = document.querySelector("#push");
const part = (name) => panel.querySelector(`[data-part="${name}"]`);

const supported = "serviceWorker" in navigator && "PushManager" in globalThis;

let club = null;
let subscription = null;
let busy = false;

const isOn = () => club.endpoints.includes(subscription?.endpoint);
const isShared = () => club.shared_endpoints.includes(subscription?.endpoint);

function deviceState() {
	if (!isSecureContext) return "insecure";
	if (!supported) return needsInstalling() ? "install" : "unsupported";
	if (Notification.permission === "denied") return "blocked";
	return isOn() ? "on" : "off";
}

function draw() {
	const state = deviceState();
	for (const element of panel.querySelectorAll("[data-when]")) {
		element.hidden = !element.dataset.when.split(" ").includes(state);
	}
	part("switch").classList.toggle("primary", state === "off");
	part("switch").textContent =
		state === "on" ? gettext("Turn push off") : gettext("Turn push on");
	const count = club.endpoints.length - Number(isOn());
	part("others").hidden = count === 0;
	part("others-count").textContent = format(
		ngettext(
			"Push goes to %(count)d other device.",
			"Push goes to %(count)d other devices.",
			count,
		),
		{ count },
	);
	document.querySelector("#unreachable").hidden = club.reachable;
}

async function ask(address, fields) {
	const post = fields && {
		method: "POST",
		headers: { "X-CSRFToken": club.csrf },
		body: new URLSearchParams(fields),
	};
	const response = await fetch(address, post);
	const answer = await response.json();
	if (!response.ok) throw new Refusal(answer.detail);
	club = answer;
}

function report() {
	const { endpoint, keys } = subscription.toJSON();
	return ask(panel.dataset.on, { endpoint, ...keys });
}

async function turnOn() {
	// Asked first: Safari only asks straight after a tap.
	if ((await Notification.requestPermission()) !== "granted") return;
	await navigator.serviceWorker.register(panel.dataset.worker);
	const { pushManager } = await navigator.serviceWorker.ready;
	// One that the club does not know may be dead, another member's, or for another key.
	if (!isShared()) await subscription?.unsubscribe();
	subscription = await pushManager.subscribe({
		userVisibleOnly: true,
		applicationServerKey: club.key,
	});
	await report();
}

async function turnOff() {
	await ask(panel.dataset.off, { endpoint: subscription.endpoint });
	if (isShared()) return;
	await subscription.unsubscribe();
	subscription = null;
}

async function turnOffOthers() {
	const endpoint = subscription?.endpoint ?? "";
	await ask(panel.dataset.off, { endpoint, others: "yes" });
	// The button that had the focus is about to go.
	panel.querySelector("h2").focus();
}

async function load() {
	// If this fails, push shows as off and the button turns it on.
	await renew(panel.dataset).catch(() => {});
	await ask(panel.dataset.on);
	if (!supported) return;
	const worker = await navigator.serviceWorker.getRegistration();
	subscription = await worker?.pushManager.getSubscription();
	// A new session learns which device it is, so that signing out stops its push.
	if (isOn() && !club.wanted_here) await report();
}

async function attempt(step) {
	if (busy) return;
	busy = true;
	part("switch").ariaDisabled = "true";
	part("error").textContent = "";
	try {
		await step();
	} catch (error) {
		part("error").textContent =
			error instanceof Refusal
				? error.message
				: gettext(
						"That did not work. Check your connection, and that this browser allows push.",
					);
	}
	busy = false;
	part("switch").ariaDisabled = null;
	if (club) draw();
}

part("switch").onclick = () => attempt(isOn() ? turnOff : turnOn);
part("others-off").onclick = () => attempt(turnOffOthers);
attempt(load);
