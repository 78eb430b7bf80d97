/** The server's solver, and a position played against it. */
import { rankName } from "../cards";
import { lookUp, strings } from "../i18n";
import { type Ack, api, link, type Refusal } from "../net";
import type { Continuation, OpenPosition, Verdict } from "../protocol.gen";
import { cardsFor, ranksOf } from "../rules/cards";
import { OpenTable, sameSide } from "./position";
import type { Game, Line } from "./StudyDesk";

const PAUSE_MS = 600;
/** The solver yields to live desks, so on a busy server a search can outlast a request. */
const SLOW_MS = 20_000;

const plain = strings({
  too_hard: [
    "This position is too hard for the solver. Take a few cards away and try again.",
    "这个局面太复杂，算不出来。请去掉几张牌再试。",
  ],
  seated: ["The solver is off while you are in a hand. Finish the hand first.", "你还有一局正在进行，请先打完再来。"],
  slow: ["The solver is busy. Try again in a minute.", "服务器正忙，暂时算不过来，请稍后再试。"],
  empty_hand: ["Each hand needs at least one card.", "每家至少要有一张牌。"],
  not_a_play: ["The play to beat is no combination.", "要压的牌不成牌型。"],
  which_joker: ["Which joker? Type B for the black one, or R for the red.", "是哪个王？请写“小王”或“大王”。"],
  one: ["Is 1 an ace or a ten? Type A or 10.", "“1”是 A 还是 10？请写 A 或 10。"],
  too_long: ["That text is too long for a hand of cards.", "这段文字太长了，不像是一手牌。"],
  no_win: ["No move wins from here.", "到这一步已经赢不了了。"],
});

const quoting = strings({
  unknown: [(text: string) => `“${text}” is not a card.`, (text: string) => `“${text}”不是牌。`],
  ambiguous: [
    (text: string) => `Is “${text}” a joker, or a joker and a jack? Type B or R alone, with a space before a J.`,
    (text: string) => `“${text}”是一张王，还是王加 J？请写“小王”或“大王”。`,
  ],
  suits: [
    (text: string) => `Is “${text}” a suit? Give every card its suit, or none. The jokers are B and R.`,
    (text: string) => `“${text}”是花色吗？请每张牌都写花色，或者都不写。王请写“小王”或“大王”。`,
  ],
  too_many: [
    (rank: string) =>
      `Too many of one card: a deck has only ${"BR".includes(rank) ? "one" : "four of the"} ${rankName(rank)}.`,
    (rank: string) => `牌太多了：一副牌里只有${"BR".includes(rank) ? "一" : "四"}张 ${rankName(rank)}。`,
  ],
});

/** The table shows the message of a code that it does not know. */
const told = (message: string) => ({ ok: false, error: { code: "solver", message } }) as const;

/** Like `api`, with the solver's own refusals put into the player's language. */
export async function ask<T>(path: string, body: object): Promise<Ack<{ data: T }>> {
  const began = Date.now();
  const ack = await api<T>("POST", path, body);
  if (ack.ok) return ack;
  if (ack.error.code === "offline" && link.value === "online" && Date.now() - began > SLOW_MS) return told(plain.slow);
  const { code, reason = code, text = "" } = ack.error as Refusal & { reason?: string; text?: string };
  const message = reason in quoting ? quoting[reason as keyof typeof quoting](text) : lookUp(plain, reason);
  return message ? told(message) : ack;
}

export const movesOf = (line: Line): string[] => line.map(({ cards = [] }) => ranksOf(cards));

/** The player has the seat on turn. The others answer with the most stubborn defence, or as the best of partners. */
export function againstSolver(position: OpenPosition): Game {
  const tableAfter = (line: Line) => {
    const table = new OpenTable(position);
    for (const { cards = [] } of line) table.play(cards);
    return table;
  };
  return {
    async play(line, answer) {
      const answers = answer ? [answer] : [];
      const moves = movesOf([...line, ...answers]);
      const ack = await ask<Continuation>("positions/reply", { position, moves, seat: position.turn });
      if (!ack.ok) return ack;
      const table = tableAfter(line);
      const state = table.state();
      const events = answers.map(({ cards = [] }) => table.play(cards));
      for (const ranks of ack.data.moves) {
        const cards = cardsFor(ranks, table.cardsOnTurn);
        answers.push({ cards });
        events.push(table.play(cards));
      }
      const scores = table.bySeat((seat) => (sameSide(seat, table.winner) ? 1 : -1), 0);
      const result = table.winner < 0 ? null : { landlord: null, scores, remaining: [] };
      return { ok: true, data: { state, events, answers, result, pause_ms: PAUSE_MS, wins: ack.data.wins } };
    },

    async hints(line) {
      const ack = await ask<Verdict>("positions/solve", { position, moves: movesOf(line) });
      if (!ack.ok) return ack;
      if (!ack.data.wins) return told(plain.no_win);
      const held = tableAfter(line).cardsOnTurn;
      return { ok: true, data: { plays: ack.data.moves.map((ranks) => cardsFor(ranks, held)), combos: [] } };
    },
  };
}
