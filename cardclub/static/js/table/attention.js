// Whether a person is really looking. A forgotten tab must not silence "your turn".

const ATTENTION_MS = 20000;
const SIGNS = ["pointerdown", "pointermove", "keydown", "wheel", "focus"];

// Following a link here is a sign of life. A reload may be a script's doing, or the browser's.
const cameByLink =
	performance.getEntriesByType("navigation")[0]?.type === "navigate";
let activeAt = cameByLink ? Date.now() : 0;

export const isLooking = () =>
	!document.hidden &&
	document.hasFocus() &&
	Math.abs(Date.now() - activeAt) < ATTENTION_MS;

/** Calls back at each sign of life, saying whether it ends an absence. */
export function onAttention(callback) {
	let absent = false;
	const leave = () => {
		absent = true;
	};
	addEventListener("blur", leave);
	document.addEventListener("visibilitychange", leave);
	for (const type of SIGNS)
		addEventListener(
			type,
			() => {
				activeAt = Date.now();
				if (!isLooking()) return;
				callback(absent);
				absent = false;
			},
			{ passive: true },
		);
}
