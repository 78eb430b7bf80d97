import type { Record as HandRecord, Result } from "../protocol.gen";
import { commitmentOf, deal, type DealModes } from "./deal";
import type { Note } from "./notebook";

/** `unknown` is a check that this browser lacks the notes to make. */
export type Outcome = "pass" | "unknown" | "fail";

export interface Checks {
  /** The seed is the one that the server had committed to. */
  seed: Outcome;
  /** This browser's entropy went into the shuffle, or at a board, nobody's did. */
  entropy: Outcome;
  /** Every card seen lay where that shuffle puts it, and the wild rank is the one that it gives. */
  cards: Outcome;
  /** The worst of the three. */
  verdict: Outcome;
}

/** Whether the hand was a tournament's board. A server cannot say so afterwards of one that this browser sat at. */
export const isBoard = (result: Result, note?: Note): boolean => result.board !== undefined && (note?.board ?? true);

/** `promised` is the commitment that the tournament's page first showed for a board. */
export function check(result: Result, note?: Note, record?: HandRecord, promised?: string): Checks {
  const seed = checkSeed(result, [note?.commitment, promised].filter(Boolean));
  const entropy = isBoard(result, note) ? checkUntouched(result) : checkEntropy(result, note, record);
  const cards = modesOf(result, note, record).some((modes) => cardsFollow(result, modes, note, record))
    ? "pass"
    : "fail";
  const verdict = (["fail", "unknown"] as const).find((bad) => [seed, entropy, cards].includes(bad)) ?? "pass";
  return { seed, entropy, cards, verdict };
}

function checkSeed({ fairness }: Result, shown: unknown[]): Outcome {
  if (commitmentOf(fairness.seed ?? "") !== fairness.commitment) return "fail";
  if (!shown.length) return "unknown";
  return shown.every((commitment) => commitment === fairness.commitment) ? "pass" : "fail";
}

function checkUntouched({ fairness }: Result): Outcome {
  return fairness.deal === 0 && fairness.entropy.join() === ",," ? "pass" : "fail";
}

function checkEntropy({ fairness }: Result, note?: Note, record?: HandRecord): Outcome {
  if (fairness.entropy.length !== 3 || !fairness.entropy.every((each) => /^[0-9a-f]{0,64}$/.test(each))) return "fail";
  // A bot's entropy would be the server's own, chosen after it had seen ours.
  if (fairness.entropy.some((each, seat) => each && (note?.bots?.[seat] || record?.players[seat]?.bot))) return "fail";
  if (note?.entropy && fairness.entropy[note.seat] === note.entropy) return "pass";
  return note?.owed ? "fail" : "unknown";
}

/** The ways in which the hand may have been dealt. A result alone does not say whether the deck was shuffled. */
function modesOf(result: Result, note?: Note, record?: HandRecord): DealModes[] {
  const known = note?.modes ?? record?.options;
  return known ? [known] : [false, true].map((no_shuffle) => ({ no_shuffle, wild: Boolean(result.wild) }));
}

function cardsFollow(result: Result, modes: DealModes, note?: Note, record?: HandRecord): boolean {
  const { fairness, landlord, remaining, last, wild = null } = result;
  const deals = [0, 1, 2].map((number) => deal(fairness.seed ?? "", fairness.entropy, number, modes));
  const played = deals[fairness.deal];
  if (!played || note?.strayDeal) return false;
  // A board that all three passed never turns its wild rank up.
  if (landlord !== null && (wild !== played.wild || (note?.wild !== undefined && note.wild !== wild))) return false;
  const held = played.hands.map((cards, seat) => (seat === landlord ? [...cards, ...played.kitty] : cards));
  const bySeat = (seen: string[][], hands: string[][]) => seen.every((cards, seat) => within(cards, hands[seat]));

  if (!bySeat(remaining, held) || !within(last, held[remaining.findIndex((cards) => !cards.length)])) return false;
  if (record && !(bySeat(record.hands, played.hands) && within(record.kitty, played.kitty))) return false;
  const seen = note?.seen ?? [];
  if (note?.kitty) return within(note.kitty, played.kitty) && bySeat(seen, held);
  return deals.slice(0, fairness.deal + 1).some(({ hands }) => bySeat(seen, hands));
}

function within(cards: readonly string[], all: readonly string[] = []): boolean {
  return cards.every((card) => all.includes(card));
}
