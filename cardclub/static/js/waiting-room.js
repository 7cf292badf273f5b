import { entropyFor } from "./entropy.js";
import { watchTable } from "./filling-table.js";
import { gettext } from "./i18n.js";
import { refresher, showConnection } from "./live-regions.js";
import { openSocket } from "./socket.js";

const room = document.getElementById("waiting-room");
const { match, address, game, pace } = room.dataset;
const refresh = refresher(() => address, 100);
const seated = Boolean(document.getElementById("table-link"));

// A form that is on its way leads to the right page by itself, and a reload would cut it off.
let submitted = false;
addEventListener("submit", ({ target, defaultPrevented }) => {
	if (!defaultPrevented && target.method !== "dialog") submitted = true;
});
const reload = () => submitted || location.replace(address);

// A refused invitation is shown under the form's address.
history.replaceState(null, "", address);

openSocket({
	path: `/ws/matches/${match}/`,
	onMessage({ type, status, you }) {
		if (type !== "match") return;
		if (status !== "open" || (you !== null) !== seated) reload();
		else refresh();
		document.dispatchEvent(new Event("chat-changed"));
	},
	onState(state, code) {
		showConnection(state);
		if (code === 4404) showStartedWithoutYou();
		else if (state === "refused") reload();
	},
});

function showStartedWithoutYou() {
	const notice = document.getElementById("started-without-you");
	room.hidden = true;
	notice.hidden = false;
	notice.focus();
}

function offerLink() {
	const link = document.getElementById("table-link");
	const share = document.getElementById("share-link");
	link.addEventListener("focus", () => link.select());
	document.getElementById("copy-link").addEventListener("click", async () => {
		document.getElementById("copied").textContent = (await copy(link))
			? gettext("Copied.")
			: gettext("The link is selected: copy it from there.");
	});
	share.hidden = !navigator.share;
	share.addEventListener("click", () => {
		// It rejects when the member changes their mind.
		navigator.share({ url: link.value }).catch(() => {});
	});
}

async function copy(input) {
	try {
		await navigator.clipboard.writeText(input.value);
		return true;
	} catch {
		// A household plays on plain http, where there is no navigator.clipboard.
		input.focus();
		input.setSelectionRange(0, input.value.length);
		return document.execCommand("copy");
	}
}

// Whoever signs up is seated on coming back, so their share of the shuffle goes with them.
const signUp = document.getElementById("sign-up");
if (signUp) signUp.href += entropyFor(signUp.dataset.commitment);

if (seated) offerLink();
if (seated && pace === "live") watchTable(match, game);
