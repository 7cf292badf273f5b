// The club's time, and every clock on the page.

import { format, gettext } from "../i18n.js";
import { el, setText } from "./elements.js";

const MINUTE = 60;
const HOUR = 3600;
const DAY = 86400;
const SAMPLES = 5;
// No message is this late: the club's own clock has been set back.
const STEP_MS = 15000;

let offsets = [0];
let clocks = [];

// The device's own clock may be wrong, or be set while we play, so only its stopwatch is used.
export const now = () => performance.now() + Math.max(...offsets);

/** A message is always a little late, so the latest time that a recent one implies is the best. */
export function setClubTime(time) {
	const offset = time - performance.now();
	const recent = offsets.slice(1 - SAMPLES);
	offsets = [...recent.filter((each) => each < offset + STEP_MS), offset];
}

/** "45 s", "12 min", "5 h 20 min", "2 d 4 h". */
export function duration(seconds) {
	const d = Math.floor(seconds / DAY);
	const h = Math.floor((seconds % DAY) / HOUR);
	const min = Math.floor((seconds % HOUR) / MINUTE);
	const parts = [
		d && format(gettext("%(days)s d"), { days: d }),
		h && format(gettext("%(hours)s h"), { hours: h }),
		!d && min && format(gettext("%(minutes)s min"), { minutes: min }),
	].filter(Boolean);
	return (
		parts.join(" ") ||
		format(gettext("%(seconds)s s"), { seconds: Math.round(seconds) })
	);
}

const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

/** Short enough for the narrowest seat: "13 d", "2 d 4 h", "14 h", "3 h 59", "12 min", "0:45". */
function face(seconds) {
	const whole = (unit) => duration(seconds - (seconds % unit));
	if (seconds >= 10 * DAY) return whole(DAY);
	if (seconds >= 10 * HOUR) return whole(HOUR);
	if (seconds >= HOUR)
		return `${whole(HOUR)} ${twoDigits((seconds % HOUR) / MINUTE)}`;
	if (seconds >= 10 * MINUTE) return whole(MINUTE);
	return `${Math.floor(seconds / MINUTE)}:${twoDigits(seconds % MINUTE)}`;
}

/** A day and time in the member's own zone. */
export function moment(time, parts = { month: "short", day: "numeric" }) {
	const { lang } = document.documentElement;
	const write = (timeZone) =>
		new Date(time).toLocaleString(lang === "en" ? "en-GB" : lang, {
			timeZone,
			...parts,
		});
	try {
		return write(document.querySelector("[data-zone]")?.dataset.zone);
	} catch {
		// The club knows zones that are newer than the browser. The device's own must do.
		return write(undefined);
	}
}

export const HOUR_AND_MINUTE = { hour: "2-digit", minute: "2-digit" };

/** Milliseconds left, which stand still while the member is away; null with no clock. */
export function timeLeft(seat) {
	const clock = clocks.find((each) => each.seat === seat);
	if (!clock?.due) return null;
	return Math.max(0, clock.due - Math.max(now(), clock.resumes ?? 0));
}

function tick(element) {
	const seat = JSON.parse(element.dataset.clock);
	const left = timeLeft(seat);
	element.hidden = left === null;
	if (left === null) return;
	const { started, due } = clocks.find((each) => each.seat === seat);
	const share = Math.min(1, left / (due - started || 1));
	setText(element, face(Math.ceil(left / 1000)));
	// Each new value is a repaint, so it is no finer than the bar can show.
	element.style.setProperty("--left", share.toFixed(2));
	element.classList.toggle("low", share < 0.25);
}

function tickAll() {
	if (!document.hidden) document.querySelectorAll("[data-clock]").forEach(tick);
}

export function setClocks(running) {
	clocks = running;
	tickAll();
}

/** The time left to a seat, or to the table for null. */
export function clockElement(seat) {
	const element = el("span", "clock");
	element.dataset.clock = JSON.stringify(seat);
	element.setAttribute("role", "timer");
	tick(element);
	return element;
}

setInterval(tickAll, 100);
