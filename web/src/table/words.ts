/** Seats, bids and moves in words, for the table, the log and the screen reader alike. */
import { bodyFirst, kindNames, spellCards } from "../cards";
import { seatNames } from "../friends/names";
import type { Bid, Double, Hand, Move, Options } from "../protocol.gen";
import { factors } from "../rules/score";
import { causesOf } from "./reading";
import { causeNames, t } from "./strings";

export const seatName = (state: Parameters<typeof seatNames>[0], seat: number): string => seatNames(state)[seat] ?? "";

/** `earlier` is the bids before this one: in rob bidding the first yes is a call, and each later one a rob. */
export function bidWords(value: number, earlier: readonly Bid[], bidding: Options["bidding"]): string {
  if (bidding === "points") return value ? t.points(value) : t.noBid;
  if (earlier.some((bid) => bid.value)) return value ? t.rob : t.noRob;
  return value ? t.call : t.noCall;
}

export const doubleWords = (yes: boolean, byLandlord: boolean): string =>
  yes ? (byLandlord ? t.redouble : t.double) : t.noDouble;

export function actionWords(action: Bid | Double | Move, hand: Hand, { bidding }: Options): string {
  if ("value" in action) return bidWords(action.value, hand.bids.slice(0, hand.bids.indexOf(action)), bidding);
  if ("double" in action) return doubleWords(action.double, action.seat === hand.landlord);
  return action.combo ? `${kindNames[action.combo.kind]}, ${spellCards(bodyFirst(action.cards))}` : t.pass;
}

/** Why the viewer's multiplier is what it is; of two, the greater. */
export function causeWords(hand: Hand, you: number | null): string[] {
  const doubler = hand.doubles.find((answer) => answer.double)?.seat;
  const peasant = you === null || you === hand.landlord ? doubler : you;
  return factors(causesOf(hand), peasant).map(([cause, times]) => `${causeNames[cause]} ×${times}`);
}
