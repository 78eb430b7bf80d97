import { BLACK_JOKER, countRanks, RED_JOKER, TWO } from "./cards";
import { isWild, type Wild } from "./wild";

export type Rule =
  | "both_jokers"
  | "kicker_pairs"
  | "kicker_rank"
  | "kicker_trio"
  | "chain_range"
  | "short_chain"
  | "chain_gap"
  | "kickers"
  | "plane_kickers"
  | "wild"
  | "no_shape";

const SHORTEST_CHAIN = [1, 5, 3, 2, 1]; // by cards of each rank

/** The rule that best explains cards that have no reading, as in landlord/rules/reasons.py. */
export function brokenRule(cards: string | readonly string[], wild?: Wild): Rule {
  if ([...cards].some((card) => isWild(card, wild))) return "wild";
  const counts = countRanks(cards);
  const held = counts.flatMap((count, rank) => (count ? [rank] : []));
  if (!held.length) return "no_shape";
  const widest = Math.max(...counts);
  const highest = Math.max(...held);
  const ranksWith = (width: number) => counts.filter((count) => count === width).length;
  if (counts[BLACK_JOKER] && counts[RED_JOKER] && widest >= 3) return "both_jokers";
  if (ranksWith(4) === 2 && held.length === 2) return "kicker_pairs";
  const rule = wrongKicker(counts);
  if (rule) return rule;
  if (ranksWith(widest) < held.length) return widest >= 3 ? wrongBodyOrNumber(counts) : "no_shape";
  if (held.length >= (SHORTEST_CHAIN[widest] ?? 1)) return highest >= TWO ? "chain_range" : "chain_gap";
  const unbroken = highest - Math.min(...held) + 1 === held.length;
  return unbroken && highest < TWO ? "short_chain" : "no_shape";
}

const sizeOf = (counts: number[]) => counts.reduce((sum, count) => sum + count);

/** The lowest rank of each plane of this length that could be taken from the cards. */
function planes(counts: number[], length: number): number[] {
  if (length < 2 || length % 1) return [];
  const whole = (low: number) => counts.slice(low, low + length).every((count) => count >= 3);
  return [...counts.keys()].filter((low) => low + length <= TWO && whole(low));
}

/** What is wrong with a plane that has the right number of kickers, if the cards are one. */
function wrongKicker(counts: number[]): Rule | null {
  for (const width of [1, 2]) {
    const length = sizeOf(counts) / (3 + width);
    for (const low of planes(counts, length)) {
      const kickers = counts.map((count, rank) => (rank >= low && rank < low + length ? count - 3 : count));
      if (kickers.some((count) => count % width)) continue;
      if (kickers.slice(low, low + length).some(Boolean)) return "kicker_rank";
      return kickers.includes(4) ? "kicker_pairs" : "kicker_trio";
    }
  }
  return null;
}

function wrongBodyOrNumber(counts: number[]): Rule {
  const trios = counts.flatMap((count, rank) => (count >= 3 ? [rank] : []));
  const plane = planes(counts, 2).length > 0;
  const meantAsPlane = [4, 5].includes(sizeOf(counts) / trios.length) || !(plane || counts.includes(4));
  if (trios.length > 1 && meantAsPlane && !planes(counts, trios.length).length)
    return Math.max(...trios) >= TWO ? "chain_range" : "chain_gap";
  return plane ? "plane_kickers" : "kickers";
}
