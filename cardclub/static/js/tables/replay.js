// Any moment of the match again, on the same table. Loaded when first wanted.

import { format, gettext } from "../i18n.js";
import { hideCut, showCut } from "./cut.js";
import { byId, enable } from "./elements.js";
import { markStep, setLines } from "./move-list.js";
import { announce, say } from "./notes.js";
import { closePanel } from "./panel.js";
import { cutShortBecause, spoken, written } from "./words.js";

const STEP_MS = 1100;
const MAJOR_STEP_MS = 3200;
const QUIET_STEP_MS = 300;
const KEYS = {
	ArrowLeft: "back",
	ArrowRight: "on",
	ArrowUp: "earlier-deal",
	ArrowDown: "later-deal",
	Home: "start",
	End: "end",
	Escape: "leave",
};

function eyesChoices(table, match) {
	const own = [String(match.you), gettext("What I knew")];
	const none = ["none", gettext("No hands")];
	const mine = match.you === null ? [] : [own];
	if (match.status !== "finished") return [...mine, none];
	const others = [...match.seats.keys()]
		.filter((seat) => seat !== match.you)
		.map((seat) => [
			String(seat),
			format(gettext("What %(name)s knew"), { name: table.name(seat) }),
		]);
	return [...mine, ["all", gettext("All cards open")], ...others, none];
}

async function fetchFrames(table, eyes) {
	const frames = [];
	for (let start = 0; start !== null; ) {
		const path = `replay?eyes=${eyes}&start=${start}`;
		const { ok, data } = await table.request("GET", path);
		if (!ok) return null;
		frames.push(...data.frames);
		start = data.next;
	}
	return frames;
}

/** `shell` has `live()`, `narrate(entries)`, `show(match, events, log)` and `resume()`. */
export function mountReplay(table, shell) {
	const [bar, slider, picker] = ["replay", "replay-step", "replay-eyes"].map(
		byId,
	);
	const control = (name) => bar.querySelector(`[data-go="${name}"]`);
	let frames = [];
	let eyes = "";
	let step = 0;
	let playing = 0;
	let addressing = 0;
	// Frames hold only moves, so the reason for the move `end` comes from the table's log.
	const whyEnded = cutShortBecause(table.recent());

	const last = () => frames.length - 1;
	const address = () => `${location.pathname}?step=${step}&eyes=${eyes}`;
	const deals = () =>
		frames
			.filter(({ events }) => events.some(({ code }) => code === "deal"))
			.map((frame) => frame.step);

	function frameAsMatch({ view, wait }) {
		const live = shell.live();
		const over = live.status === "finished" && step === last();
		return {
			...live,
			status: over ? "finished" : "playing",
			seats: live.seats.map((s) => ({ ...s, place: over ? s.place : null })),
			anchor: /^\d+$/.test(eyes) ? Number(eyes) : (live.you ?? 0),
			replay: true,
			you: null,
			mine: null,
			legal: [],
			clocks: [],
			step,
			view,
			wait: over ? null : wait,
		};
	}

	function goTo(wanted, entered = false) {
		const before = step;
		step = Math.max(0, Math.min(last(), wanted));
		const frame = frames[step];
		const events = step === before + 1 ? frame.events : [];
		shell.show(
			{ ...frameAsMatch(frame), entered },
			events,
			frames.slice(0, step + 1),
		);
		hideCut();
		showCut(table, frame.events, true);
		const lines = shell.narrate([frame]);
		const place = format(gettext("Move %(step)s of %(steps)s"), {
			step,
			steps: last(),
		});
		const told = lines.find(({ code }) => code !== "cut");
		const text = (told?.code === "end" && whyEnded) || told?.text;
		const caption = text ? written({ text: text.split("\n")[0] }) : [];
		byId("replay-words").replaceChildren(`${step}/${last()} · `, ...caption);
		slider.max = last();
		slider.value = step;
		slider.setAttribute("aria-valuetext", place);
		for (const name of ["back", "earlier-deal"])
			enable(control(name), step > 0);
		for (const name of ["on", "later-deal"])
			enable(control(name), step < last());
		markStep(step);
		if (step !== before) announce(lines.map(spoken).join(" "));
		// Safari throws if the address changes as fast as a slider moves.
		clearTimeout(addressing);
		addressing = setTimeout(
			() => history.replaceState(null, "", address()),
			300,
		);
		return lines;
	}

	let leavesAtEnd = false;

	function pause() {
		clearTimeout(playing);
		playing = 0;
		leavesAtEnd = false;
		control("play").setAttribute("aria-pressed", "false");
	}

	function playOn() {
		const lines = goTo(step < last() ? step + 1 : 0);
		if (step === last()) return leavesAtEnd ? leave() : pause();
		let wait = lines.every((line) => line.quiet) ? QUIET_STEP_MS : STEP_MS;
		if (lines.some((line) => line.major)) wait = MAJOR_STEP_MS;
		playing = setTimeout(playOn, wait);
		control("play").setAttribute("aria-pressed", "true");
	}

	async function copyLink() {
		const link = new URL(address(), byId("replay").dataset.club).href;
		try {
			await navigator.clipboard.writeText(link);
			say(gettext("Link copied."));
		} catch {
			// There is no clipboard on plain HTTP.
			prompt(gettext("Copy a link to this move"), link);
		}
	}

	function leave() {
		pause();
		hideCut();
		clearTimeout(addressing);
		history.replaceState(null, "", location.pathname);
		shell.resume();
		byId("stage").focus();
	}

	const actions = {
		back: () => goTo(step - 1),
		on: () => goTo(step + 1),
		start: () => goTo(0),
		end: () => goTo(last()),
		"earlier-deal": () => goTo(deals().findLast((each) => each < step) ?? 0),
		"later-deal": () => goTo(deals().find((each) => each > step) ?? last()),
		play: playOn,
		link: copyLink,
		leave,
	};

	function act(name) {
		const wasPlaying = playing;
		pause();
		if (name !== "play" || !wasPlaying) actions[name]();
	}

	async function lookWith(wanted) {
		picker.value = wanted;
		const fetched = await fetchFrames(table, wanted);
		if (picker.value !== wanted) return false;
		if (!fetched) {
			picker.value = eyes;
			return false;
		}
		[frames, eyes] = [fetched, wanted];
		return true;
	}

	bar.addEventListener("click", ({ target }) => {
		const name = target.closest("[data-go]")?.dataset.go;
		if (name) act(name);
	});
	slider.addEventListener("input", () => {
		pause();
		goTo(slider.valueAsNumber);
	});
	picker.addEventListener("change", async () => {
		if (!(await lookWith(picker.value)) || !table.match.replay) return;
		setLines(shell.narrate(frames));
		goTo(step);
	});
	byId("move-list").addEventListener("click", ({ target }) => {
		const line = target.closest("[data-step]");
		if (!line || !table.match.replay) return;
		pause();
		closePanel();
		goTo(Number(line.dataset.step));
	});
	addEventListener("keydown", (event) => {
		const name = KEYS[event.key];
		const typing = event.target.closest?.("input, select, dialog, .site-nav");
		if (!table.match.replay || !name || typing || event.altKey) return;
		event.preventDefault();
		act(name);
	});

	return {
		leave,
		/** Plays on from here and returns to the table, unless the member takes over. */
		playToNow() {
			if (!table.match.replay) return;
			leavesAtEnd = true;
			playing = setTimeout(playOn, STEP_MS);
			control("play").setAttribute("aria-pressed", "true");
		},
		async enter(wantedStep, wantedEyes) {
			const choices = eyesChoices(table, shell.live());
			picker.replaceChildren(
				...choices.map(([value, label]) => new Option(label, value)),
			);
			const allowed = choices.some(([value]) => value === wantedEyes);
			if (!(await lookWith(allowed ? wantedEyes : choices[0][0]))) return;
			setLines(shell.narrate(frames));
			closePanel("moves");
			step = Math.min(wantedStep, last());
			goTo(step, true);
			control("play").focus();
		},
	};
}
