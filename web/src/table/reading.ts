/** What can be read off the table: pure functions of the public state and the viewer's own cards. */
import type { Bid, Double, Hand, Move, Options, State } from "../protocol.gen";
import { BLACK_JOKER, countRanks } from "../rules/cards";
import { isBomb } from "../rules/combos";
import type { Causes } from "../rules/score";

export type Side = "self" | "right" | "left";
export const SIDES = ["self", "right", "left"] as const;

/** Play passes counter-clockwise, so the next seat is on the right. A watcher looks on from seat 0. */
export const seatAt = (side: Side, you: number | null): number => ((you ?? 0) + SIDES.indexOf(side)) % 3;

export const roleOf = (seat: number, landlord: number | null | undefined) =>
  landlord == null ? null : seat === landlord ? "landlord" : "peasant";

/** The moves since the last lead, that lead included. A seat leads when the play before was its own. */
export function currentTrick(moves: readonly Move[]): Move[] {
  let lead = 0;
  let lastPlayer: number | undefined;
  moves.forEach((move, at) => {
    if (!move.cards.length) return;
    if (move.seat === lastPlayer) lead = at;
    lastPlayer = move.seat;
  });
  return moves.slice(lead);
}

/** What lies in front of a seat: its latest answer in this stage of the hand, until its turn comes again. */
export function lastAction({ hand, turn, phase }: State, seat: number): Bid | Double | Move | undefined {
  if (!hand || turn?.seat === seat) return undefined;
  const opening = hand.landlord === null ? hand.bids : hand.doubles;
  const actions = phase === "play" && hand.moves.length ? currentTrick(hand.moves) : opening;
  return [...actions].reverse().find((action) => action.seat === seat);
}

/** How many of each rank the viewer has seen neither in their own hand, nor in an `open` one, nor played, by place in RANKS. */
export function unseen(hand: Hand, open: readonly string[] = []): number[] {
  const seen = countRanks([...hand.cards, ...open, ...hand.moves.flatMap((move) => move.cards)]);
  return seen.map((count, rank) => (rank < BLACK_JOKER ? 4 : 1) - count);
}

/** The open hands of everyone but the viewer. */
export const openHands = ({ seats, you }: State): string[][] =>
  seats.flatMap((seat, at) => (seat?.cards && at !== you ? [seat.cards] : []));

/** The stake, or during bidding what it would be if nobody bid again. */
export function stakeSoFar({ stake, bids }: Hand, bidding: Options["bidding"]): number | null {
  const values = bids.map((bid) => bid.value).filter(Boolean);
  if (stake !== null || !values.length) return stake;
  return bidding === "rob" ? 2 ** (values.length - 1) : Math.max(...values);
}

export const causesOf = (
  { landlord, doubles, moves, wild, open }: Hand,
  { super_double }: Partial<Options> = {},
): Causes => ({
  wild,
  open,
  super_double,
  landlord,
  doubles,
  bombs: moves.filter((move) => move.combo && isBomb(move.combo)).length,
  soft_bombs: moves.filter((move) => move.combo?.kind === "soft_bomb").length,
  spring: false,
});

/** Whether the seat's latest answer in this hand was the stand-in's. */
export function standInMoved({ bids, doubles, moves }: Hand, seat: number | null): boolean {
  return [...bids, ...doubles, ...moves].filter((action) => action.seat === seat).pop()?.by === "stand_in";
}
