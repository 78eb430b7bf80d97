import { BLACK_JOKER, countRanks, rankIndex, RANKS, ranksOf, RED_JOKER } from "./cards";
import { beats, BODIES, type Body, type Combo, inBody, kickerLimit, ROCKET, shapeOf } from "./combos";
import { isWild, readings, type Wild } from "./wild";

export interface Play {
  ranks: string;
  combo: Combo;
}

/**
 * Each play out of `hand` that beats `over`, or each lead if that is null, once for each reading. The pass is not listed.
 * A lead with wild cards can have ten thousand plays, so a caller that wants only some kinds passes their `bodies`.
 */
export function legalPlays(hand: Iterable<string>, over: Combo | null, wild?: Wild, bodies = BODIES): Play[] {
  const held = [...hand];
  const counts = countRanks(held.filter((card) => !isWild(card, wild)));
  const wilds = ranksOf(held.filter((card) => isWild(card, wild)));
  const legal = (combo: Combo) => !over || beats(combo, over);
  const plays = bodies.filter(legal).flatMap((body) => [...playsOn(body, counts, wilds)]);
  for (let ranks = wilds; ranks; ranks = ranks.slice(1)) {
    plays.push(...readings(ranks, wild).map((combo) => ({ ranks, combo })));
  }
  if (counts[BLACK_JOKER] && counts[RED_JOKER]) plays.push({ ranks: "BR", combo: ROCKET });
  return plays.filter((play) => legal(play.combo));
}

/** Every play on this body that has a natural card. Wild cards fill whatever the natural ones leave. */
function* playsOn(body: Body, counts: number[], wilds: string): Generator<Play> {
  const [width, , , kickerWidth, kickers] = shapeOf(body);
  const inside = counts.map((count, rank) => (inBody(rank, body) ? Math.min(count, width) : 0));
  const outside = counts.map((count, rank) =>
    kickerWidth === 2 && rank >= BLACK_JOKER
      ? 0
      : Math.min(count, kickerLimit(rank, rankIndex(body.rank), body.length, kickerWidth)),
  );
  const [bodySize, wanted] = [width * body.length, kickers * body.length];
  const size = bodySize + wanted * kickerWidth;
  for (const core of choices(inside, bodySize - wilds.length, bodySize)) {
    for (const rest of choices(outside, size - wilds.length - core.length, size - bodySize)) {
      const naturals = core + rest;
      const allowed = kickerWidth === 2 ? new Set(rest).size <= wanted : !rest.endsWith("BR");
      if (!naturals || !allowed) continue;
      const soft = body.kind === "bomb" && naturals.length < size;
      yield {
        ranks: ranksOf(naturals + wilds.slice(0, size - naturals.length)),
        combo: soft ? { ...body, kind: "soft_bomb" } : body,
      };
    }
  }
}

/** Every rank string of `least` to `most` ranks from `from` up, with at most `spare[rank]` of each. */
function* choices(spare: number[], least: number, most: number, from = 0): Generator<string> {
  if (least <= 0) yield "";
  let left = spare.slice(from).reduce((sum, count) => sum + count, 0);
  for (let rank = from; left && left >= least; left -= spare[rank++] ?? 0) {
    for (let taken = Math.min(most, spare[rank] ?? 0); taken > 0; taken--) {
      for (const rest of choices(spare, least - taken, most - taken, rank + 1)) {
        yield RANKS.charAt(rank).repeat(taken) + rest;
      }
    }
  }
}
