/** How the coach shows a move or a call. */
import { CardRow, laidOut } from "../cards";
import type { CallReview, Combo, Record as HandRecord } from "../protocol.gen";
import { t as coach } from "./coachStrings";
import { t, wordsFor } from "./strings";

export function Played({ record, cards, combo }: { record: HandRecord; cards: string[]; combo?: Combo | null }) {
  return cards.length ? <CardRow {...laidOut(cards, combo, record.result.wild)} /> : <b>{t.pass}</b>;
}

/** `value` is what might have been said in this call's place. */
export function Said({ record, call, value }: { record: HandRecord; call: CallReview; value: number }) {
  const [bid, double] = [record.bids[call.step], record.doubles[call.step - record.bids.length]];
  const action = bid ? { ...bid, value } : double && { ...double, double: value > 1, factor: value };
  return <b>{action && wordsFor(action, record, call.step)}</b>;
}

export function signedPoints(points: number): string {
  const size = Math.abs(points).toFixed(1);
  return coach.points(Number(size) ? `${points < 0 ? "−" : "+"}${size}` : "0");
}
