// A phone that dozes off while the others play would miss its turn.

export function keepAwake() {
	let wanted = false;
	let lock = null;

	function ask() {
		// Plain HTTP has no such lock.
		const asked = navigator.wakeLock?.request("screen").catch(() => null);
		asked?.then((held) => {
			const forget = () => {
				if (lock === asked) lock = null;
			};
			if (held) held.onrelease = forget;
			else forget();
		});
		return asked;
	}

	function follow() {
		if (wanted && !document.hidden) {
			lock ??= ask();
			return;
		}
		lock?.then((held) => held?.release());
		lock = null;
	}

	// Safari refuses the first lock unless it follows a tap or a key.
	for (const type of ["visibilitychange", "pointerup", "keydown"])
		document.addEventListener(type, follow, { capture: true });
	return ({ pace, practice, legal }) => {
		wanted = pace === "live" && !practice && legal.includes("leave");
		follow();
	};
}
