// The button of templates/history/shuffle_check.html.

import { format, gettext, ngettext } from "../i18n.js";

const KEPT = "entropy:";

async function fetchJson(address) {
	const response = await fetch(address);
	if (!response.ok) throw new Error(`${address}: ${response.status}`);
	return response.json();
}

/** The randomness that this browser added at any table, by the hash that it was sent. */
function keptEntropy() {
	try {
		return new Map(
			Object.entries(localStorage)
				.filter(([key]) => key.startsWith(KEPT))
				.map(([key, entropy]) => [key.slice(KEPT.length), entropy]),
		);
	} catch {
		return new Map(); // Storage can be turned off.
	}
}

function ownFinding(proof) {
	const kept = keptEntropy();
	const inProof = (entropy) => entropy && proof.entropy.includes(entropy);
	if (inProof(kept.get(proof.commitment))) {
		return [
			"success",
			gettext(
				"The hash that this browser was sent and the randomness that it added are both in the proof.",
			),
		];
	}
	if (kept.has(proof.commitment)) {
		return [
			"warning",
			gettext(
				"The randomness that this browser kept is not in the proof. If you sat down from this browser, the shuffle cannot be trusted.",
			),
		];
	}
	if ([...kept.values()].some(inProof)) {
		return [
			"warning",
			gettext(
				"This browser was sent another hash than the one in the proof. That is only to be expected if two players asked for this rematch at once.",
			),
		];
	}
	return [
		"",
		gettext(
			"This browser kept nothing from sitting down at this table, so it cannot confirm that the hash was sent beforehand.",
		),
	];
}

async function findings({ record: recordAddress, byServer, commitment }) {
	const record = await fetchJson(recordAddress);
	const here = Boolean(globalThis.crypto?.subtle);
	const follow = here
		? await (await import("./shuffle-proof.js")).shufflesFollow(record)
		: (await fetchJson(byServer)).ok;
	if (!follow || record.proof.commitment !== commitment) {
		return [
			[
				"error",
				gettext("The check failed: the shuffles do not follow from the proof."),
			],
		];
	}
	const count = record.shuffles.length;
	const passed = ngettext(
		"%(count)s shuffle follows from the club's seed and the players' randomness.",
		"All %(count)s shuffles follow from the club's seed and the players' randomness.",
		count,
	);
	const where = here
		? gettext("Your browser checked this itself.")
		: gettext(
				"The server checked this, as your browser can only do so over https.",
			);
	return [
		["success", `${format(passed, { count })} ${where}`],
		ownFinding(record.proof),
	];
}

function show(box, found) {
	const lines = found.map(([level, text]) => {
		const line = document.createElement("p");
		line.className = `message ${level}`;
		line.textContent = text;
		return line;
	});
	box.querySelector(".shuffle-findings").replaceChildren(...lines);
}

document.addEventListener("click", async (event) => {
	const button = event.target.closest("[data-check-shuffle]");
	if (!button) return;
	const box = button.closest(".shuffle-check");
	show(box, [["", gettext("Checking…")]]);
	try {
		show(box, await findings(box.dataset));
		box.querySelector(".shuffle-limits").hidden = false;
	} catch {
		const text = gettext("The record could not be fetched. Try again.");
		show(box, [["warning", text]]);
	}
});
