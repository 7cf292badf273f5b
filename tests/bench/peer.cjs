// The peer: boardgame.io running a four-seat swap game with hidden hands, as long as Stop the Bus.
// Usage: node peer.cjs PORT [POSTGRES_SOCKET_FOLDER]. Without the folder it saves nothing.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");
const { PostgresStore } = require("bgio-postgres");

const [port, socketFolder] = process.argv.slice(2);
const RANKS = "23456789TJQKA";
const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((r) => r + suit));

const worth = (hand) =>
	hand.reduce((sum, card) => sum + RANKS.indexOf(card[0]), 0);
const inPlay = (G) => [0, 1, 2, 3].filter((seat) => G.tokens[seat] > 0);

function deal(G, random) {
	const deck = random.Shuffle(DECK);
	G.hands = G.tokens.map((held) => (held ? deck.splice(0, 3) : []));
	G.middle = deck.splice(0, 3);
	G.turns = [0, 0, 0, 0];
	G.stopper = null;
	G.deal += 1;
}

function showdown(G, random) {
	const [lowest] = inPlay(G).sort(
		(a, b) => worth(G.hands[a]) - worth(G.hands[b]),
	);
	G.showdown = { deal: G.deal, hands: G.hands, lowest };
	G.tokens[lowest] -= 1;
	deal(G, random);
}

const nextSeat = (G, seat) => inPlay(G).find((s) => s > seat) ?? inPlay(G)[0];

function swap({ G, playerID, random }, give, take, stop) {
	const seat = Number(playerID);
	const held = G.hands[seat].indexOf(give);
	const offered = G.middle.indexOf(take);
	if (held < 0 || offered < 0 || (stop && G.stopper !== null))
		return INVALID_MOVE;
	G.hands[seat][held] = take;
	G.middle[offered] = give;
	G.turns[seat] += 1;
	if (stop) G.stopper = seat;
	else if (nextSeat(G, seat) === G.stopper) showdown(G, random);
}

const game = {
	name: "swap",
	disableUndo: true,
	setup: ({ random }) => {
		const G = { tokens: [3, 3, 3, 3], deal: 0, showdown: null };
		deal(G, random);
		return G;
	},
	moves: { swap: { move: swap, client: false } },
	turn: {
		maxMoves: 1,
		order: {
			first: () => 0,
			next: ({ G, ctx }) => nextSeat(G, ctx.playOrderPos),
		},
	},
	endIf: ({ G }) => (inPlay(G).length === 1 ? inPlay(G) : undefined),
	playerView: ({ G, playerID }) => ({
		...G,
		hands: G.hands.map((hand, seat) => (seat === +playerID ? hand : null)),
	}),
};

const db =
	socketFolder &&
	new PostgresStore({
		host: socketFolder,
		database: "peer",
		username: "cardclub",
		logging: false,
		pool: { max: 16 },
	});
Server({ games: [game], db, origins: [] }).run({
	port: { port: Number(port), host: "127.0.0.1" },
});
