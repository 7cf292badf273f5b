// The table page: takes each message from the club to the game and to the parts round it.

import { gettext } from "../i18n.js";
import { refreshTurnCount } from "../site.js";
import { isLooking, watchAttention } from "./attention.js";
import { keepAwake } from "./awake.js";
import { mountChat } from "./chat.js";
import { setClocks, setClubTime, timeLeft } from "./clocks.js";
import { mountCoach } from "./coach.js";
import { connect } from "./connection.js";
import { showCut } from "./cut.js";
import { ignoreDoubleTaps } from "./double-taps.js";
import { byId } from "./elements.js";
import { mountEnding } from "./ending.js";
import { mountHosting } from "./hosting.js";
import { followTextSize } from "./large-text.js";
import { addLines, setLines } from "./move-list.js";
import { announce, flash, say, withdrawNotes } from "./notes.js";
import { makeTable, shareTable } from "./offer.js";
import { hasMoved, mountOnward, waitsForYou } from "./onward.js";
import { mountOptions } from "./options.js";
import { closePanel } from "./panel.js";
import { mountPreferences } from "./preferences.js";
import { mountRules } from "./rules.js";
import { sound } from "./sounds.js";
import { mountStanding } from "./standing.js";
import { clearTheAir } from "./travel.js";
import { narrator, spoken } from "./words.js";

// More moves than this at once are a jump, which nobody could follow in motion.
const MOST_ANIMATED = 8;
const HURRY_MS = 10000;

const embedded = (id) => JSON.parse(byId(id).textContent);
const eventsOf = (entries) => entries.flatMap((entry) => entry.events);
const isTurn = (match) => waitsForYou(match) && match.wait.kind === "turn";
// With several at one device, nobody is "you" while the hands are covered, or in the result.
const asAnybody = (match) => ({ ...match, you: null, mine: null, legal: [] });
const written = embedded("first-message");
const setting = embedded("table-setting");
const early =
	"hidden_ms" in written &&
	(await import("./early.js").then(({ awaitCards }) =>
		awaitCards(written, setting.people.length > 0),
	));
const first = early ? early.first : written;
// The page was written before its scripts arrived.
const [arrival] = performance.getEntriesByType("navigation");
const age = early ? 0 : performance.now() - (arrival?.responseStart ?? 0);
setClubTime(first.now + age);
// Nothing is awaited once the socket is open, as its first message must find the page whole.
const [game, orders, reading, nudging, catchingUp] = await Promise.all([
	import(byId("table").dataset.script),
	byId("orders") && import("./orders.js"),
	byId("read-aloud").checked && import("./read-aloud.js"),
	byId("nudge") && import("./nudging.js"),
	(first.pace !== "live" || first.status !== "playing") &&
		import("./catch-up.js"),
]);

const log = [...first.log];
let live = first;
let drawnLog = log;
let ending = null;
let replay = null;
let hurry = 0;
let missed = null;
// The revision after which there is news that the page has yet to tell, or null.
let untold = null;
let anchor = first.you ?? 0;

const { people, covers } = setting;
const shared =
	people.length > 0 &&
	(await import("./shared-seats.js")).connectSeats(
		first,
		people,
		covers,
		receive,
	);
const connection = shared || connect(first, receive, { open: early.open });
const table = makeTable(first, setting.names, connection.move, () =>
	eventsOf(drawnLog),
);
if (shared) shareTable(table, shared, covers);
// At a live table, all who share the device are watching it.
const takesTurnsToLook = covers && first.pace !== "live";
const attention = watchAttention(table, connection.tell, catchUp, () =>
	untold === null ? viewer() : null,
);
const narrate = narrator(game, table.name);
byId("loading").remove();
// A table that was closed before its match began has no cards to draw.
const board = first.view && game.mount(byId("stage"), table);
const coach =
	byId("coach") &&
	mountCoach(table, board, setting.first_match ? game.tips : () => []);
followTextSize(byId("table"), byId("cloth"));
ignoreDoubleTaps();
mountPreferences(byId("preferences"));
let readAloud = null;
// Fetched ahead of the tap on the choice, as an iPhone begins to speak only during a tap.
for (const type of ["pointerdown", "focusin"])
	byId("side").addEventListener(
		type,
		async () => startReading(await import("./read-aloud.js")),
		{ once: true },
	);
const parts = [
	mountOptions(table),
	mountHosting(table, closePanel),
	mountRules(byId("rules"), waitsForYou),
	byId("last-chance") && mountStanding(byId("last-chance")),
	keepAwake(),
	byId("chat") && mountChat(table, first),
	byId("onward") && mountOnward(first),
	nudging?.mountNudging(table, people),
	byId("orders") && orders.mountOrders(table, byId("orders")),
].filter(Boolean);

function startReading({ mountReadAloud }) {
	if (readAloud) return;
	readAloud = mountReadAloud(
		byId("read-aloud"),
		table,
		game,
		() => setting.first_match && byId("coach")?.hidden === false,
	);
	readAloud(live, []);
}

/** The last card of a hand, or the buttons of a player who is out, may take the focus with them. */
function rescueFocus(held) {
	const isGone = byId("cloth").contains(held) && !held.getClientRects().length;
	const stranded = [held, document.body].includes(document.activeElement);
	if (stranded && (isGone || !held.isConnected))
		byId("stage").focus({ preventScroll: true });
}

function show(match, events, entries) {
	const focused = document.activeElement;
	table.match = match;
	drawnLog = entries;
	const playing = live.status === "playing";
	const inPlay = live.legal.includes("leave");
	const strips = {
		replay: match.replay,
		ended: !match.replay && !playing,
		coach: !match.replay && playing && inPlay && !live.cover,
		out: !match.replay && playing && !inPlay && !shared,
		onward: !match.replay && (playing || match.pace !== "live"),
	};
	for (const [id, shown] of Object.entries(strips))
		if (byId(id)) byId(id).hidden = !shown;
	byId("table").classList.toggle("replaying", match.replay);
	setClocks(match.clocks);
	board?.draw(match, events);
	coach?.(match, events);
	rescueFocus(focused);
}

function showLive(events) {
	const wait = live.status === "playing" ? live.wait : null;
	if (!live.cover) anchor = live.you ?? 0;
	const match = live.cover ? asAnybody(live) : live;
	show({ ...match, wait, anchor, replay: false }, events, log);
}

function viewer() {
	if (!takesTurnsToLook) return first.you;
	return live.cover ? null : live.you;
}

function startCatchUp({ mountCatchUp }) {
	missed ??= mountCatchUp(table, game, {
		narrate,
		lookBack: openReplay,
		async watch(step) {
			await openReplay(step);
			replay.playToNow();
		},
	});
}

/** At a live table the cloth says enough, unless something decisive has come and gone. */
function isWorthTelling(seen) {
	const unseen = log.filter((entry) => entry.revision > seen);
	return (
		live.pace !== "live" ||
		live.status !== "playing" ||
		unseen.some((entry) => entry.stand_in) ||
		narrate(unseen).some((line) => line.major && line.step > live.size)
	);
}

function tellEnding() {
	if (live.status === "finished")
		missed?.tellEnding(log, shared ? null : live.you);
}

async function tellMissed(seen) {
	if (!isWorthTelling(seen)) return;
	if (!missed) {
		untold = Math.min(untold ?? seen, seen);
		startCatchUp(await import("./catch-up.js"));
	}
	const after = Math.min(untold ?? seen, seen);
	untold = null;
	tellEnding();
	const hasStrip = live.pace !== "live" || live.status === "playing";
	if (hasStrip && viewer() !== null && !table.match.replay)
		missed.show(log, after);
}

function catchUp() {
	if (viewer() === null || table.match.replay) return;
	tellMissed(Math.max(attention.seen(viewer()), live.mine.seen));
}

/** Lists what happened from the turn that the member missed, or since they handed the seat over. */
function welcomeBack(seat) {
	const called = log.findLast(
		({ events: [first] }) => first?.code === "stand_in" && first.seat === seat,
	);
	tellMissed((called?.revision ?? 0) - 1);
}

function callToPlay(before) {
	const isNew =
		!before || !isTurn(before) || before.wait.since !== live.wait?.since;
	if (isTurn(live) && isNew && !covers) {
		announce(gettext("Your turn"));
		sound("turn");
	}
	byId("side-turn").hidden = !waitsForYou(live) || Boolean(live.cover);
	clearTimeout(hurry);
	const spare = isTurn(live) && !live.cover ? timeLeft(live.you) - HURRY_MS : 0;
	if (live.pace !== "live" || spare <= 0 || live.paused_until) return;
	hurry = setTimeout(() => {
		announce(gettext("Ten seconds left."));
		sound("tick");
	}, spare);
}

function drawRound(before) {
	for (const update of parts) update(live);
	callToPlay(before);
	const result = shared ? asAnybody(live) : live;
	if (live.status !== "playing")
		ending ??= mountEnding(table, game, result, Boolean(before));
	ending?.(result);
	tellEnding();
	attention.look();
}

/** A member may get a new name, or lose theirs with their account. */
function followNames(before) {
	const renamed = [...live.seats.keys()].filter(
		(seat) => live.seats[seat].name !== before.seats[seat].name,
	);
	for (const seat of renamed)
		setting.names[seat] = live.seats[seat].name ?? gettext("Former member");
	if (!renamed.length) return;
	withdrawNotes();
	if (!table.match.replay) setLines(narrate(log));
}

/** Nothing that the last viewer alone knew may stay in the page. */
function changeViewer(retold) {
	if (table.match.replay) replay.leave();
	log.splice(0, log.length, ...retold);
	setLines(narrate(log));
	byId("question").close();
	byId("question-text").replaceChildren();
	missed?.forget();
	withdrawNotes();
	clearTheAir();
}

function receive(match) {
	if (match.retold) changeViewer(match.retold);
	const before = live;
	live = match;
	followNames(before);
	// What the page holds does not join up with what has come, so it starts again as after a reload.
	if (match.earlier_log) {
		log.length = 0;
		if (!table.match.replay) setLines([]);
	}
	log.push(...match.log);
	const lines = narrate(match.log);
	const changed = waitsForYou(match) !== waitsForYou(before);
	const jump = match.earlier_log || match.step - before.step > MOST_ANIMATED;
	for (const line of lines.filter((each) => !each.quiet))
		if (!jump || line.major) announce(spoken(line));
	const news = lines.filter((line) => line.news);
	if (news.length) flash(news.slice(-2).map(spoken).join(" "));
	if (!table.match.replay) {
		addLines(lines);
		showLive(jump ? [] : eventsOf(match.log));
		const unwatched = match.pace === "live" ? document.hidden : !isLooking();
		const uncovered = takesTurnsToLook && match.retold;
		const unseen = match.log.length > 0 && (match.belated || unwatched);
		if (jump || unseen || uncovered) catchUp();
		else if (changed && hasMoved(match)) missed?.hide();
		const here = shared ? people.map(({ seat }) => seat) : [match.you];
		const back = here.find(
			(seat) => before.seats[seat]?.stand_in && !match.seats[seat].stand_in,
		);
		if (back !== undefined && match.legal.length) welcomeBack(back);
	} else if (changed && waitsForYou(match)) {
		// A live clock would run out unseen.
		if (match.pace === "live" && !match.practice) replay.leave();
		else say(gettext("Your turn"));
	}
	// A live hold is over too soon to be worth counting.
	const counts = match.pace === "live" ? isTurn : waitsForYou;
	const differs = (key) => match[key] !== before[key];
	if (
		counts(match) !== counts(before) ||
		["status", "waits_until"].some(differs)
	)
		refreshTurnCount();
	drawRound(before);
	readAloud?.(match, jump ? [] : eventsOf(match.log));
}

async function openReplay(step, eyes) {
	missed?.hide();
	const { mountReplay } = await import("./replay.js");
	replay ??= mountReplay(table, {
		live: () => (covers && live.status === "playing" ? asAnybody(live) : live),
		narrate,
		show,
		resume() {
			setLines(narrate(log));
			showLive([]);
			catchUp();
		},
	});
	await replay.enter(step, eyes);
}

for (const opener of document.querySelectorAll("[data-replay]")) {
	opener.hidden = !board;
	opener.addEventListener("click", () =>
		openReplay(live.status === "finished" ? 0 : live.step),
	);
}

if (catchingUp) startCatchUp(catchingUp);
setLines(narrate(log));
showLive([]);
catchUp();
const opening = log.filter((entry) => entry.step === 0);
const cutIsNews =
	live.step < live.size && attention.seen(first.you) < opening.at(-1)?.revision;
if (live.status === "playing" && live.pace === "live" && cutIsNews)
	showCut(table, eventsOf(opening));
drawRound(null);
if (reading) startReading(reading);
if (shared) shared.begin();

const asked = new URLSearchParams(location.search);
if (board && /^\d+$/.test(asked.get("step")))
	openReplay(Number(asked.get("step")), asked.get("eyes"));
