// boardgame.io with a three-seat game of hidden hands. Usage: node boardgame.cjs [FOLDER FOR FLATFILE]
const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const DECK = [...[..."3456789TJQKA2"].flatMap((rank) => [..."SHDC"].map((suit) => rank + suit)), "BJ", "RJ"];
const HAND_MOVES = Number(process.env.HAND_MOVES);

function play({ G, playerID, events }, cards) {
  const hand = G.hands[playerID];
  if (!cards.every((card) => hand.includes(card))) return INVALID_MOVE;
  G.hands[playerID] = hand.filter((card) => !cards.includes(card));
  G.counts[playerID] -= cards.length;
  if (cards.length) G.last = cards;
  G.moves += 1;
  events.endTurn();
}

const game = {
  name: "cards",
  disableUndo: true, // as a card game would, and it spares boardgame.io a copy of the state
  setup({ random }) {
    const deck = random.Shuffle(DECK);
    const hands = { 0: deck.slice(0, 20), 1: deck.slice(20, 37), 2: deck.slice(37) };
    return { hands, counts: [20, 17, 17], last: [], moves: 0 };
  },
  moves: { play: { move: play, client: false } },
  endIf: ({ G }) => G.moves >= HAND_MOVES,
  playerView: ({ G, playerID }) => ({ ...G, hands: { [playerID]: G.hands[playerID] } }),
};

async function main(dir) {
  const server = Server({ games: [game], origins: [Origins.LOCALHOST], db: dir && new FlatFile({ dir }) });
  server.app.use((context) => (context.body = { ok: true }));
  // Server.run would listen on every interface.
  await server.db.connect();
  const listener = server.app.server.listen(0, "127.0.0.1", 4096, () => {
    console.log(`boardgame.io is at http://127.0.0.1:${listener.address().port}`);
  });
}

main(process.argv[2]);
