async (selector) => {
	const root = document.querySelector(selector);
	const frame = () => new Promise(requestAnimationFrame);
	// Each observer of sizes answers a frame later, and may set off another.
	for (let count = 0; count < 3; count++) await frame();
	// The styles for large text are fetched when first wanted.
	const sheets = [...document.querySelectorAll("link[data-href][href]")];
	if (sheets.some((link) => !link.sheet)) {
		while (sheets.some((link) => !link.sheet)) await frame();
		for (let count = 0; count < 3; count++) await frame();
	}

	const dot = Math.min(1, innerWidth / 320);
	const SLACK = 1.5 * dot;
	const CONTROLS = "button, .button, select, input, .card-button";
	// These are meant to lie on something.
	const LAID_ON =
		".bluff-said, .bluff-verdict, .count, kbd, .stress-count, .stress-piles > .button, .over-stage, .note";
	const UNSEEN =
		".visually-hidden, .skip-link, .card, [inert], .save-bar, option, textarea";
	const faults = [];
	const style = (element) => getComputedStyle(element);
	const name = (element) =>
		`${element.className || element.id || element.tagName} "${element.textContent.trim().slice(0, 24)}"`;
	const isShown = (element) =>
		element.checkVisibility({ visibilityProperty: true }) &&
		!element.closest(UNSEEN);
	const common = (one, other) => ({
		left: Math.max(one.left, other.left),
		right: Math.min(one.right, other.right),
		top: Math.max(one.top, other.top),
		bottom: Math.min(one.bottom, other.bottom),
	});
	const hasArea = (box) =>
		box.right - box.left > SLACK && box.bottom - box.top > SLACK;
	const inside = (box, outer) =>
		box.left >= outer.left - SLACK &&
		box.right <= outer.right + SLACK &&
		box.top >= outer.top - SLACK &&
		box.bottom <= outer.bottom + SLACK;

	/** What can be seen of a box, and whether a part is lost that no scrolling brings back. */
	function seen(box, element) {
		let [part, lost, scrolls] = [box, false, false];
		for (let up = element; up !== document.body; up = up.parentElement) {
			const { overflowX, overflowY, textOverflow, clipPath, display } =
				style(up);
			if (clipPath !== "none")
				return { part: common(box, new DOMRect()), lost: false };
			if (
				display === "contents" ||
				(overflowX === "visible" && overflowY === "visible")
			)
				continue;
			const outer = up.getBoundingClientRect();
			scrolls ||=
				[overflowX, overflowY].includes("auto") ||
				textOverflow === "ellipsis" ||
				up.matches(".match-players, .turn-words");
			lost ||= !scrolls && !inside(part, outer);
			part = common(part, outer);
		}
		return { part, lost };
	}

	const words = [];
	const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
	for (let node = walker.nextNode(); node; node = walker.nextNode()) {
		const element = node.parentElement;
		if (!isShown(element)) continue;
		const control = element.closest(
			"button, .button, .bluff-tiles label, .seat-plate",
		);
		for (const word of node.data.matchAll(/[^\s-]+/g)) {
			const range = new Range();
			range.setStart(node, word.index);
			range.setEnd(node, word.index + word[0].length);
			const lines = [...range.getClientRects()].filter(hasArea);
			for (const { left, right, top, bottom, height } of lines) {
				// A line's box is taller than its letters.
				const ink = {
					left,
					right,
					top: top + height / 5,
					bottom: bottom - height / 5,
				};
				const { part, lost } = seen(ink, element);
				if (lost) faults.push(`${name(element)} is cut`);
				if (!hasArea(part)) continue;
				if (top > lines[0].top + height / 2 && (control || word[0].length < 9))
					faults.push(`"${word[0]}" is broken in ${name(element)}`);
				words.push({ element, box: part });
				const floats = element.closest(
					`${LAID_ON}, .clock, .seat-dealer, .bluff-asked, .help-badge`,
				);
				if (
					control &&
					!floats &&
					!inside(part, control.getBoundingClientRect())
				)
					faults.push(`"${word[0]}" spills out of ${name(control)}`);
			}
		}
	}

	const things = [
		...root.querySelectorAll(
			`${CONTROLS}, .seat-plate, .bus-middle, .bus-hand, .bluff-pile`,
		),
	]
		.filter(
			(element) =>
				isShown(element) &&
				!element.matches(
					"[type=radio], [type=checkbox], .bus-middle:has(button), .bus-hand:has(button)",
				),
		)
		.map((element) => ({
			element,
			box: seen(element.getBoundingClientRect(), element.parentElement).part,
		}));
	const all = [...words, ...things].filter(
		({ element }) => !element.closest(LAID_ON),
	);
	all.forEach((one, place) => {
		for (const other of all.slice(place + 1)) {
			if (!hasArea(common(one.box, other.box))) continue;
			const related =
				one.element.contains(other.element) ||
				other.element.contains(one.element);
			const pair = [one.element, other.element];
			const isHand = pair.every((each) => each.closest(".bluff-cards"));
			const isOwnMark =
				pair.some((each) => each.matches(".seat-plate")) &&
				one.element.closest(".seat") === other.element.closest(".seat");
			if (!related && !isHand && !isOwnMark)
				faults.push(`${name(one.element)} overlaps ${name(other.element)}`);
		}
	});

	const page = document.documentElement;
	if (page.scrollWidth > innerWidth)
		faults.push(`the page is ${page.scrollWidth} px wide`);
	if (!document.body.matches(".at-table")) return [...new Set(faults)];
	if (page.scrollHeight > innerHeight)
		faults.push(`the page is ${page.scrollHeight} px tall`);

	for (const control of root.querySelectorAll(CONTROLS)) {
		if (
			!isShown(control) ||
			control.closest(".scrolls, .catch-up-lines") ||
			control.matches("[type=checkbox]")
		)
			continue;
		const { left, top, width, height } = control.getBoundingClientRect();
		// Of a card in Bluffstopp's hand, a finger's width at its corner is its own.
		const side = control.closest(".bluff-cards")
			? 43 * dot
			: Number.POSITIVE_INFINITY;
		const [across, down] = [Math.min(width, side), Math.min(height, side)];
		const points = [
			[across / 2, 2],
			[2, down / 2],
			[across - 2, down / 2],
			[across / 2, down - 2],
		];
		const isReached = points.every(([x, y]) => {
			const hit = document.elementFromPoint(left + x, top + y);
			return (
				(control.closest("label") ?? control).contains(hit) ||
				hit?.closest(".count, kbd")
			);
		});
		if (!isReached)
			faults.push(`${name(control)} is covered or off the screen`);
		if (Math.min(width, height) < 43 * dot)
			faults.push(`${name(control)} is small for a finger`);
	}

	for (const title of root.querySelectorAll(".seat-title")) {
		const label = title.querySelector(".seat-name");
		if (!isShown(label) || label.scrollWidth <= label.clientWidth) continue;
		const letters =
			(label.textContent.length * label.clientWidth) / label.scrollWidth;
		if (title.querySelector(".icon") || letters < 6)
			faults.push(`${name(label)} is cut short`);
	}
	return [...new Set(faults)];
};
