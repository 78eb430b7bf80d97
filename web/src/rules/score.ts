/** What a hand is worth. It follows landlord/rules/score.py, and rules.test.ts compares the two. */

export interface Causes {
  landlord: number | null;
  doubles: readonly { seat: number; double: boolean }[];
  bombs: number;
  spring: boolean;
}

export type Factor = readonly [cause: "bombs" | "spring" | "doubled" | "redoubled", times: number];

export const peasantsOf = (landlord: number | null): number[] => [0, 1, 2].filter((seat) => seat !== landlord);

/** What multiplies the stake between one peasant and the landlord; without a peasant, what counts for both. */
export function factors({ landlord, doubles, bombs, spring }: Causes, peasant?: number): Factor[] {
  const said = (seat: number | null | undefined) => doubles.some((answer) => answer.seat === seat && answer.double);
  const all: Factor[] = [
    ["bombs", 2 ** bombs],
    ["spring", spring ? 2 : 1],
    ["doubled", said(peasant) ? 2 : 1],
    ["redoubled", said(peasant) && said(landlord) ? 2 : 1],
  ];
  return all.filter(([, times]) => times > 1);
}

const multiplier = (causes: Causes, peasant: number): number =>
  factors(causes, peasant).reduce((all, [, times]) => all * times, 1);

/** The points that pass between one peasant and the landlord. */
export const owed = (hand: Causes & { stake: number }, peasant: number): number =>
  hand.stake * multiplier(hand, peasant);

/** A peasant has one multiplier. The landlord and the watchers see two when only one peasant doubled. */
export function multipliers(causes: Causes, you: number | null): number[] {
  const peasants = peasantsOf(causes.landlord);
  const concerned = you !== null && peasants.includes(you) ? [you] : peasants;
  return [...new Set(concerned.map((seat) => multiplier(causes, seat)))].sort((a, b) => a - b);
}

/** One stretch of a written sum: these further factors bring it to `points`, for one peasant or else for each. */
export interface Step {
  factors: Factor[];
  points: number;
  peasant: number | null;
  /** What was really paid, if the desk's cap held it below `points`. */
  capped?: number;
}

/** The sum from the stake on: one step if both peasants settle alike, else the one who did not double comes first. */
export function workings(hand: Causes & { stake: number; scores: readonly number[] }): Step[] {
  const [low, high] = peasantsOf(hand.landlord)
    .map((peasant) => {
      const [points, paid] = [owed(hand, peasant), Math.abs(hand.scores[peasant] ?? 0)];
      return { factors: factors(hand, peasant), points, peasant, ...(paid < points && { capped: paid }) };
    })
    .sort((a, b) => a.points - b.points);
  if (!low || !high) return [];
  if (low.points === high.points) return [{ ...low, peasant: null }];
  return [low, { ...high, factors: high.factors.slice(low.factors.length) }];
}
