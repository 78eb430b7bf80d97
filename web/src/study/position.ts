/** Open positions as links, and as the table shows them. */
import { DEFAULT_RULES } from "../friends/rules";
import type { Move, OpenPosition, PlayedEvent, Player, State, Turn } from "../protocol.gen";
import { RANKS, ranksOf } from "../rules/cards";
import { classify } from "../rules/combos";
import { t } from "./strings";

export const MOST_CARDS = 20;

const HAND = `[${RANKS}]{0,${MOST_CARDS}}`;
const PATH = new RegExp(`^(${HAND}(?:-${HAND}){1,2})(?:/([012])(?:/([012])-(${HAND}))?)?$`);

/** `QK-3TTAA/1/0-JJ`: the hands, the seat on turn, and the play to beat with its seat. */
export function pathOf({ hands, turn, beat }: OpenPosition): string {
  return `${hands.map(ranksOf).join("-")}/${turn}${beat ? `/${beat.seat}-${ranksOf(beat.ranks)}` : ""}`;
}

export function positionAt(path: string): OpenPosition | null {
  const [, held, turn = "0", seat, ranks] = PATH.exec(path.toUpperCase()) ?? [];
  if (!held) return null;
  const position = { hands: held.split("-"), turn: Number(turn), beat: ranks ? { seat: Number(seat), ranks } : null };
  const seated = Math.max(position.turn, position.beat?.seat ?? 0) < position.hands.length;
  return seated && position.beat?.seat !== position.turn ? position : null;
}

/** Cards for each string of ranks, out of one deck. Suits never matter, so they are simply dealt in order. */
export function withSuits(groups: readonly string[]): string[][] {
  const dealt: Record<string, number> = {};
  const card = (rank: string) => {
    const before = dealt[rank] ?? 0;
    dealt[rank] = before + 1;
    return rank + ("BR".includes(rank) ? "J" : "SHCD".charAt(before % 4));
  };
  return groups.map((ranks) => [...ranks].map(card));
}

export const sameSide = (seat: number, other: number): boolean => (seat === 0) === (other === 0);

/** What the player, who has the seat on turn, calls a seat. */
export function nameOf({ hands, turn }: OpenPosition, seat: number): string {
  if (seat === turn) return t.you;
  if (sameSide(seat, turn)) return t.partner;
  return hands.length === 2 || seat === 0 ? t.opponent : seat === 1 ? t.nextPlayer : t.previousPlayer;
}

/** Steps through a position, and gives the state and the events that a desk would. The player has the seat on turn. */
export class OpenTable {
  readonly held: string[][];
  private readonly moves: Move[] = [];
  /** The position's seat that is on turn. */
  private next: number;

  constructor(private readonly position: OpenPosition) {
    const { hands, turn, beat } = position;
    this.held = withSuits([...hands, beat?.ranks ?? ""]);
    const toBeat = this.held.pop() ?? [];
    this.next = beat?.seat ?? turn;
    while (this.next !== turn) this.play(this.moves.length ? [] : toBeat);
  }

  /** The position's seat that has gone out, or else -1. */
  get winner(): number {
    return this.held.findIndex((cards) => !cards.length);
  }

  get cardsOnTurn(): string[] {
    return this.held[this.next] ?? [];
  }

  play(cards: string[]): PlayedEvent {
    const move: Move = { seat: this.tableSeat(this.next), cards, combo: classify(cards), by: "player" };
    const kept = (this.held[this.next] = this.cardsOnTurn.filter((card) => !cards.includes(card)));
    this.moves.push(move);
    this.next = (this.next + 1) % this.held.length;
    return { desk: "", seq: 0, type: "played", ...move, count: kept.length, turn: this.turn() };
  }

  /** One value for each seat of the table, from one for each seat of the position. */
  bySeat<T>(valueOf: (seat: number) => T, empty: T): T[] {
    const values = [empty, empty, empty];
    for (const seat of this.held.keys()) values[this.tableSeat(seat)] = valueOf(seat);
    return values;
  }

  state(): State {
    const { position } = this;
    const seat = (at: number) => {
      const cards = this.held[at] ?? [];
      const shown = at === position.turn ? null : cards;
      const flags = { ready: false, online: true, stand_in: false, gone: false };
      return { player: playerAt(position, at), ...flags, count: cards.length, total: 0, cards: shown };
    };
    const hand = {
      id: pathOf(position),
      cards: this.held[position.turn] ?? [],
      landlord: this.tableSeat(0),
      moves: [...this.moves],
      ...{ bids: [], doubles: [], kitty: null, stake: null, wild: null, open: [1, 1, 1] },
    };
    const you = this.tableSeat(position.turn);
    return { ...NO_DESK, you, seats: this.bySeat<State["seats"][number]>(seat, null), hand, turn: this.turn() };
  }

  /** With two hands, the opponent always sits on the left. */
  private tableSeat(seat: number): number {
    return this.held.length === 3 ? seat : seat === this.position.turn ? 0 : 2;
  }

  private turn(): Turn | null {
    if (this.winner >= 0) return null;
    const seat = this.tableSeat(this.next);
    const top = this.moves.filter((move) => move.combo).pop();
    return { id: 0, seat, kind: "play", ms_left: 0, ms_total: 0, beat: top && top.seat !== seat ? top.combo : null };
  }
}

const playerAt = (position: OpenPosition, seat: number): Player => ({
  id: `seat-${seat}`,
  bot: seat !== position.turn,
  // It is read each time, so that it follows a change of language.
  get name() {
    return nameOf(position, seat);
  },
});

const NO_DESK: Omit<State, "you" | "seats" | "hand" | "turn"> = {
  desk: "",
  seq: 0,
  phase: "play",
  options: DEFAULT_RULES,
  private: false,
  quick: false,
  invite: null,
  code: null,
  kept_out: [],
  host: null,
  acting_host: null,
  match: null,
  commitment: "",
  result: null,
  played_by: null,
  watchers: 0,
  club: null,
  queue: [],
  board: null,
  boards_left: 0,
  waits: { idle: [null, null, null], bots: null, deal: null },
};
