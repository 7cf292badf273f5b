// A phone that dozes off while the others play would miss its turn.

export function keepAwake() {
	let wanted = false;
	let lock = null;

	function follow() {
		if (wanted && !document.hidden) {
			// Plain HTTP has no such lock, and a phone that is saving power refuses it.
			lock ??= navigator.wakeLock?.request("screen").catch(() => null);
			return;
		}
		lock?.then((held) => held?.release());
		lock = null;
	}

	document.addEventListener("visibilitychange", follow);
	return ({ pace, practice, legal }) => {
		wanted = pace === "live" && !practice && legal.includes("leave");
		follow();
	};
}
