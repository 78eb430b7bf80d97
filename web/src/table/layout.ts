/** Where each card of the hand lies, and how a play is laid on the felt. Lengths without a unit in their name are in card widths. */

const HEIGHT = 1.4;
const LIFT = 0.2;
const SECOND_ROW = 0.82;
const NARROWEST_STRIP = 0.36; // a card's whole index
const WIDEST_STRIP = 0.48;
const FINGER_PX = 28;
const MOST_CARDS = 20;
const ROW_STRIP = 0.37; // as .card-row has it
const ROW_STEP = 0.74;
export const LEGIBLE_PX = 44;

export interface Place {
  x: number;
  y: number;
  /** The part that no other card covers, which is what a finger can hit. */
  width: number;
  height: number;
}

/** The card width in pixels that fits a full hand into the box, in one row or two, and each card's place. */
export function layOut(cards: readonly string[], width: number, height: number): { size: number; places: Place[] } {
  const fitting = (rows: number) =>
    Math.min(
      height / (HEIGHT + LIFT + SECOND_ROW * (rows - 1)),
      width / (1 + (MOST_CARDS / rows - 1) * NARROWEST_STRIP),
    );
  const size = Math.floor(Math.max(fitting(1), fitting(2), 1));
  const inOneRow = Math.floor((width - size) / Math.max(size * NARROWEST_STRIP, FINGER_PX) + 1.001);
  const perRow = fitting(2) > fitting(1) ? Math.max(inOneRow, MOST_CARDS / 2) : MOST_CARDS;
  const upper = cards.length > perRow ? rowBreak(cards, perRow) : 0;
  const lower = cards.length - upper;
  const strip = Math.min(size * WIDEST_STRIP, (width - size) / Math.max(upper - 1, lower - 1, 1));
  const row = (count: number, top: number, visible: number): Place[] =>
    Array.from({ length: count }, (_, at) => ({
      x: (width - size - strip * (count - 1)) / 2 + strip * at,
      y: height - size * top,
      width: at === count - 1 ? size : strip,
      height: size * visible,
    }));
  return { size, places: [...row(upper, HEIGHT + SECOND_ROW, SECOND_ROW), ...row(lower, HEIGHT, HEIGHT)] };
}

/** How many cards go in the upper row: about half, keeping equal ranks together where there is room. */
function rowBreak(cards: readonly string[], perRow: number): number {
  const half = Math.floor(cards.length / 2);
  const fits = (at: number) => at <= perRow && cards.length - at <= perRow;
  const clean = (at: number) => cards[at - 1]?.charAt(0) !== cards[at]?.charAt(0);
  return [half, half + 1, half - 1, half + 2, half - 2].find((at) => fits(at) && clean(at)) ?? half;
}

/** The widest cards that fit a play into the box. It is broken in the middle only if one line would be hard to read. */
export function layPlay(count: number, width: number, height: number): { perLine: number; size: number } {
  const inLines = (lines: number) => {
    const perLine = Math.ceil(count / lines);
    const size = Math.min(width / (1 + ROW_STRIP * (perLine - 1)), height / (HEIGHT + ROW_STEP * (lines - 1)));
    return { perLine, size: Math.floor(size) };
  };
  const [one, two] = [inLines(1), inLines(2)];
  return one.size < LEGIBLE_PX && two.size > one.size * 1.15 ? two : one;
}
