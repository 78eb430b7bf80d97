/** Seats, bids and moves in words, for the table, the log and the screen reader alike. */
import { kindNames, laidOut, spellCards } from "../cards";
import { seatNames } from "../friends/names";
import type { Bid, Double, Hand, Move, Options, State } from "../protocol.gen";
import { doubledBy, factorOf, factors, owed, peasantsOf } from "../rules/score";
import { causesOf } from "./reading";
import { causeNames, t } from "./strings";

export const seatName = (state: Parameters<typeof seatNames>[0], seat: number): string => seatNames(state)[seat] ?? "";

/** `earlier` is the bids before this one: in rob bidding the first yes is a call, and each later one a rob. */
export function bidWords(value: number, earlier: readonly Bid[], bidding: Options["bidding"]): string {
  if (bidding === "points") return value ? t.points(value) : t.noBid;
  if (earlier.some((bid) => bid.value)) return value ? t.rob : t.noRob;
  return value ? t.call : t.noCall;
}

export const doubleWords = (factor: number, redoubles: boolean): string =>
  factor > 2 ? t.superDouble : factor < 2 ? t.noDouble : redoubles ? t.redouble : t.double;

export function actionWords(action: Bid | Double | Move, hand: Hand, { bidding, super_double }: Options): string {
  if ("value" in action) return bidWords(action.value, hand.bids.slice(0, hand.bids.indexOf(action)), bidding);
  if ("double" in action) return doubleWords(factorOf(action), action.seat === hand.landlord && !super_double);
  if (!action.combo) return t.pass;
  const { cards, wild, ranks } = laidOut(action.cards, action.combo, hand.wild);
  return `${kindNames[action.combo.kind]}, ${spellCards(cards, wild, ranks)}`;
}

/** Why the viewer's multiplier is what it is; of two, the greater. The cap comes last, once it holds the score down. */
export function causeWords(hand: Hand, { you, options }: State): string[] {
  const doubler = peasantsOf(hand.landlord).sort((a, b) => doubledBy(hand.doubles, b) - doubledBy(hand.doubles, a))[0];
  const peasant = you === null || you === hand.landlord ? doubler : you;
  const causes = causesOf(hand, options);
  const words = factors(causes, peasant).map(([cause, times]) => `${causeNames[cause]} ×${times}`);
  const capped = options.cap && owed({ ...causes, stake: hand.stake ?? 0 }, peasant ?? 0) > options.cap;
  return capped ? [...words, `${t.cap} ${options.cap}`] : words;
}
