import { countRanks, rankIndex, RANKS } from "../rules/cards";
import { type Combo, inBody } from "../rules/combos";
import { isWild, readings, standsFor, type Wild } from "../rules/wild";

const suitIndex = (card: string) => "SHCD".indexOf(card.charAt(1)); // black and red alternate

/** Wild cards, then the rest high to low. */
export const byRank = (cards: readonly string[], wild?: Wild): string[] =>
  [...cards].sort(
    (a, b) =>
      Number(isWild(b, wild)) - Number(isWild(a, wild)) || rankIndex(b) - rankIndex(a) || suitIndex(a) - suitIndex(b),
  );

/** Wild cards, the rocket, then bombs, trios, pairs and single cards, each high to low. */
export function byGroups(cards: readonly string[], wild?: Wild): string[] {
  const counts = countRanks(cards);
  const rocket = cards.includes("BJ") && cards.includes("RJ");
  const size = (card: string) =>
    isWild(card, wild) ? 6 : rocket && card.endsWith("J") ? 5 : (counts[rankIndex(card)] ?? 0);
  return byRank(cards).sort((a, b) => size(b) - size(a));
}

export interface LaidOut {
  cards: string[];
  /** What each card stands for; missing if the reading is not known. */
  ranks?: string[];
  wild: Wild;
}

/** A play as it is laid down, as props for a CardRow: its body high to low, then its kickers. */
export function laidOut(played: readonly string[], reading?: Combo | null, wild?: Wild): LaidOut {
  const cards = byRank(played).sort((a, b) => Number(isWild(a, wild)) - Number(isWild(b, wild)));
  const [combo, other] = reading ? [reading] : readings(cards, wild);
  if (!combo || other) return { cards, wild };
  const ranks = standsFor(cards, combo, wild);
  const height = (rank = "") => rankIndex(rank) + (inBody(rankIndex(rank), combo) ? RANKS.length : 0);
  const order = [...cards.keys()].sort((a, b) => height(ranks[b]) - height(ranks[a]));
  return { cards: order.map((at) => cards[at] ?? ""), ranks: order.map((at) => ranks[at] ?? ""), wild };
}
