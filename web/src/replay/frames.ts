/** A hand record as the pictures that a replay steps through. */
import type { Record as HandRecord, TimedBid, TimedDouble, TimedMove } from "../protocol.gen";
import { isBomb } from "../rules/combos";
import { doubledBy, OPEN_FROM_LEAD } from "../rules/score";

export type Action = TimedBid | TimedDouble | TimedMove;

export interface Frame {
  /** What led here; null for the deal. */
  action: Action | null;
  /** The cards that each seat holds. */
  hands: string[][];
  /** What lies in front of each seat: its latest word in the auction, or its latest move of this trick. */
  shown: (Action | null)[];
  /** Null until the bidding has ended, and for ever at a board that all three passed. */
  landlord: number | null;
  bombs: number;
  /** The seat to act; null at the end. */
  next: number | null;
}

/** The frame that shows the position before `moves[move]`. */
export function frameBefore(record: HandRecord, move: number): number {
  return record.bids.length + record.doubles.length + move;
}

/** The factor of a seat's open hand at this step, or else 1. The landlord may have opened it only for the first lead. */
export function openFactor(record: HandRecord, seat: number, step: number): number {
  const factor = record.result.open?.[seat] ?? 1;
  return factor === OPEN_FROM_LEAD && step < frameBefore(record, 0) ? 1 : factor;
}

/** The factor that a seat has doubled by at this step, or else 1. */
export function doubleFactor(record: HandRecord, seat: number, step: number): number {
  return doubledBy(record.doubles.slice(0, Math.max(0, step - record.bids.length)), seat);
}

export function framesOf(record: HandRecord): Frame[] {
  const actions: Action[] = [...record.bids, ...record.doubles, ...record.moves];
  const next = actions[0]?.seat ?? null;
  let frame: Frame = { action: null, hands: record.hands, shown: [null, null, null], landlord: null, bombs: 0, next };
  const frames = [frame];
  for (const [index, action] of actions.entries()) {
    const hands = [...frame.hands];
    const shown = startsAfresh(record, index) ? [null, null, null] : [...frame.shown];
    let { landlord, bombs } = frame;
    shown[action.seat] = action;
    if (index === record.bids.length - 1 && record.result.landlord !== null) {
      landlord = record.result.landlord;
      hands[landlord] = [...(hands[landlord] ?? []), ...record.kitty];
    }
    if ("cards" in action) {
      hands[action.seat] = (hands[action.seat] ?? []).filter((card) => !action.cards.includes(card));
      if (action.combo && isBomb(action.combo)) bombs++;
    }
    frame = { action, hands, shown, landlord, bombs, next: actions[index + 1]?.seat ?? null };
    frames.push(frame);
  }
  return frames;
}

/** Whether this action clears the table: the first double, or a lead. */
function startsAfresh(record: HandRecord, index: number): boolean {
  const move = index - frameBefore(record, 0);
  if (move < 0) return index === record.bids.length;
  return record.moves.slice(Math.max(0, move - 2), move).every(({ cards }) => !cards.length);
}
