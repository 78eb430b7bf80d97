/** What a hand is worth. It follows landlord/rules/score.py, and rules.test.ts compares the two. */

interface Answer {
  seat: number;
  double: boolean;
  factor?: number;
}

/** A result of the first release lacks the fields of the modes. */
export interface Causes {
  landlord: number | null;
  doubles: readonly Answer[];
  bombs: number;
  spring: boolean;
  /** How many of `bombs` were soft. */
  soft_bombs?: number;
  wild?: string | null;
  open?: readonly number[];
  super_double?: boolean;
}

type Cause = "open" | "softBombs" | "bombs" | "spring" | "landlord" | "doubled" | "redoubled";
export type Factor = readonly [cause: Cause, times: number];

export const OPEN_FROM_DEAL = 5;
export const OPEN_FROM_LEAD = 2;

export const factorOf = (answer: Answer | undefined): number => answer?.factor ?? (answer?.double ? 2 : 1);

/** The factor that a seat chose when it was asked to double, or else 1. */
export const doubledBy = (doubles: readonly Answer[], seat: number | null | undefined): number =>
  factorOf(doubles.find((answer) => answer.seat === seat));

export const peasantsOf = (landlord: number | null): number[] => [0, 1, 2].filter((seat) => seat !== landlord);

/** What multiplies the stake between one peasant and the landlord; without a peasant, what counts for both. */
export function factors(causes: Causes, peasant?: number): Factor[] {
  const { doubles, bombs, soft_bombs = 0, open = [], super_double } = causes;
  const [own, landlords] = [doubledBy(doubles, peasant), doubledBy(doubles, causes.landlord)];
  const all: Factor[] = [
    ["open", Math.max(...open)],
    ["softBombs", 2 ** soft_bombs],
    ["bombs", (causes.wild ? 4 : 2) ** (bombs - soft_bombs)],
    ["spring", causes.spring ? 2 : 1],
    ["landlord", super_double ? landlords : 1],
    ["doubled", own],
    ["redoubled", !super_double && own > 1 ? landlords : 1],
  ];
  return all.filter(([, times]) => times > 1);
}

const multiplier = (causes: Causes, peasant?: number): number =>
  factors(causes, peasant).reduce((all, [, times]) => all * times, 1);

/** The points that pass between one peasant and the landlord. */
export const owed = (hand: Causes & { stake: number }, peasant: number): number =>
  hand.stake * multiplier(hand, peasant);

/** A peasant has one multiplier. The landlord and the watchers see two when the peasants doubled differently. */
export function multipliers(causes: Causes, you: number | null): number[] {
  const peasants = peasantsOf(causes.landlord);
  const concerned = you !== null && peasants.includes(you) ? [you] : peasants;
  return [...new Set(concerned.map((seat) => multiplier(causes, seat)))].sort((a, b) => a - b);
}

/** One line of a written sum. The first begins at the stake, and each later one at the first's `points`. */
export interface Step {
  factors: Factor[];
  points: number;
  /** Who settles at this: one peasant, both, or neither if each goes on from here. */
  peasants: number[];
  /** What was really paid, if the desk's cap held it below `points`. */
  capped?: number;
}

/** One step if both peasants settle alike; else what they have in common, then one for each who doubled. */
export function workings(hand: Causes & { stake: number; scores: readonly number[] }): Step[] {
  const step = (counted: Factor[], points: number, peasants: number[]): Step => {
    const paid = Math.abs(hand.scores[peasants[0] ?? -1] ?? points);
    return { factors: counted, points, peasants, ...(paid < points && { capped: paid }) };
  };
  const both = peasantsOf(hand.landlord);
  const [one = 0, other = 0] = both;
  if (owed(hand, one) === owed(hand, other)) return [step(factors(hand, one), owed(hand, one), both)];
  const [common, unit] = [factors(hand), hand.stake * multiplier(hand)];
  const plain = both.filter((peasant) => owed(hand, peasant) === unit);
  return [
    step(common, unit, plain),
    ...both
      .filter((peasant) => !plain.includes(peasant))
      .map((peasant) => step(factors(hand, peasant).slice(common.length), owed(hand, peasant), [peasant])),
  ];
}
