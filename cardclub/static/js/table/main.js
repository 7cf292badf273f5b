// The table page: takes each message from the club to the game and to the parts round it.

import { gettext } from "../i18n.js";
import { refreshTurnCount } from "../site.js";
import { watchAttention } from "./attention.js";
import { keepAwake } from "./awake.js";
import { hideCatchUp, mountCatchUp, showCatchUp } from "./catch-up.js";
import { mountChat } from "./chat.js";
import { setClocks, setClubTime, timeLeft } from "./clocks.js";
import { mountCoach } from "./coach.js";
import { connect } from "./connection.js";
import { showCut } from "./cut.js";
import { byId } from "./elements.js";
import { mountEnding } from "./ending.js";
import { mountHosting } from "./hosting.js";
import { addLines, setLines } from "./move-list.js";
import { announce, flash, say } from "./notes.js";
import { makeTable } from "./offer.js";
import { hasMoved, mountOnward, waitsForYou } from "./onward.js";
import { mountOptions } from "./options.js";
import { mountOrders } from "./orders.js";
import { closePanel } from "./panel.js";
import { mountRules } from "./rules.js";
import { sound } from "./sounds.js";
import { mountStanding } from "./standing.js";
import { narrator, spoken } from "./words.js";

// More moves than this at once are a jump, which nobody could follow in motion.
const MOST_ANIMATED = 8;
const HURRY_MS = 10000;

const embedded = (id) => JSON.parse(byId(id).textContent);
const eventsOf = (entries) => entries.flatMap((entry) => entry.events);
const isTurn = (match) => waitsForYou(match) && match.wait.kind === "turn";
const first = embedded("first-message");
const setting = embedded("table-setting");
// The page was written before its scripts arrived.
const [arrival] = performance.getEntriesByType("navigation");
setClubTime(first.now + performance.now() - (arrival?.responseStart ?? 0));
const game = await import(byId("table").dataset.script);

const log = [...first.log];
let live = first;
let drawnLog = log;
let ending = null;
let replay = null;
let hurry = 0;

const connection = connect(first, receive);
const table = makeTable(first, setting.names, connection.move, () =>
	eventsOf(drawnLog),
);
const attention = watchAttention(table, connection.tell, catchUp);
const narrate = narrator(game, table.name);
byId("loading").remove();
// A table that was closed before its match began has no cards to draw.
const board = first.view && game.mount(byId("stage"), table);
const coach =
	byId("coach") &&
	mountCoach(table, board, setting.first_match ? game.tips : () => []);
const parts = [
	mountOptions(table),
	mountHosting(table, closePanel),
	mountRules(byId("rules"), waitsForYou),
	byId("last-chance") && mountStanding(byId("last-chance")),
	keepAwake(),
	byId("chat") && mountChat(table, first),
	byId("onward") && mountOnward(first),
	byId("orders") && mountOrders(table, byId("orders")),
].filter(Boolean);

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
		coach: !match.replay && playing && inPlay,
		out: !match.replay && playing && !inPlay,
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
	show({ ...live, wait, anchor: live.you ?? 0, replay: false }, events, log);
}

function catchUp() {
	if (live.you === null || table.match.replay) return;
	const seen = Math.max(attention.seen(), live.mine.seen);
	showCatchUp(live, log, seen, narrate);
}

function callToPlay(before) {
	const isNew =
		!before || !isTurn(before) || before.wait.since !== live.wait?.since;
	if (isTurn(live) && isNew) {
		announce(gettext("Your turn"));
		sound("turn");
	}
	byId("side-turn").hidden = !waitsForYou(live);
	clearTimeout(hurry);
	const spare = isTurn(live) ? timeLeft(live.you) - HURRY_MS : 0;
	if (live.pace !== "live" || spare <= 0 || live.paused_until) return;
	hurry = setTimeout(() => {
		announce(gettext("Ten seconds left."));
		sound("tick");
	}, spare);
}

function drawRound(before) {
	for (const update of parts) update(live);
	callToPlay(before);
	if (live.status !== "playing")
		ending ??= mountEnding(table, game, live, Boolean(before));
	ending?.(live);
	attention.look();
}

function receive(match) {
	const before = live;
	live = match;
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
		if (changed && hasMoved(match)) hideCatchUp();
		if (jump) catchUp();
	} else if (changed && waitsForYou(match)) {
		// A live clock would run out unseen.
		if (match.pace === "live" && !match.practice) replay.leave();
		else say(gettext("Your turn"));
	}
	// A live hold is over too soon to be worth counting.
	const counts = match.pace === "live" ? isTurn : waitsForYou;
	if (counts(match) !== counts(before) || match.status !== before.status)
		refreshTurnCount();
	drawRound(before);
}

async function openReplay(step, eyes) {
	hideCatchUp();
	const { mountReplay } = await import("./replay.js");
	replay ??= mountReplay(table, {
		live: () => live,
		narrate,
		show,
		resume() {
			setLines(narrate(log));
			showLive([]);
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

mountCatchUp(async (step) => {
	await openReplay(step);
	replay.playToNow();
}, openReplay);
setLines(narrate(log));
showLive([]);
catchUp();
const opening = log.filter((entry) => entry.step === 0);
const cutIsNews =
	live.step < live.size && attention.seen() < opening.at(-1)?.revision;
if (live.status === "playing" && live.pace === "live" && cutIsNews)
	showCut(table, eventsOf(opening));
drawRound(null);

const asked = new URLSearchParams(location.search);
if (board && /^\d+$/.test(asked.get("step")))
	openReplay(Number(asked.get("step")), asked.get("eyes"));
