/** Wild cards: what cards can be read as, and what each then stands for. It follows landlord/rules/wild.py. */

import { BLACK_JOKER, countRanks, rankIndex, RANKS, RED_JOKER } from "./cards";
import { BODIES, type Body, classify, type Combo, inBody, kickerLimit, shapeOf, sizeOf } from "./combos";

/** The wild rank, where there is one. */
export type Wild = string | null | undefined;

const ALONE = ["solo", "pair", "trio", "wild_bomb"] as const;

export const isWild = (card: string, wild: Wild): boolean => card.charAt(0) === wild;

/** Every combination that cards, or the ranks of a rank string, can form. */
export function readings(cards: Iterable<string>, wild: Wild): Combo[] {
  const all = [...cards];
  const naturals = all.filter((card) => !isWild(card, wild));
  if (!wild || naturals.length === all.length) return [classify(all)].filter((combo) => combo !== null);
  if (!naturals.length) return [{ kind: ALONE[all.length - 1] ?? "wild_bomb", rank: wild, length: 1 }];
  const counts = countRanks(naturals);
  return BODIES.filter((body) => sizeOf(body) === all.length && fits(counts, body)).map((body) =>
    body.kind === "bomb" ? { ...body, kind: "soft_bomb" } : body,
  );
}

/** Whether wild cards complete these natural ones, given that the number of cards is right. */
function fits(naturals: number[], body: Body): boolean {
  const [width, , , kickerWidth, kickers] = shapeOf(body);
  const limit = (rank: number) =>
    inBody(rank, body) ? width : kickerLimit(rank, rankIndex(body.rank), body.length, kickerWidth);
  const jokers = (naturals[BLACK_JOKER] ?? 0) + (naturals[RED_JOKER] ?? 0);
  const begun = naturals.reduce(
    (sum, count, rank) => sum + (inBody(rank, body) || !count ? 0 : Math.ceil(count / kickerWidth)),
    0,
  );
  return (
    naturals.every((count, rank) => count <= limit(rank)) &&
    jokers <= Number(kickerWidth === 1) &&
    begun <= kickers * body.length
  );
}

/** The rank that each card has in this reading. A wild kicker keeps its own wherever it may. */
export function standsFor(cards: readonly string[], combo: Combo, wild: Wild): string[] {
  const [width, , , kickerWidth] = shapeOf(combo);
  const counts = countRanks(cards.filter((card) => !isWild(card, wild)));
  const ranks = [rankIndex(wild ?? ""), ...counts.keys()].filter((rank) => rank < BLACK_JOKER);
  const has = (rank: number) => counts[rank] ?? 0;
  return cards.map((card) => {
    if (!isWild(card, wild)) return card.charAt(0);
    const rank =
      ranks.find((rank) => inBody(rank, combo) && has(rank) < width) ??
      ranks.find((rank) => !inBody(rank, combo) && has(rank) % kickerWidth) ??
      ranks.find((rank) => has(rank) < kickerLimit(rank, rankIndex(combo.rank), combo.length, kickerWidth)) ??
      rankIndex(card);
    counts[rank] = has(rank) + 1;
    return RANKS.charAt(rank);
  });
}
