/** What a set of ranks forms, and what beats what. rules.test.ts holds this equal to the server's rules. */

import type { Combo } from "../protocol.gen";
import { ACE, BLACK_JOKER, countRanks, rankIndex, RANKS, RED_JOKER, TWO } from "./cards";

type Shape = readonly [width: number, shortest: number, longest: number, kickerWidth: number, kickers: number];

/** `width` is the cards of each rank in the body; `kickers` is how many go with each rank of it. */
const SHAPES = {
  solo: [1, 1, 1, 0, 0],
  pair: [2, 1, 1, 0, 0],
  trio: [3, 1, 1, 0, 0],
  trio_solo: [3, 1, 1, 1, 1],
  trio_pair: [3, 1, 1, 2, 1],
  straight: [1, 5, 12, 0, 0],
  pair_chain: [2, 3, 10, 0, 0],
  plane: [3, 2, 6, 0, 0],
  plane_solos: [3, 2, 5, 1, 1],
  plane_pairs: [3, 2, 4, 2, 1],
  four_solos: [4, 1, 1, 1, 2],
  four_pairs: [4, 1, 1, 2, 2],
  bomb: [4, 1, 1, 0, 0],
} as const satisfies Record<string, Shape>;

type ShapedKind = keyof typeof SHAPES;

export type { Combo };

/** A combination as it is without wild cards, and not the rocket. */
export interface Body extends Combo {
  kind: ShapedKind;
}

export const BODIES = (Object.keys(SHAPES) as ShapedKind[]).flatMap((kind) => {
  const [width, shortest, longest] = SHAPES[kind];
  const bodies: Body[] = [];
  for (let length = shortest; length <= longest; length++) {
    const end = length > 1 ? TWO : width > 1 ? BLACK_JOKER : RANKS.length;
    for (let low = 0; low + length <= end; low++) bodies.push({ kind, rank: RANKS.charAt(low), length });
  }
  return bodies;
});

export const ROCKET: Combo = { kind: "rocket", rank: "R", length: 1 };

const BOMBS_LOW_TO_HIGH = ["soft_bomb", "bomb", "wild_bomb", "rocket"];
const tier = (combo: Combo) => BOMBS_LOW_TO_HIGH.indexOf(combo.kind);

/** A bomb of any kind, or the rocket. */
export const isBomb = (combo: Combo): boolean => tier(combo) >= 0;

export function beats(combo: Combo, over: Combo): boolean {
  if (combo.kind === over.kind) return combo.length === over.length && rankIndex(combo.rank) > rankIndex(over.rank);
  return tier(combo) > tier(over);
}

export const sameCombo = (a: Combo, b: Combo): boolean =>
  a.kind === b.kind && a.rank === b.rank && a.length === b.length;

export const shapeOf = ({ kind }: Combo): Shape =>
  SHAPES[kind === "rocket" ? "pair" : kind === "soft_bomb" || kind === "wild_bomb" ? "bomb" : kind];

/** The number of cards, kickers included. */
export function sizeOf(combo: Combo): number {
  const [width, , , kickerWidth, kickers] = shapeOf(combo);
  return combo.length * (width + kickerWidth * kickers);
}

/** Whether a place in RANKS is one of the body's. */
export const inBody = (rank: number, combo: Combo): boolean =>
  rank >= rankIndex(combo.rank) && rank < rankIndex(combo.rank) + combo.length;

/** How many cards of `rank` may serve as kickers to the body of `length` ranks from `low`. */
export function kickerLimit(rank: number, low: number, length: number, kickerWidth: number): number {
  if (!kickerWidth || (rank >= low && rank < low + length)) return 0;
  const extendsThePlane = rank <= ACE && (rank === low - 1 || rank === low + length);
  return kickerWidth === 2 || extendsThePlane ? 2 : 3;
}

/** The combination that cards, or the ranks of a rank string, form. */
export function classify(cards: Iterable<string>): Combo | null {
  const counts = countRanks(cards);
  const size = counts.reduce((sum, count) => sum + count);
  if (counts[BLACK_JOKER] && counts[RED_JOKER]) return size === 2 ? ROCKET : null;
  const fits = (body: Body) => {
    const [width, , , kickerWidth] = shapeOf(body);
    return counts.every((count, rank) =>
      inBody(rank, body)
        ? count === width
        : !count ||
          (count <= kickerLimit(rank, rankIndex(body.rank), body.length, kickerWidth) && !(count % kickerWidth)),
    );
  };
  return BODIES.find((body) => sizeOf(body) === size && fits(body)) ?? null;
}
